// Tells a shader's source from SPIR-V, and finds its language and stage, for the page and the command to compile it.
import { load, type Module, SpirvError } from "spirv-inspector";
import { plainText } from "./api/input/encoding.ts";
import { type Stage, stageInName, stageOf, withoutComments } from "./shader-stage.ts";

export type Language = "GLSL" | "HLSL" | "Slang";

export interface ShaderSource {
  language: Language;
  text: string;
  /** Absent if neither the name nor the text tells. */
  stage?: Stage;
}

/** The language of what `load` refused, unless it is meant to be SPIR-V. */
function languageOf(name: string, { code, language }: SpirvError): Language | undefined {
  if (!["shader-source", "not-spirv", "empty"].includes(code)) return undefined;
  if (/\.slang$/i.test(name)) return "Slang";
  if (/\.hlsl$/i.test(name) || language === "HLSL") return "HLSL";
  const isNamedGlsl = /\.glsl$/i.test(name) || stageInName(name) !== undefined;
  return language === "GLSL" || (language === undefined && isNamedGlsl) ? "GLSL" : undefined;
}

/** Enough to get past the comment at the top of a file. */
const headLength = 16_384;

/** Gives the module that a file holds, or else its source. Throws what `load` does for anything else. */
export async function loadOrRecognise(name: string, input: Uint8Array | string): Promise<Module | ShaderSource> {
  const sourceIn = (language: Language, text = plainText(input)) => ({ language, text, stage: stageOf(name, text) });
  const head = typeof input === "string" ? input.slice(0, headLength) : input.subarray(0, headLength);
  // `load` would find the assembly that a comment quotes.
  if (/^\s*#[ \t]*version\b/.test(withoutComments(plainText(head)))) return sourceIn("GLSL");
  try {
    return await load(input);
  } catch (error) {
    const language = error instanceof SpirvError && languageOf(name, error);
    const source = language && sourceIn(language);
    if (!source || source.text.includes("\0")) throw error;
    return source;
  }
}
