// Writes tables.inc: the arrays that grammar.cpp searches.
import { array, pool, quote } from "./arrays.ts";
import { className } from "./enums.ts";
import type { Grammar, Instruction, Operand, OperandKind, Requirements } from "./source.ts";

const quantifiers = { "?": "Optional", "*": "Repeated" };
const literalCategories: Record<string, string> = {
  IdResultType: "ResultType",
  IdResult: "Result",
  LiteralString: "String",
  LiteralFloat: "Float",
  LiteralContextDependentNumber: "TypedNumber",
  LiteralExtInstInteger: "ExtendedInstruction",
  LiteralSpecConstantOpInteger: "SpecOpcode",
};
const categories = { Id: "Id", Literal: "Integer", ValueEnum: "Enum", BitEnum: "Mask", Composite: "Raw" };

const category = (kind: OperandKind) => `OperandCategory::${literalCategories[kind.kind] ?? categories[kind.category]}`;

function declares({ opname }: Instruction, resultWord: number): string {
  if (resultWord === 1 && opname.startsWith("OpType")) return "Declares::Type";
  return resultWord === 2 && /^Op(Spec)?Constant/.test(opname) ? "Declares::Constant" : "Declares::Other";
}

export function tablesSource(grammar: Grammar, requirementsRow: (entry: Requirements) => number): string {
  const kinds = new Map(grammar.kinds.map((kind) => [kind.kind, kind]));
  const operands = pool("OperandSpec", "operand_specs");
  const enumerants = pool("Enumerant", "enumerant_specs");
  const instructions = pool("InstructionSpec", "instruction_specs");
  const aliases = pool("Alias", "alias_specs");

  const operandRow = (name: string, kindName: string, quantifier: string) => {
    const kind = kinds.get(kindName);
    if (!kind) throw new Error(`The grammar does not define the operand kind ${kindName}`);
    return `{${quote(name)}, OperandKind::${kindName}, ${category(kind)}, Quantifier::${quantifier}}`;
  };
  const operandRows = ({ kind, name = "", quantifier }: Operand) => {
    const label = name.replaceAll("'", "").replace(/\s+/g, " ");
    const [first, second] = kinds.get(kind)?.bases ?? [];
    if (!first || !second) return [operandRow(label, kind, quantifier ? quantifiers[quantifier] : "One")];
    // The only literal that opens a pair is a switch's case value, which is as wide as the selector.
    const opening = first === "LiteralInteger" ? "LiteralContextDependentNumber" : first;
    return [operandRow(label, opening, "RepeatedPair"), operandRow(label, second, "One")];
  };
  const operandSlice = (list: Operand[] = []) => operands.slice(list.flatMap(operandRows));
  const aliasRows = (names: string[] = [], value: number | string) => names.map((name) => `{${quote(name)}, ${value}}`);

  const instructionSlices = (list: Instruction[]) => {
    const rows = list
      .toSorted((a, b) => a.opcode - b.opcode)
      .map((instruction) => {
        const resultWord = (instruction.operands ?? []).findIndex(({ kind }) => kind === "IdResult") + 1;
        const fields = [
          instruction.opcode,
          `OpClass::${className(instruction)}`,
          resultWord,
          declares(instruction, resultWord),
          requirementsRow(instruction),
        ];
        return `{${quote(instruction.opname)}, ${operandSlice(instruction.operands)}, ${fields.join(", ")}}`;
      });
    const otherNames = list.flatMap((instruction) => aliasRows(instruction.aliases, instruction.opcode));
    return `${instructions.slice(rows)}, ${aliases.slice(otherNames)}`;
  };

  const kindRows = grammar.kinds.map((kind) => {
    const sorted = (kind.enumerants ?? []).toSorted((a, b) => Number(a.value) - Number(b.value));
    const rows = sorted.map(
      (row) => `{${quote(row.enumerant)}, ${row.value}, ${operandSlice(row.parameters)}, ${requirementsRow(row)}}`,
    );
    const otherNames = sorted.flatMap((row) => aliasRows(row.aliases, row.value));
    const hasParameters = sorted.some((row) => row.parameters?.length);
    const flags = [hasParameters, kind.category === "BitEnum"].join(", ");
    return `{${quote(kind.kind)}, ${enumerants.slice(rows)}, ${aliases.slice(otherNames)}, ${flags}}`;
  });
  const coreSet = `constexpr InstructionSet core_set = {"", ${instructionSlices(grammar.instructions)}};\n`;
  const setRows = grammar.sets.map((set) => `{${quote(set.importName)}, ${instructionSlices(set.instructions)}}`);
  const generatorRows = [...grammar.generators].flatMap(([id, name]) => aliasRows([name], id));

  return [
    ...[operands, enumerants, instructions, aliases].map((table) => table.declaration()),
    array("OperandKindSpec", "kind_specs", kindRows),
    coreSet,
    array("InstructionSet", "extended_sets", setRows),
    array("Alias", "generators", generatorRows),
  ].join("");
}
