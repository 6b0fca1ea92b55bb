// Modules as lists of tokens, and seeded ways to renumber, reorder and edit them.
import { load } from "spirv-inspector";

/** An instruction is its tokens, without punctuation. `id` is set on those that are ids. */
export const instructionsOf = (module) =>
  module
    .listing({ mode: "raw" })
    .map(({ tokens }) => tokens.filter(({ text }) => text.trim() !== "" && text.trim() !== "="));

export const opcodeOf = (instruction) => instruction.find(({ kind }) => kind === "opcode")?.text ?? "";
const resultOf = ([first]) => (first.kind === "result" ? first.id : undefined);
const usesOf = (instruction) => instruction.filter(({ kind }) => kind === "id").map(({ id }) => id);

/** The listing keeps a string on one line with escapes that assembly does not have. */
const unescaped = (text) =>
  text.replace(/\\(x[0-9a-f]{2}|.)/gi, (whole, code) =>
    code.length > 1 ? String.fromCharCode(Number(`0${code}`)) : ({ n: "\n", r: "\r", t: "\t" }[code] ?? whole),
  );

export const spelled = (instruction, numberOf = (id) => id) =>
  instruction
    .map(({ kind, text, id }) =>
      id === undefined ? unescaped(text) : `%${numberOf(id)}${kind === "result" ? " =" : ""}`,
    )
    .join(" ");

const idsIn = (instructions) => [
  ...new Set(instructions.flatMap((instruction) => instruction.flatMap(({ id }) => id ?? []))),
];

/** Loads the instructions with their ids renumbered at random. */
export function renumbered(like, instructions, random) {
  const ids = idsIn(instructions);
  const numbers = new Map(random.shuffled(ids).map((id, at) => [id, at + 1]));
  const version = /^; Version: .*$/m.exec(like.disassemble({ rawIds: true }).slice(0, 200))[0];
  return load(
    [version, ...instructions.map((instruction) => spelled(instruction, (id) => numbers.get(id)))].join("\n"),
  );
}

const freeOrders = [
  /^Op(Member)?Name$/,
  /^Op(Member)?Decorate(Id|String)?$/,
  /^OpCapability$/,
  /^Op(Type|(Spec)?Constant|Variable$|Undef$)/,
];

/** Shuffles each run of names, decorations or declarations, keeping a definition before its uses. */
export function reordered(instructions, random) {
  const end = instructions.findIndex((instruction) => opcodeOf(instruction) === "OpFunction");
  const groupOf = (at) =>
    at < end && opcodeOf(instructions[at]) !== "OpTypeForwardPointer"
      ? freeOrders.findIndex((pattern) => pattern.test(opcodeOf(instructions[at])))
      : -1;
  const result = [];
  for (let start = 0, stop = 1; start < instructions.length; start = stop++) {
    while (groupOf(start) >= 0 && groupOf(stop) === groupOf(start)) stop++;
    const run = instructions.slice(start, stop);
    const waiting = new Set(run);
    const definitions = new Map(run.map((instruction) => [resultOf(instruction), instruction]));
    const place = (instruction) => {
      if (!waiting.delete(instruction)) return;
      for (const id of usesOf(instruction)) place(definitions.get(id));
      result.push(instruction);
    };
    random.shuffled(run).forEach(place);
  }
  return result;
}

export const stripped = (instructions) =>
  instructions.filter((instruction) => !/^Op(Member)?Name$/.test(opcodeOf(instruction)));

const interchangeable = [
  ["OpFAdd", "OpFSub", "OpFMul", "OpFDiv"],
  ["OpIAdd", "OpISub", "OpIMul", "OpBitwiseAnd", "OpBitwiseOr"],
  ["OpIEqual", "OpINotEqual", "OpSLessThan", "OpULessThan"],
  ["OpFOrdLessThan", "OpFOrdGreaterThan", "OpFOrdEqual"],
];

const frames =
  /^Op(Function|FunctionEnd|FunctionParameter|Label|Phi|Variable|Line|NoLine|\w+Merge|Branch\w*|Switch|Return\w*|Kill|Unreachable)$/;

