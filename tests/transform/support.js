import { load } from "spirv-inspector";
import { validationError } from "../support/reference.js";

/** Runs passes, and gives `{ before, bytes, steps, isChanged }` with both modules as bytes. */
export async function transformed(input, passes) {
  const source = await load(input);
  try {
    const { module, steps } = source.transform(passes);
    const [before, bytes] = [source, module].map((each) => Buffer.from(each.toBinary()));
    module.dispose();
    return { before, bytes, steps, isChanged: !before.equals(bytes) };
  } finally {
    source.dispose();
  }
}

/** The lines of a module's listing, with the names that its text used and single spaces. */
function linesOf(module) {
  return module.listing().map(({ tokens }) =>
    tokens
      .map(({ text }) => text)
      .join("")
      .trim()
      .replace(/ +/g, " "),
  );
}

/**
 * Runs one pass on assembly, and checks that a second run changes nothing and, unless `isValid` is false, that
 * spirv-val accepts the result. Gives its `lines`, the step, and `reasons` by the name of each decision's id.
 */
export async function afterPass(pass, text, { isValid = true } = {}) {
  const source = await load(text);
  const { module, steps } = source.transform([pass]);
  const bytes = module.toBinary();
  if (isValid) expect(validationError(bytes)).toBe("");
  expect((await transformed(bytes, [pass])).isChanged).toBe(false);
  const named = steps[0].decisions.map(({ id, reason }) => [id === 0 ? "" : source.labels([id])[0], reason]);
  const result = { ...steps[0], bytes, lines: linesOf(module), reasons: Object.fromEntries(named) };
  source.dispose();
  module.dispose();
  return result;
}

/** The error with which a pass refuses assembly. */
export const refusalOf = (pass, text) =>
  transformed(text, [pass]).then(
    () => undefined,
    (error) => error,
  );

/** A compute shader around the given parts. `body` is that of `%main`, without its first label and last return. */
export function shader({ version = "1.3", top = "", list = "", notes = "", globals = "", body = "", functions = "" }) {
  return `; Version: ${version}
    OpCapability Shader
    ${top}
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" ${list}
    OpExecutionMode %main LocalSize 1 1 1
    ${notes}
    %void = OpTypeVoid
    %action = OpTypeFunction %void
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %true = OpConstantTrue %bool
    %u0 = OpConstant %uint 0
    %u1 = OpConstant %uint 1
    %u2 = OpConstant %uint 2
    %private_uint = OpTypePointer Private %uint
    ${globals}
    ${procedure("main", body)}
    ${functions}`;
}

export const procedure = (name, body) => `
    %${name} = OpFunction %void None %action
    %${name}_entry = OpLabel
    ${body}
    OpReturn
    OpFunctionEnd`;

/** The passes that make code. */
export const codePasses = ["inline", "to-ssa", "fold-constants", "share-values", "remove-dead-code", "merge-blocks"];
