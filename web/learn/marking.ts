// Checks a reader's answer: what they picked or typed, and what their module does.
import { type RunRequest, readValue } from "spirv-inspector";
import type { Core } from "../core/core.ts";
import type { Ran, RemoteModule } from "../core/remote-module.ts";
import { inputsState, requestKey } from "../running/runs.ts";
import { readFields } from "../state/fields.ts";
import { problemsOf, rulesSetting } from "../state/rules.ts";
import { counted } from "../ui/format.ts";
import type { Goal, Question, Sight } from "./lesson.ts";

const plain = (answer: string) =>
  answer
    .trim()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/^%|\.$/g, "");

export function isRight({ choices, accepted }: Question, picked: number[], typed: string): boolean {
  const isAccepted = accepted.length === 0 || accepted.some((answer) => plain(answer) === plain(typed));
  return isAccepted && choices.every((choice, index) => choice.isRight === picked.includes(index));
}

/** What is wanted may leave members out. Floats are compared as 32 bits, since 0.1 is written for the nearest one. */
function matches(found: unknown, wanted: unknown): boolean {
  if (typeof wanted !== "object" || wanted === null) {
    return (
      found === wanted ||
      (typeof wanted === "number" && !Number.isInteger(wanted) && Math.fround(Number(found)) === Math.fround(wanted))
    );
  }
  if (typeof found !== "object" || found === null) return false;
  if (Array.isArray(wanted) && wanted.length !== (found as unknown[]).length) return false;
  return Object.entries(wanted).every(([key, value]) => matches((found as Record<string, unknown>)[key], value));
}

const longestValue = 120;

function quoted(value: unknown) {
  const text = JSON.stringify(value).replace(/[,:]/g, "$& ");
  return text.length > longestValue ? `${text.slice(0, longestValue)}…` : text;
}

function outputFault({ outputs }: Ran, name: string, wanted: unknown) {
  const output = outputs.find((candidate) => candidate.name === name);
  if (!output) return `The run writes nothing called ${name}.`;
  const found = readValue(output.type, output.bytes);
  return matches(found, wanted) ? undefined : `${name} is ${quoted(found)}, and should be ${quoted(wanted)}.`;
}

const countFault = (subject: string, noun: string, found: number, wanted: number, first = "") =>
  found === wanted
    ? undefined
    : `${subject} has ${counted(found, noun)}, and should have ${wanted || "none"}. ${first}`.trim();

/** Says how a module falls short of the goals, under the rules and inputs that the lesson starts with. */
export async function faultsOf(
  core: Core,
  module: RemoteModule,
  goals: Goal[],
  { settings }: Sight,
): Promise<string[]> {
  const rules = readFields(rulesSetting.fields, settings?.[rulesSetting.name]);
  const { requests } = readFields(inputsState.fields, settings?.[inputsState.name]);
  let ran: Promise<Ran> | undefined;
  const run = () => (ran ??= module.run({ ...(requests[requestKey(module, 0)] as RunRequest), entryPoint: 0 }));

  async function faultOf(goal: Goal) {
    if (goal.kind === "output") return outputFault(await run(), goal.name, goal.value);
    if (goal.kind === "opcode") {
      const lines = await module.ask("listing");
      const found = lines.filter(({ tokens }) => tokens.find(({ kind }) => kind === "opcode")?.text === goal.opcode);
      return countFault("The module", `${goal.opcode} instruction`, found.length, goal.count);
    }
    if (goal.kind === "findings") {
      const { findings } = await run();
      return countFault("The run", "finding", findings.length, goal.count, findings[0]?.message);
    }
    const errors = (await problemsOf(core, module, rules)).filter(({ severity }) => severity === "error");
    return countFault("The module", "error", errors.length, goal.count, errors[0]?.message);
  }
  return (await Promise.all(goals.map(faultOf))).flatMap((fault) => fault ?? []);
}
