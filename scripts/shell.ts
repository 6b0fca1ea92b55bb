import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export type Environment = Record<string, string | undefined>;

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Runs a program in the project's root, and stops the task if it fails. */
export function run(program: string, args: string[], environment: Environment = {}): void {
  const env = { ...process.env, ...environment };
  // Progress goes to standard error, so that `npm pack --json` and the benchmark own standard output.
  const { status, error } = spawnSync(program, args, { cwd: root, env, stdio: ["ignore", 2, 2] });
  if (status !== 0) fail(`${program} failed: ${error?.message ?? `exit status ${status}`}`);
}

export function runPackage(name: string, args: string[], environment: Environment = {}): void {
  run(`${root}node_modules/.bin/${name}`, args, environment);
}

export function isOnPath(program: string): boolean {
  return spawnSync(program, ["--version"], { stdio: "ignore" }).status === 0;
}
