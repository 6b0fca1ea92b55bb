// Runs scripts/tasks/<name>.ts. Plain JavaScript, because it has to work before anything is installed.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  const url = new URL(lockFile, root);
  return existsSync(url) ? JSON.parse(readFileSync(url, "utf8")).packages : {};
}

const installed = packagesIn("node_modules/.package-lock.json");
const wanted = Object.entries(packagesIn("package-lock.json")).filter(([path, { optional }]) => path && !optional);
if (wanted.some(([path, { version }]) => installed[path]?.version !== version)) {
  console.error("Installing the npm packages");
  execSync("npm ci --include=dev --ignore-scripts --loglevel=error", { cwd: root, stdio: ["ignore", 2, 2] });
}

const { register } = await import("tsx/esm/api");
register();
const [task] = process.argv.splice(2, 1);
await import(`./tasks/${task}.ts`);
