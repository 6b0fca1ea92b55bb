import { readFileSync } from "node:fs";
import { load } from "spirv-inspector";

export const exampleText = (name) =>
  readFileSync(new URL(`../../../web/examples/${name}.spvasm`, import.meta.url), "utf8");

/** Asks the package about a module, as a second opinion on what the page shows. */
export async function ask(input, question) {
  const module = await load(input);
  try {
    return question(module);
  } finally {
    module.dispose();
  }
}

export const exampleBinary = (name) => ask(exampleText(name), (module) => Buffer.from(module.toBinary()));

/** A compute shader whose one block adds to a sum `count` times. No two runs of it look alike to a compressor. */
export function longSum(count) {
  const additions = Array.from({ length: count }, (_, index) => {
    const earlier = (Math.imul(index, 2654435761) >>> 8) % (index + 1);
    return `%${index + 11} = OpIAdd %3 %${index + 10} %${earlier + 10}`;
  });
  return `OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %4 "main"
OpExecutionMode %4 LocalSize 1 1 1
%1 = OpTypeVoid
%2 = OpTypeFunction %1
%3 = OpTypeInt 32 0
%10 = OpConstant %3 1
%4 = OpFunction %1 None %2
%5 = OpLabel
${additions.join("\n")}
OpReturn
OpFunctionEnd`;
}
