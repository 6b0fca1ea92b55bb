// Writes enums.h: a C++ enumeration for the opcodes, each operand kind and each extended instruction set.
import type { Grammar, Instruction } from "./source.ts";

export const className = (instruction: Instruction) => (instruction.class ?? "Reserved").replace(/[^A-Za-z]/g, "");

function enumeration(name: string, type: string, members: string[]): string {
  return `enum class ${name} : std::${type} {\n${members.map((member) => `  ${member},\n`).join("")}};\n`;
}

export function enumsHeader({ instructions, kinds, sets }: Grammar): string {
  const numbered = (list: Instruction[], strip: RegExp) =>
    list.map(({ opname, opcode }) => `${opname.replace(strip, "")} = ${opcode}`);
  const operandEnumerations = kinds.flatMap(({ kind, enumerants }) => {
    const members = enumerants?.map(({ enumerant, value }) => `${enumerant.replace(/^(?=\d)/, kind)} = ${value}`);
    return members ? [enumeration(kind, "uint32_t", members)] : [];
  });
  const kindNames = kinds.map(({ kind }) => kind);
  return [
    "#pragma once\n#include <cstdint>\nnamespace spirv {\n",
    enumeration("Op", "uint16_t", numbered(instructions, /^Op/)),
    enumeration("OpClass", "uint8_t", [...new Set(instructions.map(className))]),
    enumeration("OperandKind", "uint8_t", kindNames),
    enumeration("ExtSet", "uint8_t", [...sets.map(({ identifier }) => identifier), "OtherNonSemantic", "Unknown"]),
    ...operandEnumerations,
    ...sets.map((set) => enumeration(`${set.identifier}Op`, "uint32_t", numbered(set.instructions, /^$/))),
    "}\n",
  ].join("");
}
