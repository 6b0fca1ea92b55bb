// Runs programs side by side, each line of their output under the step's name.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants, setPriority } from "node:os";
import { createInterface } from "node:readline";
import { announce, root } from "./shell.ts";

export interface Step {
  name: string;
  command: string[];
  /** The steps that have to pass first. They come earlier in the list. */
  after?: string[];
  /** Whether it should only take the time that the others leave, such as while the linker keeps one core busy. */
  isBackground?: boolean;
}

export const task = (name: string, ...args: string[]) => [process.execPath, `${root}scripts/run.js`, name, ...args];

async function passes({ name, command: [program = "", ...args], isBackground }: Step): Promise<boolean> {
  const child = spawn(program, args, { cwd: root, stdio: ["ignore", "pipe", "pipe"] });
  if (isBackground && child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", (line) => console.error(`${name} | ${line}`));
  }
  const [status] = await once(child, "close");
  announce(`${name} ${status === 0 ? "passed" : "FAILED"}`);
  return status === 0;
}

/** A failure stops only the steps that need it, so that one run shows all that is wrong. */
export async function runSteps(steps: Step[]): Promise<void> {
  const results = new Map<string, Promise<boolean>>();
  for (const step of steps) {
    const needed = Promise.all((step.after ?? []).map((name) => results.get(name)));
    results.set(
      step.name,
      needed.then((earlier) => earlier.every(Boolean) && passes(step)),
    );
  }
  const outcomes = await Promise.all(results.values());
  const unpassed = steps.filter((_, index) => !outcomes[index]).map(({ name }) => name);
  announce(unpassed.length > 0 ? `Failed, or could not run: ${unpassed.join(", ")}` : "Every step passed");
  if (unpassed.length > 0) process.exitCode = 1;
}
