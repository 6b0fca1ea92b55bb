// npm run bench -- [--only=PART,...] [FILE...]
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { buildNative } from "../cmake.ts";
import { testEnvironment } from "../jest.ts";
import { buildLibrary } from "../package.ts";
import { buildPage } from "../page.ts";
import { callersFolder, root } from "../shell.ts";
import { buildWasm } from "../wasm.ts";

buildNative(["vulkan_runner"]);
buildWasm();
await buildLibrary();
buildPage();
const args = process.argv.slice(2).map((arg) => (arg.startsWith("--") ? arg : resolve(callersFolder, arg)));
const { status } = spawnSync(process.execPath, ["--expose-gc", `${root}tests/bench/main.js`, ...args], {
  env: { ...process.env, ...testEnvironment() },
  stdio: "inherit",
});
process.exitCode = status ?? 1;
