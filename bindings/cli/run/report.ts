// A run's findings, outputs and trace, as lines for a terminal.
import {
  type Module,
  type RunFinding,
  type RunOccasion,
  type RunOutput,
  type RunTrace,
  type RunType,
  readValue,
} from "spirv-inspector";
import { invocationText, lengthWithin, valueText } from "../../run-text.ts";
import { placeOf, quotedInstruction } from "../location.ts";
import { references } from "../selection.ts";
import { inert, paint, table } from "../terminal.ts";
import { outputName } from "./values.ts";

const elementsShown = 16;

export function findingLines(file: string, module: Module, model: string, finding: RunFinding): string[] {
  function lines({ instruction, invocation, source }: RunOccasion, text: string) {
    const who = invocation ? ` ${paint("dim", `in ${invocationText(model, invocation)}`)}` : "";
    return [
      `${placeOf(file, module, instruction)}: ${text}${who}`,
      ...(source ? [`    ${inert(`${source.file}:${source.line}: ${source.text?.trim() ?? ""}`)}`] : []),
      ...(instruction === undefined ? [] : [quotedInstruction(module, instruction)]),
    ];
  }
  const { code, message, related } = finding;
  return [
    ...lines(finding, `${paint(["bold", "red"], "error")}: ${inert(message)} ${paint("dim", `[${code}]`)}`),
    ...(related ? lines(related, `note: ${related.role}`) : []),
  ];
}

/** Rows of a path, a type and a value. Of an array, only the start is read. */
function rowsOf(path: string, type: RunType, bytes: Uint8Array, at: number): string[][] {
  if (type.kind === "struct") {
    return type.members.flatMap(({ name, type: part, offset }) => rowsOf(`${path}.${name}`, part, bytes, at + offset));
  }
  if (type.kind !== "array") return [[path, type.name, valueText(type, readValue(type, bytes, at))]];
  const { element, stride } = type;
  const length = lengthWithin(type, at, bytes.length);
  const first = Array.from({ length: Math.min(length, elementsShown) }, (_, index) =>
    valueText(element, readValue(element, bytes, at + index * stride)),
  );
  const rest = length > elementsShown ? [`… ${length - elementsShown} more`] : [];
  if ("width" in element) return [[path, type.name, [...first, ...rest].join(", ")]];
  return [
    ...first.map((text, index) => [`${path}[${index}]`, element.name, text]),
    ...rest.map((text) => [path, type.name, text]),
  ];
}

export function outputLines(outputs: RunOutput[]): string[] {
  const rows = outputs.flatMap((output) => {
    const { picture, type, bytes } = output;
    if (!picture) return rowsOf(outputName(output), type, bytes, 0);
    return [[outputName(output), "picture", `${picture.width} by ${picture.height}; --png saves it`]];
  });
  return table(
    rows.map((row) => row.map(inert)),
    "",
  );
}

export function traceLines(module: Module, { steps, complete }: RunTrace): string[] {
  const reference = references(
    module,
    steps.flatMap(({ variable }) => variable ?? []),
  );
  const texts = new Map<number, string>();
  const lines = steps.map(({ instruction, depth, type, value, variable, path }) => {
    if (!texts.has(instruction)) texts.set(instruction, inert(module.instruction(instruction).text.slice(0, 160)));
    const place = variable === undefined ? "" : `${reference(variable)}${path} = `;
    const note = type ? paint("dim", `  ; ${inert(place + valueText(type, value))}`) : "";
    return `${String(instruction).padStart(6)}  ${"  ".repeat(depth)}${texts.get(instruction)}${note}`;
  });
  return complete ? lines : [...lines, `The trace ends here, after ${steps.length} steps. The invocation went on.`];
}
