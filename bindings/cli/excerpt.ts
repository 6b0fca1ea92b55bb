// Prints a diagnostic as rustc would: the message, the lines that are involved with the fault marked, and notes.
import type { Diagnostic, Module } from "spirv-inspector";
import { operandToken } from "../operand-token.ts";
import { placeOf } from "./location.ts";
import { inert, paint } from "./terminal.ts";

/** A line of assembly or of source, and the columns to mark in it. */
interface Quote {
  number: number;
  text: string;
  mark?: { start: number; length: number };
}

const longestLine = 160;
const mostRelated = 4;

function instructionQuote(module: Module, instruction: number, operand?: number): Quote {
  const tokens = module.listing({ start: instruction, count: 1 })[0]?.tokens ?? [];
  const texts = tokens.map(({ text }) => inert(text));
  const quote = { number: module.textLine(instruction) ?? instruction, text: texts.join("") };
  if (operand === undefined) return quote;
  const marked = operandToken(tokens, operand, module.instruction(instruction).type !== undefined);
  return { ...quote, mark: { start: texts.slice(0, marked).join("").length, length: texts[marked]?.length ?? 1 } };
}

/** Keeps the part of a long line that has the mark in it. */
function shortened({ number, text, mark }: Quote): Quote {
  const dropped = mark && mark.start > longestLine - 20 ? mark.start - longestLine / 2 : 0;
  const lead = dropped > 0 ? "... " : "";
  const kept = lead + text.slice(dropped, dropped + longestLine) + (text.length > dropped + longestLine ? " ..." : "");
  if (!mark) return { number, text: kept };
  const start = mark.start - dropped + lead.length;
  return { number, text: kept, mark: { start, length: Math.max(1, Math.min(mark.length, kept.length - start)) } };
}

/** The instruction at fault among the others that are involved, in module order. */
function assemblyQuotes(module: Module, { instruction, operand, related = [] }: Diagnostic): Quote[] {
  const shown = [...related.slice(0, mostRelated), ...(instruction === undefined ? [] : [instruction])];
  return shown
    .sort((left, right) => left - right)
    .map((index) => {
      if (index !== instruction) return instructionQuote(module, index);
      const quote = instructionQuote(module, index, operand);
      return { mark: { start: 0, length: quote.text.length }, ...quote };
    });
}

function sourceQuote(module: Module, { instruction, source }: Diagnostic): Quote | undefined {
  const line = instruction === undefined ? undefined : module.instruction(instruction).statedSource?.text;
  if (!source || line === undefined) return undefined;
  const shown = (text: string) => inert(text.replaceAll("\t", "    "));
  const quote = { number: source.line, text: shown(line) };
  if (!source.column || source.column > line.length) return quote;
  return { ...quote, mark: { start: shown(line.slice(0, source.column - 1)).length, length: 1 } };
}

export function diagnosticLines(file: string, module: Module, diagnostic: Diagnostic): string[] {
  const { severity, code, message, instruction, source, section, vuid, fix } = diagnostic;
  const stress = (text: string) => paint(["bold", severity === "error" ? "red" : "yellow"], text);
  const frame = (text: string) => paint("blue", text);
  const quotes = assemblyQuotes(module, diagnostic);
  const fromSource = source && sourceQuote(module, diagnostic);
  const width = Math.max(
    1,
    ...[...quotes, ...(fromSource ? [fromSource] : [])].map(({ number }) => `${number}`.length),
  );
  const margin = " ".repeat(width);
  const bar = frame(`${margin} |`);
  const quoted = ({ number, text, mark }: Quote) => [
    `${frame(`${`${number}`.padStart(width)} |`)} ${text}`,
    ...(mark ? [`${bar} ${" ".repeat(mark.start)}${stress("^".repeat(mark.length))}`] : []),
  ];
  const note = (kind: string, text: string) => `${margin} ${frame("=")} ${paint("bold", kind)}: ${text}`;

  const lines = [
    `${placeOf(file, module, instruction)}: ${stress(severity)}: ${inert(message)} ${paint("dim", `[${code}]`)}`,
  ];
  if (quotes.length > 0) lines.push(bar, ...quotes.map(shortened).flatMap(quoted));
  if (source) {
    const position = [inert(source.file || "<source>"), source.line, source.column].filter(
      (part) => part !== undefined,
    );
    lines.push(`${margin}${frame("-->")} ${position.join(":")}`);
  }
  if (fromSource) lines.push(...quoted(shortened(fromSource)));
  if (section) lines.push(note("note", inert(vuid ? `${section} (${vuid})` : section)));
  if (fix) lines.push(note("help", `spirv-inspector opt --${fix} repairs this`));
  return [...lines, ""];
}