/** Assembly cannot spell the cases of a switch whose selector is not defined. */
function keepsSelectors(instructions) {
  const defined = new Set(instructions.map(resultOf));
  return instructions.every((each) => opcodeOf(each) !== "OpSwitch" || defined.has(each[1].id));
}

const op = (text) => ({ kind: "opcode", text });
const use = (id) => ({ kind: "id", id });
const defining = (id, ...rest) => [{ kind: "result", id }, ...rest];

/**
 * Each makes one edit, if the module has a place for it, and gives the new list. Instructions that it leaves are the
 * same objects.
 */
export function edits(instructions, random) {
  const indexes = (wanted) =>
    instructions.flatMap((instruction, at) => (wanted(opcodeOf(instruction), instruction, at) ? at : []));
  const heads = indexes((opcode) => opcode === "OpFunction");
  const plain = indexes((opcode, _, at) => at > heads[0] && !frames.test(opcode));
  const fresh = idsIn(instructions).reduce((most, id) => Math.max(most, id), 0) + 1;
  function among(places, edit) {
    const result = places.length > 0 ? edit(random.pick(places)) : undefined;
    return result && keepsSelectors(result) ? result : undefined;
  }
  const replaced = (at, position, token) => instructions.with(at, instructions[at].with(position, token));
  const functionFrom = (head) =>
    instructions.slice(head, instructions.findIndex((each, at) => at > head && opcodeOf(each) === "OpFunctionEnd") + 1);

  return {
    "change an opcode": () =>
      among(
        indexes((opcode) => interchangeable.flat().includes(opcode)),
        (at) => {
          const opcode = opcodeOf(instructions[at]);
          const family = interchangeable.find((each) => each.includes(opcode));
          return replaced(at, 1, op(random.pick(family.filter((other) => other !== opcode))));
        },
      ),
    "change a constant": () =>
      among(
        indexes((opcode) => opcode === "OpConstant"),
        (at) => replaced(at, 3, { kind: "number", text: instructions[at][3].text === "77" ? "78" : "77" }),
      ),
    "change an operand": () =>
      among(
        plain.filter((at) => instructions[at].at(-1).kind === "id"),
        (at) => {
          const earlier = plain
            .filter((other) => other < at)
            .slice(-8)
            .flatMap((other) => resultOf(instructions[other]) ?? []);
          return among(
            earlier.filter((id) => id !== instructions[at].at(-1).id),
            (id) => replaced(at, instructions[at].length - 1, use(id)),
          );
        },
      ),
    "insert an instruction": () =>
      among(
        plain.filter((at) => resultOf(instructions[at])),
        (at) => {
          const [result, , type] = instructions[at];
          const copy = random.chance(0.5) ? instructions[at].slice(1) : [op("OpCopyObject"), type, use(result.id)];
          return instructions.toSpliced(at + 1, 0, defining(fresh, ...copy));
        },
      ),
    "delete an instruction": () => among(plain, (at) => instructions.toSpliced(at, 1)),
    "insert a block": () =>
      among(
        indexes((opcode) => opcode === "OpBranch"),
        (at) =>
          instructions.toSpliced(at, 1, [op("OpBranch"), use(fresh)], defining(fresh, op("OpLabel")), instructions[at]),
      ),
    "delete a block": () =>
      among(
        indexes(
          (opcode, _, at) => opcode === "OpLabel" && /^Op(Branch|Return|Switch)/.test(opcodeOf(instructions[at - 1])),
        ),
        (start) => {
          const end = instructions.findIndex(
            (each, at) => at > start && /^Op(Label|FunctionEnd)$/.test(opcodeOf(each)),
          );
          return instructions.toSpliced(start, end - start);
        },
      ),
    "insert a function": () =>
      among(heads, (head) => {
        const body = functionFrom(head);
        const own = new Set(body.map(resultOf));
        const copy = body.map((each) =>
          each.map((token) => (token.id && own.has(token.id) ? { ...token, id: token.id + fresh } : token)),
        );
        return instructions.toSpliced(random.pick([...heads, instructions.length]), 0, ...copy);
      }),
    "delete a function": () => among(heads, (head) => instructions.toSpliced(head, functionFrom(head).length)),
  };
}
