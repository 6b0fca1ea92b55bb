// What a `<spirv-inspector>` shows: a built-in lesson, or the module, GLSL or lesson that its URL or its text holds.
import { withStage } from "../../bindings/shader-stage.ts";
import { pageStages } from "../core/glsl/stages.ts";
import { firstExample } from "../examples/examples.ts";
import { sceneOfBuiltInLesson, sceneOfLessonFile } from "../learn/opening.ts";
import type { Scene } from "../state/scene.ts";
import { fetchSource } from "../state/sources.ts";
import { readAttributes } from "./element-attributes.ts";

export const contentAttributes = ["src", "lesson", "stage"];

/** GLSL and lessons start with a directive, a comment or a title, and assembly never does. */
const isAssembly = (text: string) => !/^\s*[#/]/.test(text);

/** Without the indent that it has in the HTML. In assembly, a line may start inside a string. */
function textOf(element: Element): string {
  const text = element.textContent.replace(/^\s*\n/, "").trimEnd();
  if (isAssembly(text)) return text.trim();
  const indent = /^[ \t]*/.exec(text)?.[0];
  return text.replace(new RegExp(`^${indent}`, "gm"), "");
}

export function nameOf(element: Element): string {
  const fromUrl = element.getAttribute("src")?.split(/[?#]/)[0]?.split("/").at(-1);
  const text = textOf(element);
  const fromText = element.hasAttribute("stage") || !isAssembly(text) ? "shader.glsl" : "module.spvasm";
  return element.getAttribute("lesson") || fromUrl || (text ? fromText : firstExample.name);
}

function withChosenStage(name: string, chosen: string | null): string {
  if (chosen === null) return name;
  const stage = pageStages.find(({ value, label }) => [value, label.toLowerCase()].includes(chosen.toLowerCase()));
  if (!stage) throw new Error(`The stage must be vertex, fragment or compute, not ${chosen}.`);
  return withStage(name, stage.value);
}

export async function sceneOf(element: Element): Promise<Scene> {
  const [name, url] = [nameOf(element), element.getAttribute("src")];
  const source = url ? await fetchSource(url) : textOf(element) || firstExample.source;
  const lesson = element.getAttribute("lesson")
    ? await sceneOfBuiltInLesson(name)
    : await sceneOfLessonFile(name, source);
  // A lesson says for itself how it starts.
  if (lesson) return { ...lesson, ...readAttributes(element, (attribute) => element.hasAttribute(attribute)) };
  return { name: withChosenStage(name, element.getAttribute("stage")), source, ...readAttributes(element, () => true) };
}
