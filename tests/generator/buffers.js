import { expression } from "./expressions.js";
import { array, leaves, memberList, mostWords, randomType, struct, uint } from "./types.js";

export const invocations = 4;
const seedCount = 8;

/** Whatever the layout, a float that is read from these is a whole number in range. */
function smallFloats(random, count) {
  return new Uint32Array(Float32Array.from({ length: count }, () => random.below(33) - 16).buffer);
}

const majors = ["column_major", "row_major"];

/**
 * The program's four buffers: seeds and traces, a uniform and a storage buffer to read, and a record for each
 * invocation to write. Gives their `declarations`, the `variables` to read, `store(scope)` for the lines that fill the
 * record, and their first `contents`.
 */
export function randomBuffers(random, structs) {
  const members = () => Array.from({ length: 1 + random.below(3) }, () => randomType(random, structs));
  const [settings, inputs] = [struct("settings", members()), struct("inputs", members())];
  const record = struct("Record", [inputs.members[0], ...members()]);
  const layout = (binding, packings) =>
    `layout(binding = ${binding}, ${random.pick(packings)}, ${random.pick(majors)})`;
  const declarations = [
    `struct Record { ${memberList(record.members)} };`,
    `layout(binding = 0, std430) buffer Io { uint seeds[${seedCount}]; uint traces[]; };`,
    `${layout(1, ["std140"])} uniform Settings { ${memberList(settings.members)} } settings;`,
    `${layout(2, ["std140", "std430"])} readonly buffer Inputs { ${memberList(inputs.members)} } inputs;`,
    `${layout(3, ["std140", "std430"])} buffer Outputs { Record records[]; };`,
  ];
  const variables = [settings, inputs]
    .flatMap((block) => block.members.map((type, index) => ({ name: `${block.name}.m${index}`, type })))
    .concat({ name: "seeds", type: array(uint, seedCount) });

  // The half keeps zero, whose sign drivers do not preserve, out of the buffer.
  const storeLeaf = (scope, { text, type }) =>
    `${text} = ${expression(scope, type, 0)}${type.base === "float" ? " + 0.5" : ""};`;
  const store = (scope) => [
    "records[invocation].m0 = inputs.m0;",
    ...random
      .shuffled(leaves("records[invocation]", record))
      .slice(0, 4)
      .map((leaf) => storeLeaf(scope, leaf)),
  ];

  const contents = [
    { kind: "storage", words: Uint32Array.from({ length: seedCount + invocations }, random.word) },
    { kind: "uniform", words: smallFloats(random, mostWords(settings)) },
    { kind: "storage", words: smallFloats(random, mostWords(inputs)) },
    { kind: "storage", words: new Uint32Array(mostWords(record) * invocations) },
  ];
  return { declarations, variables, store, contents };
}
