// Runs other programs. Their output goes to standard error, so that `npm pack --json` and the benchmark own standard output.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** npm runs scripts in the project's root, and says where it was called from. */
export const callersFolder = process.env.INIT_CWD ?? process.cwd();

export type Environment = Record<string, string | undefined>;

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Runs a program in the project's root, and stops the task if it fails. */
export function run(program: string, args: string[], environment: Environment = {}): void {
  const env = { ...process.env, ...environment };
  const { status, error } = spawnSync(program, args, { cwd: root, env, stdio: ["ignore", 2, 2] });
  if (status !== 0) fail(`${program} failed: ${error?.message ?? `exit status ${status}`}`);
}

export function runPackage(name: string, args: string[], environment: Environment = {}): void {
  run(`${root}node_modules/.bin/${name}`, args, environment);
}

/** Runs a program beside others, and gives all that it printed if it fails. */
export async function complaintOf(program: string, args: string[]): Promise<string | undefined> {
  const child = spawn(program, args, { cwd: root, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const [status] = await once(child, "close");
  return status === 0 ? undefined : output;
}

export function isOnPath(program: string, harmlessFlag = "--version"): boolean {
  return spawnSync(program, [harmlessFlag], { stdio: "ignore" }).status === 0;
}

/** The files under some folders whose names match, relative to the project's root and in order. */
export function filesIn(folders: string[], pattern: RegExp): string[] {
  return folders
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)),
    )
    .filter((file) => pattern.test(file))
    .sort();
}

/** Says what the script is doing now, and how long it has run. */
export function announce(activity: string): void {
  const seconds = Math.round(process.uptime());
  console.error(`[${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}] ${activity}`);
}
