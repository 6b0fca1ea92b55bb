import type { Module } from "spirv-inspector";
import { displayName } from "./failure.ts";
import { inert, paint } from "./terminal.ts";

/** `file:line` for assembly, as editors expect; otherwise the instruction's index. */
export function placeOf(file: string, module: Module, instruction: number | undefined): string {
  const name = inert(displayName(file));
  if (instruction === undefined) return name;
  const line = module.textLine(instruction);
  return line === undefined ? `${name}: instruction ${instruction}` : `${name}:${line}`;
}

/** The instruction, indented under a message about it. */
export function quotedInstruction(module: Module, instruction: number, stream?: NodeJS.WriteStream): string {
  const longest = 160;
  const [line] = module.listing({ start: instruction, count: 1 });
  const text = line?.tokens.map((token) => token.text).join("") ?? "";
  return paint("dim", `    ${inert(text.length > longest ? `${text.slice(0, longest)} ...` : text)}`, stream);
}
