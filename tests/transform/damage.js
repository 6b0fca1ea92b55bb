// Breaks valid modules in the ways that the passes repair. It works on words, and uses nothing of the product.

const op = { line: 8, entryPoint: 15, function: 54, functionEnd: 56, label: 248, noLine: 317 };
const preamble = new Set([2, 3, 4, 5, 6, 7, 10, 11, 14, 15, 16, 17, 71, 72, 73, 74, 75, 330, 331, 332, 5632, 5633]);
const terminators = new Set([249, 250, 251, 252, 253, 254, 255, 4416, 4448, 4449, 5294]);

const opcodeOf = (instruction) => instruction[0] & 0xffff;
const isLine = (instruction) => [op.line, op.noLine].includes(opcodeOf(instruction));

/** The instructions of a little-endian module, each as an array of words. */
export function instructionsOf(bytes) {
  const words = new Uint32Array(new Uint8Array(bytes).buffer);
  const instructions = [];
  for (let at = 5; at < words.length; at += words[at] >>> 16) {
    instructions.push(Array.from(words.subarray(at, at + (words[at] >>> 16))));
  }
  return instructions;
}

const rebuilt = (bytes, instructions) =>
  Buffer.concat([bytes.subarray(0, 20), new Uint8Array(Uint32Array.from(instructions.flat()).buffer)]);

/** Every instruction but the line instructions, as text with the line that covers it, sorted. */
export function locatedInstructions(bytes) {
  let line = [];
  const located = [];
  for (const instruction of instructionsOf(bytes)) {
    if (isLine(instruction)) line = instruction.slice(1);
    else located.push(`${instruction} at ${line}`);
    if (terminators.has(opcodeOf(instruction))) line = [];
  }
  return located.sort();
}

export function shuffleGlobals(bytes, random) {
  const all = instructionsOf(bytes);
  const begin = all.findIndex((instruction) => !preamble.has(opcodeOf(instruction)));
  if (begin < 0) return bytes;
  const firstFunction = all.findIndex((instruction) => opcodeOf(instruction) === op.function);
  const end = firstFunction < 0 ? all.length : firstFunction;
  return rebuilt(bytes, [...all.slice(0, begin), ...random.shuffled(all.slice(begin, end)), ...all.slice(end)]);
}

/** The entry block stays first, since nothing else says which it is. */
export function shuffleBlocks(bytes, random) {
  const output = [];
  let blocks = [];
  for (const instruction of instructionsOf(bytes)) {
    if (opcodeOf(instruction) === op.label) blocks.push([]);
    if (opcodeOf(instruction) === op.functionEnd) {
      output.push(...blocks.slice(0, 1), ...random.shuffled(blocks.slice(1)));
      blocks = [];
    }
    if (blocks.length > 0) blocks.at(-1).push(instruction);
    else output.push([instruction]);
  }
  return rebuilt(bytes, output.flat());
}

export function emptyInterfaces(bytes) {
  const emptied = instructionsOf(bytes).map((instruction) => {
    if (opcodeOf(instruction) !== op.entryPoint) return instruction;
    // The last word of the name ends in a zero byte.
    const length = instruction.findIndex((word, at) => at >= 3 && word >>> 24 === 0) + 1;
    return [(length << 16) | op.entryPoint, ...instruction.slice(1, length)];
  });
  return rebuilt(bytes, emptied);
}

/** Each repairing pass, with the damage that it undoes. */
export const repairs = [
  { pass: "order-globals", damage: shuffleGlobals },
  { pass: "order-blocks", damage: shuffleBlocks },
  { pass: "fix-interfaces", damage: emptyInterfaces },
];
