import { load, type Module, SpirvError } from "spirv-inspector";
import { loadOrRecognise } from "../../../bindings/shader-source.ts";
import type { Stage } from "../../../bindings/shader-stage.ts";
import { blankSource, type Source } from "../protocol.ts";
import type { createCompiler } from "./compiler.ts";
import type { GlslError } from "./log.ts";

/** What a module was compiled from. */
export interface Glsl {
  text: string;
  stage: Stage;
  /** If there are any, the module is a blank one, so that the text still opens and can be mended. */
  errors: GlslError[];
}

/** Loads SPIR-V in any form, or compiles GLSL. */
export async function openSource(
  compile: ReturnType<typeof createCompiler>,
  name: string,
  source: Source,
): Promise<{ module: Module; glsl?: Glsl }> {
  const found = await loadOrRecognise(name, source);
  if (!("language" in found)) return { module: found };
  const { language, text, stage = "frag" } = found;
  if (language !== "GLSL") {
    const instead = "The command spirv-inspector FILE compiles it with your own dxc or slangc, and opens it here.";
    throw new SpirvError("shader-source", `This is ${language} source, and the page compiles only GLSL. ${instead}`);
  }
  const compiled = await compile(name, text, stage);
  return "binary" in compiled
    ? { module: await load(compiled.binary), glsl: { text, stage, errors: [] } }
    : { module: await load(blankSource), glsl: { text, stage, errors: compiled.errors } };
}
