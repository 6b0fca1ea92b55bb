import { load } from "spirv-inspector";
import { reference, spirvAs } from "../support/reference.js";

export const wordsOf = (bytes) => [...new Uint32Array(Uint8Array.from(bytes).buffer)];
export const moduleBytes = (words) => new Uint32Array([0x07230203, 0x10000, 0, 100, 0, ...words]);

export async function using(input, read) {
  const module = await load(input);
  try {
    return read(module);
  } finally {
    module.dispose();
  }
}

export const loadedWords = (input) => using(input, (module) => wordsOf(module.toBinary()));

/** The error with which `load` refuses an input. */
export const refusal = (input) =>
  load(input).then(
    () => {
      throw new Error("The input was accepted");
    },
    (error) => error,
  );

export function spirvDis(bytes, ...options) {
  const { ok, stdout, stderr } = reference("spirv-dis", [...options, "-"], bytes);
  if (!ok) throw new Error(stderr);
  return stdout.toString();
}

/** Compares line by line, since Jest takes minutes to show how two long texts differ. */
export function expectSameText(actual, expected) {
  if (actual === expected) return;
  const [ours, theirs] = [actual.split("\n"), expected.split("\n")];
  const line = ours.findIndex((text, index) => text !== theirs[index]);
  expect({ line, text: ours[line] }).toEqual({ line, text: theirs.at(line) ?? "no such line" });
}

/** Checks that text gives the words of spirv-as, and that those give both texts of spirv-dis. */
export function expectAgreement(text) {
  const bytes = spirvAs(text);
  return using(text, (module) => {
    const [raw, friendly] = [spirvDis(bytes, "--raw-id"), spirvDis(bytes)];
    expectSameText(module.disassemble({ rawIds: true }), raw);
    expect(Buffer.compare(module.toBinary(), bytes)).toBe(0);
    return using(bytes, (binary) => expectSameText(binary.disassemble(), friendly));
  });
}
