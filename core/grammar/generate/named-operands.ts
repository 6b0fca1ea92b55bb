// Writes named_operands.inc: for each instruction, a view whose methods are its operands. See module/named_operands.h.
import type { Grammar, Instruction, Operand, OperandKind } from "./source.ts";

/** The sets that the core looks into. Views of the others would only slow the compiler down. */
const namespaces: Record<string, string> = {
  Glsl: "glsl",
  OpenCl: "opencl",
  OpenClDebug: "opencl_debug",
  ShaderDebug: "shader_debug",
};

/** Names that C++ or the view itself has taken, and those that the grammar gives as a phrase. */
const replacements: Record<string, string> = {
  default: "default_label",
  d_ref: "dref",
  instruction: "number",
  the_name_of_the_opaque_type: "name",
  member_0_type: "member_types",
  parameter_0_type: "parameter_types",
  argument_0: "arguments",
};

function methodName({ name, kind, quantifier }: Operand): string {
  const snake = ((name ?? kind).split(",")[0] ?? "")
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[^A-Za-z\d]+/g, "_")
    .replace(/^_|_$/g, "")
    .toLowerCase();
  return replacements[snake] ?? (quantifier === "*" ? snake.replace(/_?\d$/, "s") : snake);
}

function view(name: string, operands: Operand[], firstWord: number, kinds: Map<string, OperandKind>): string {
  const members: string[] = [];
  const taken = new Set<string>();
  let followsString = false;
  for (const [position, operand] of operands.entries()) {
    if (operand.kind === "IdResultType" || operand.kind === "IdResult") continue;
    const kind = kinds.get(operand.kind);
    const plain = methodName(operand);
    const method = taken.has(plain) || plain === name ? `${plain}_${position}` : plain;
    taken.add(method);
    const at = followsString ? `word_of_operand(${firstWord + position - 1})` : `${firstWord + position}`;
    const add = (type: string, label: string, body: string) =>
      members.push(`${type} ${label}() const { return ${body}; }`);

    if (!followsString) members.push(`static constexpr unsigned ${method}_word = ${at};`);
    if (operand.quantifier === "?") add("bool", `has_${method}`, `has_word(${at})`);
    const isList = operand.quantifier === "*" || operand.kind === "LiteralContextDependentNumber";
    if (isList) add("Words", method, `words_from(${at})`);
    else if (operand.kind === "LiteralString") add("std::string_view", method, `instruction.string_at(${at})`);
    else if (kind?.category === "ValueEnum") {
      add(`spirv::${kind.kind}`, method, `spirv::${kind.kind}{instruction.word(${at})}`);
    } else add("Word", method, `instruction.word(${at})`);

    // What follows an enumerant's parameters has no fixed place.
    if (kind?.enumerants?.some(({ parameters }) => parameters?.length)) {
      add("Words", "parameters", `words_from(${at} + 1)`);
      break;
    }
    followsString ||= operand.kind === "LiteralString";
  }
  return members.length ? `struct ${name} : View {\n${members.map((member) => `  ${member}\n`).join("")}};\n` : "";
}

export function namedOperandsSource(grammar: Grammar): string {
  const kinds = new Map(grammar.kinds.map((kind) => [kind.kind, kind]));
  const views = (list: Instruction[], strip: RegExp, firstWord: number) =>
    list
      .filter((instruction) => instruction.class !== "@exclude")
      .map(({ opname, operands = [] }) => view(opname.replace(strip, ""), operands, firstWord, kinds))
      .join("");
  const extended = grammar.sets
    .filter(({ identifier }) => identifier in namespaces)
    .map((set) => `namespace ${namespaces[set.identifier]} {\n${views(set.instructions, /^$/, 5)}}\n`);
  return [views(grammar.instructions, /^Op/, 1), ...extended].join("");
}
