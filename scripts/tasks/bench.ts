// npm run bench -- [--only=PART,...] [FILE...]
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { buildWasm } from "../cmake.ts";
import { testEnvironment } from "../jest.ts";
import { buildLibrary } from "../package.ts";
import { buildPage } from "../page.ts";
import { root } from "../shell.ts";

buildWasm();
await buildLibrary();
buildPage();
// npm runs scripts in the project's root, and says where it was called from.
const args = process.argv
  .slice(2)
  .map((arg) => (arg.startsWith("--") ? arg : resolve(process.env.INIT_CWD ?? "", arg)));
const { status } = spawnSync(process.execPath, ["--expose-gc", `${root}tests/bench/main.js`, ...args], {
  env: { ...process.env, ...testEnvironment() },
  stdio: "inherit",
});
process.exitCode = status ?? 1;
