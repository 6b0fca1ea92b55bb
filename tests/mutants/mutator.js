// Makes one small, seeded change to a module, of the sort that a compiler's bug makes. The result is always
// well-formed, so that only the validation rules can tell whether it is broken.
import { load, SpirvError } from "spirv-inspector";
import { enumerantsOf, grammar } from "../support/grammar.js";

/** For each name, the names of every item that shares a key with it. */
function peers(items) {
  const [byKey, byName] = [new Map(), new Map()];
  for (const [name, key] of items) {
    if (!byKey.has(key)) byKey.set(key, []);
    byKey.get(key).push(name);
    byName.set(name, [...(byName.get(name) ?? []), byKey.get(key)]);
  }
  return byName;
}

const signature = (operands = []) => operands.map(({ kind, quantifier = "" }) => kind + quantifier).join();
const opcodePeers = peers(grammar.instructions.map(({ opname, operands }) => [opname, signature(operands)]));
const enumerantPeers = peers(
  grammar.operand_kinds.flatMap(({ kind, enumerants = [] }) =>
    enumerants.map(({ enumerant, parameters }) => [enumerant, `${kind} ${signature(parameters)}`]),
  ),
);
const decorations = enumerantsOf("Decoration").filter(({ parameters = [] }) =>
  parameters.every(({ kind }) => kind === "LiteralInteger"),
);

/** The grammar lists the core's items first. Vendors' need capabilities, which makes for dull mutants. */
const favouringCore = (random, items) => items[random.below(1 + random.below(items.length))];

/** The header's comment, and each instruction as a list of tokens. */
function parse(text) {
  const [header] = /^(?:;.*\n)*/.exec(text);
  const lines = text.slice(header.length).match(/(?:"(?:[^"\\]|\\[\s\S])*"|[^"\n])+/g);
  return { header, lines: lines.map((line) => line.match(/"(?:[^"\\]|\\[\s\S])*"|\S+/g)) };
}

const opcodeAt = (line) => (line[1] === "=" ? 2 : 0);
const opcodeOf = (line) => line[opcodeAt(line)];
const results = (lines, wanted) => lines.filter((line) => line[1] === "=" && wanted(line[2])).map(([id]) => id);
const isType = (opcode) => opcode.startsWith("OpType");
const isNumber = (token) => /^-?\d+$/.test(token);

/** Replaces one of the tokens that `wanted` accepts. Names are left alone, since no rule reads them. */
function replaceToken(lines, random, wanted, replacement) {
  const places = lines.flatMap((line) =>
    opcodeOf(line).endsWith("Name")
      ? []
      : line.flatMap((token, at) => (at >= opcodeAt(line) && wanted(token) ? [[line, at]] : [])),
  );
  if (places.length === 0) return;
  const [line, at] = random.pick(places);
  line[at] = replacement(line[at]);
}

function swapIds(lines, random, wanted) {
  const ids = results(lines, wanted);
  const known = new Set(ids);
  const near = (id) => ids[ids.indexOf(id) + random.below(9) - 4] ?? random.pick(ids);
  replaceToken(
    lines,
    random,
    (token) => known.has(token),
    (id) => (random.chance(0.6) ? near(id) : random.pick(ids)),
  );
}

const swapNames = (names) => (lines, random) =>
  replaceToken(
    lines,
    random,
    (token) => names.has(token),
    (name) => favouringCore(random, random.pick(names.get(name))),
  );

const mutations = {
  id: (lines, random) => swapIds(lines, random, (opcode) => !isType(opcode)),
  type: (lines, random) => swapIds(lines, random, isType),
  opcode: swapNames(opcodePeers),
  enumerant: swapNames(enumerantPeers),
  literal: (lines, random) =>
    replaceToken(lines, random, isNumber, (token) =>
      String(random.pick([0, 1, +token + 1, +token - 1, +token + 4, token * 2, random.below(70)])),
    ),
  decoration(lines, random) {
    const line = random.pick(lines.filter((tokens) => /^Op(Member)?Decorate$/.test(tokens[0])));
    if (!line) return;
    const { enumerant, parameters = [] } = favouringCore(random, decorations);
    const kindAt = line[0] === "OpDecorate" ? 2 : 3;
    line.splice(kindAt, line.length, enumerant, ...parameters.map(() => String(random.below(5))));
  },
  drop: (lines, random) => lines.splice(random.below(lines.length), 1),
  repeat(lines, random) {
    const at = random.below(lines.length);
    const copy = [...lines[at]];
    if (copy[1] === "=") copy[0] = "%copy";
    lines.splice(at + 1, 0, copy);
  },
  move(lines, random) {
    const from = random.below(lines.length);
    const to = random.chance(0.7) ? Math.max(0, from + random.below(13) - 6) : random.below(lines.length);
    lines.splice(to, 0, ...lines.splice(from, 1));
  },
};

/** Gives `{ kind, module }`: the name of the mutation, and a loaded module that differs from `original`. */
export async function mutate(original, random) {
  const text = original.disassemble({ rawIds: true });
  const bytes = Buffer.from(original.toBinary()).subarray(20);
  for (;;) {
    const { header, lines } = parse(text);
    const kind = random.pick(Object.keys(mutations));
    mutations[kind](lines, random);
    const module = await load(header + lines.map((line) => line.join(" ")).join("\n")).catch((error) => {
      if (!(error instanceof SpirvError)) throw error;
    });
    if (module && !bytes.equals(module.toBinary().subarray(20))) return { kind, module };
    module?.dispose();
  }
}
