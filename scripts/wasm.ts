// Builds build/wasm/spirv-inspector.{js,wasm,d.ts}. An optimised build spends minutes in the linker, where ccache cannot
// help, so its result is kept in the user's cache under a digest of all that went into it.
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { buildFolder } from "./cmake.ts";
import { announce, filesIn, root } from "./shell.ts";
import { cache } from "./toolchain.ts";

const shelf = join(cache, "wasm");
const buildsKept = 10;

function optimisedBuild(): string {
  const recipes = [
    "CMakeLists.txt",
    "bindings/CMakeLists.txt",
    "scripts/batches.ts",
    "scripts/cmake.ts",
    "scripts/toolchain.ts",
  ];
  const hash = createHash("sha256");
  for (const file of [...recipes, ...filesIn(["core", "bindings/embind"], /\.\w+$/)]) {
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return join(shelf, hash.digest("hex").slice(0, 16));
}

function copyResults(from: string, to: string): void {
  for (const name of ["spirv-inspector.js", "spirv-inspector.wasm", "spirv-inspector.d.ts"]) {
    cpSync(join(from, name), join(to, name));
  }
}

function shelve(folder: string, build: string): void {
  mkdirSync(shelf, { recursive: true });
  const newestFirst = readdirSync(shelf)
    .map((name) => join(shelf, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of [build, ...newestFirst.slice(buildsKept - 1)]) rmSync(old, { recursive: true, force: true });
  const partial = mkdtempSync(`${build}-`);
  copyResults(folder, partial);
  renameSync(partial, build);
}

function compile(name: "quick" | "optimised"): string {
  announce(`Compiling the core to WebAssembly (${name})`);
  buildFolder(`build/${name}`, ["emcmake"], { SPIRV_QUICK: name === "quick" ? "ON" : "OFF" });
  return join(root, "build", name);
}

/** With `mayBeQuick`, trades the code's speed for the build's, unless an optimised build is at hand. */
export function buildWasm(mayBeQuick = Boolean(process.env.SPIRV_QUICK)): void {
  const build = optimisedBuild();
  const folder = existsSync(build) ? build : compile(mayBeQuick ? "quick" : "optimised");
  // A file that was saved during the build may be in it or not.
  if (folder !== build && !mayBeQuick && optimisedBuild() === build) shelve(folder, build);
  copyResults(folder, join(root, "build/wasm"));
}
