// Small functions for the tests of the passes that make code.
import { load } from "spirv-inspector";
import { computeShader, read, write } from "../generator/assembly.js";
import { afterPass } from "./support.js";

const shared = `%true = OpConstantTrue %bool
%false = OpConstantFalse %bool
%local = OpTypePointer Function %uint
%mapping = OpTypeFunction %uint %uint`;

/** A compute shader whose `body` has the words `%x` and `%y` and the Boolean `%c`, and gives a word `%result`. */
export const around = ({ globals = "", locals = "", body, ...parts }) =>
  computeShader({
    ...parts,
    globals: `${shared}\n${globals}`,
    body: [locals, read("%x", 0), read("%y", 1), "%c = OpULessThan %bool %x %y", body, write("%result", 2)].join("\n"),
  });

/** `afterPass` on such a shader, with what is stored as `result`, and `count(opcode)` for the functions' bodies. */
export async function passOn(pass, parts) {
  const outcome = await afterPass(pass, around(parts));
  const code = outcome.lines.slice(outcome.lines.findIndex((line) => line.includes("OpFunction ")));
  const count = (opcode) => code.filter((line) => line.split(" ").includes(opcode)).length;
  const all = outcome.decisions.map(({ reason }) => reason);
  return { ...outcome, all, count, result: code.findLast((line) => line.startsWith("OpStore %out2")).split(" ")[2] };
}

/** What the shader gives for `x` and `y` in the interpreter. */
export async function resultOf(input, x, y) {
  const module = await load(input);
  const bytes = new Uint8Array(Uint32Array.of(x, y, 0).buffer);
  const { buffers } = module.run({ buffers: [{ set: 0, binding: 0, bytes }] });
  module.dispose();
  return Buffer.from(buffers[0].bytes).readUInt32LE(8);
}

/** An `if` on `condition`, with the blocks `%yes`, `%no` and `%end`. */
export const ifElse = (condition, yes = "", no = "") => `OpSelectionMerge %end None
OpBranchConditional ${condition} %yes %no
%yes = OpLabel
${yes}
OpBranch %end
%no = OpLabel
${no}
OpBranch %end
%end = OpLabel`;

/** A function from the word `%NAME_p` to a word. */
export const mapping = (name, body, control = "None") => `%${name} = OpFunction %uint ${control} %mapping
%${name}_p = OpFunctionParameter %uint
%${name}_entry = OpLabel
${body}
OpFunctionEnd
`;
