// The page's build of glslang leaves out the file's name, its text and some lines, all of which the views need.

type Words = number[];

const headerLength = 5;
const opcodes = {
  sourceContinued: 2,
  source: 3,
  string: 7,
  line: 8,
  function: 54,
  loopMerge: 246,
  selectionMerge: 247,
  label: 248,
};
/** At four bytes a character, this many still fit in one instruction. */
const pieces = /.{1,60000}/gsu;

function instruction(opcode: number, operands: Words, text: string): Words {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(bytes.length + 4 - (bytes.length % 4));
  padded.set(bytes);
  const words = [...operands, ...new Uint32Array(padded.buffer)];
  return [(words.length + 1) * 2 ** 16 + opcode, ...words];
}

const opcodeOf = (words?: Words) => (words?.[0] ?? 0) & 0xffff;

/** Puts the name in the `OpString` that `OpSource` refers to, and the text in `OpSource`. */
function withSource(all: Words[], name: string, text: string): Words[] {
  const source = all.find((words) => opcodeOf(words) === opcodes.source);
  const file = all.find((words) => opcodeOf(words) === opcodes.string && words[1] === source?.[3]);
  const [first = "", ...rest] = text.match(pieces) ?? [];
  return all.flatMap((words) => {
    if (words === file) return [instruction(opcodes.string, words.slice(1, 2), name)];
    if (words !== source) return [words];
    const continued = rest.map((piece) => instruction(opcodes.sourceContinued, [], piece));
    return [instruction(opcodes.source, words.slice(1, 4), first), ...continued];
  });
}

/**
 * The compiler writes an `OpLine` only when the line changes, but its effect ends with the block, so a loop's test has
 * none. This repeats it in the blocks that follow, up to a merge block, where another statement may begin unmarked.
 */
function withLinesRepeated(all: Words[]): Words[] {
  const merges = new Set<number | undefined>();
  let line: Words | undefined;
  return all.flatMap((words, index) => {
    const opcode = opcodeOf(words);
    if (opcode === opcodes.loopMerge || opcode === opcodes.selectionMerge) merges.add(words[1]);
    if (opcode === opcodes.line) line = words;
    if (opcode === opcodes.function || (opcode === opcodes.label && merges.has(words[1]))) line = undefined;
    return opcode === opcodes.label && line && opcodeOf(all[index + 1]) !== opcodes.line ? [words, line] : [words];
  });
}

export function completeDebugInfo(binary: Uint32Array, name: string, text: string): Uint32Array {
  const all: Words[] = [];
  for (let at = headerLength; at < binary.length; at += all.at(-1)?.length ?? 1) {
    all.push([...binary.subarray(at, at + ((binary[at] ?? 0) >>> 16))]);
  }
  return Uint32Array.from([
    ...binary.subarray(0, headerLength),
    ...withLinesRepeated(withSource(all, name, text)).flat(),
  ]);
}
