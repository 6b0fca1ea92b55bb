// npm start -- [FILE...] [--port N]
import { spawnSync } from "node:child_process";
import { buildLibrary } from "../package.ts";
import { buildPage } from "../page.ts";
import { callersFolder, root } from "../shell.ts";
import { buildWasm } from "../wasm.ts";

buildWasm(true);
await buildLibrary();
buildPage();
// In this process, tsx would resolve the command's import of the package to its source.
const { status } = spawnSync(process.execPath, [`${root}dist/cli.js`, ...process.argv.slice(2)], {
  cwd: callersFolder,
  stdio: "inherit",
});
process.exitCode = status ?? 1;
