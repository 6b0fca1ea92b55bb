// Runs the samples of the README and docs/ in a project that has the tarball installed.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fixtureText } from "../support/fixtures.js";
import { referenceTool } from "../support/reference.js";
import { useServers } from "../support/servers.js";
import { root, runIn, usePackedProject, userEnvironment, writeFiles } from "./project.js";

const project = usePackedProject();
const startServer = useServers();
const { scripts } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith(".md"))
  .map((page) => ({ page, text: readFileSync(join(root, page), "utf8") }));
const samples = pages.flatMap(({ page, text }) =>
  [...text.matchAll(/^```(\w*)\n([\s\S]*?)^```$/gm)].map(([, language, code]) => ({ page, language, code })),
);
const inLanguage = (wanted) => samples.filter(({ language }) => language === wanted);

const glslang = referenceTool("glslang");
const withCompiler = { ...userEnvironment, PATH: [userEnvironment.PATH, dirname(glslang)].join(delimiter) };

// The files that the samples name, besides shader.spv.
beforeAll(() => {
  writeFiles(project(), {
    "shader.frag": fixtureText("cases/forms/source.frag"),
    "shader.vert": `#version 450
layout(location = 0) out float shade;
void main() { shade = 1.0; gl_Position = vec4(0.0); }\n`,
  });
  const sources = { "vert.spv": "shader.vert", "frag.spv": "shader.frag", "old.spv": "shader.frag" };
  for (const [output, source] of Object.entries(sources)) runIn(project(), glslang, ["-V", source, "-o", output]);
  runIn(project(), referenceTool("spirv-opt"), ["--compact-ids", "old.spv", "-o", "new.spv"]);
});

test("every sample is in a language that a test runs", () => {
  // tests/browser runs the HTML.
  expect(samples.filter(({ language }) => !["js", "sh", "html"].includes(language))).toEqual([]);
});

test.each(inLanguage("js"))("a script of $page runs, and prints what its comments say", ({ code }) => {
  writeFiles(project(), { "sample.mjs": code });
  const output = runIn(project(), process.execPath, ["sample.mjs"]);
  expect(output).not.toBe("");
  for (const [, promised] of code.matchAll(/console\.log\(.*\); \/\/ (.*)/g))
    expect(output.split("\n")).toContain(promised);
});

test.each(inLanguage("sh"))("the commands of $page succeed", async ({ code }) => {
  // tests/cli/diff.test.js runs the lines for Git, in a repository.
  for (const line of code
    .trim()
    .split(/\n/)
    .filter((each) => !each.startsWith("git "))) {
    const script = /npm (?:run )?(\w+)/.exec(line)?.[1];
    if (script) {
      // This test is itself run by one of the project's scripts, so it only checks that they exist.
      expect(scripts).toHaveProperty(script);
    } else if (/^npx spirv-inspector \w+\.\w+/.test(line)) {
      const url = await startServer("bash", ["-c", line], { cwd: project(), env: withCompiler });
      expect((await fetch(`${url}file`)).status).toBe(200);
    } else {
      expect(() => runIn(project(), "bash", ["-o", "pipefail", "-c", line])).not.toThrow();
    }
  }
});

test.each(pages)("the links of $page lead somewhere", ({ page, text }) => {
  const targets = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
});
