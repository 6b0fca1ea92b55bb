// Runs scripts/tasks/<name>.ts. Plain JavaScript, because it has to work before anything is installed.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const root = new URL("..", import.meta.url);

/** @param {string} path */
const modified = (path) => statSync(new URL(path, root), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  execSync("npm ci --include=dev --ignore-scripts", { cwd: root, stdio: ["ignore", 2, 2] });
}

const { register } = await import("tsx/esm/api");
register();
const [task] = process.argv.splice(2, 1);
await import(`./tasks/${task}.ts`);
