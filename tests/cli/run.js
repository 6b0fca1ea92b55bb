import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const command = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Runs the command, and gives its `status`, its output as `bytes` and as `text`, and its `errors`. */
export function run(args, input) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [command, ...args], { input, maxBuffer: 1 << 28 });
  return { status, bytes: stdout, text: stdout.toString(), errors: stderr.toString() };
}
