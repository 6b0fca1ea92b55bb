// Reads the blocks of a lesson that hold a `name: value` on each line: `start`, `show` and `check`.
import { mergeStates } from "../../state/declared.ts";
import type { Goal, Question, Sight } from "../lesson.ts";
import { mistake } from "./mistake.ts";

interface Field {
  name: string;
  value: string;
  line: number;
}

/** `first` is the number of the text's first line. */
function fieldsIn(text: string, first: number): Field[] {
  return text.split("\n").flatMap((content, index) => {
    if (content.trim() === "") return [];
    const [, name, value] = /^\s*([^\s:]+)\s*:(.+)$/.exec(content) ?? [];
    if (!name || !value) throw mistake(first + index, "Write a name, a colon and a value, such as view: blocks.");
    return { name, value: value.trim(), line: first + index };
  });
}

/** A number, a list, an object, true, false or a quoted string is JSON. Anything else is a word. */
function readValue({ value, line }: Field): unknown {
  if (!/^(?:["[{]|-?[\d.]+$|true$|false$)/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    throw mistake(line, `${value} is not valid JSON.`);
  }
}

function countOf({ name, value, line }: Field): number {
  if (!/^\d{1,9}$/.test(value)) throw mistake(line, `${name} takes a whole number, not ${value}.`);
  return Number(value);
}

function among<Word extends string>({ name, value, line }: Field, words: readonly Word[]): Word {
  const word = words.find((candidate) => candidate === value.toLowerCase());
  if (!word) throw mistake(line, `There is no ${name} called ${value}. There are: ${words.join(", ")}.`);
  return word;
}

function sightWith(sight: Sight, field: Field, viewNames: string[]): Sight {
  const { name, value, line } = field;
  if (name === "view") return { ...sight, view: among(field, viewNames) };
  if (name === "select" || name === "function") return { ...sight, [name]: value };
  if (name === "line") return { ...sight, line: countOf(field) };
  if (name === "passes") return { ...sight, passes: value.match(/[\w-]+/g) ?? [] };
  if (name === "rule") return { ...sight, rule: among(field, ["minimal", "tint"] as const) };
  const [, isSetting, state, key] = /^(settings\.)?([a-z][\w-]*)\.([a-z]\w*)$/i.exec(name) ?? [];
  if (!state || !key) {
    throw mistake(
      line,
      `${name} is not one of view, select, line, function, passes and rule, or a pair such as blocks.mode.`,
    );
  }
  const kept = isSetting ? "settings" : "views";
  return { ...sight, [kept]: mergeStates(sight[kept], { [state]: { [key]: readValue(field) } }) };
}

export const readSight = (text: string, first: number, viewNames: string[]): Sight =>
  fieldsIn(text, first).reduce<Sight>((sight, field) => sightWith(sight, field, viewNames), {});

function goalOf(field: Field): Goal {
  const { name, line } = field;
  if (name === "errors" || name === "findings") return { kind: name, count: countOf(field) };
  if (/^Op[A-Z]\w*$/.test(name)) return { kind: "opcode", opcode: name, count: countOf(field) };
  if (name.startsWith("output."))
    return { kind: "output", name: name.slice("output.".length), value: readValue(field) };
  throw mistake(line, `${name} is not one of answer, errors, findings, output.NAME, or an opcode such as OpPhi.`);
}

export function readCheck(text: string, first: number): Pick<Question, "accepted" | "goals"> {
  const fields = fieldsIn(text, first);
  return {
    accepted: fields.filter(({ name }) => name === "answer").map(({ value }) => value),
    goals: fields.filter(({ name }) => name !== "answer").map(goalOf),
  };
}
