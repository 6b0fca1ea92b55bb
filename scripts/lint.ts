import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { batchesOf } from "./batches.ts";
import { announce, complaintOf, fail, filesIn, root, run, runPackage } from "./shell.ts";
import { compilerTools, lintTools, referenceTools } from "./toolchain.ts";

export const cppFiles = () => filesIn(["core", "bindings", "tests"], /\.(cpp|h)$/);

export function clangFormat(args: string[], files: string[]): void {
  if (files.length > 0) run(join(lintTools(), "bin/clang-format"), [...args, ...files]);
}

export function checkFormat(files = cppFiles()): void {
  announce("Checking the format, and linting with Biome");
  clangFormat(["--dry-run", "--Werror"], files);
  runPackage("biome", ["ci", "--error-on-warnings"]);
}

/** Needs build/wasm. */
export function checkTypes(): void {
  announce("Checking types");
  runPackage("tsc", []);
}

const generated = "build/lint";

/** The builds' own commands are of no use: they name headers that another version of Clang precompiled. */
function compilerFlags(file: string): string[] {
  const { prefix, emscripten } = compilerTools();
  const flags = ["-std=gnu++23", "-Icore", `-I${generated}`, `-resource-dir=${prefix}/lib/clang/21`];
  if (file.startsWith("tests")) {
    const libraries = [prefix, referenceTools()].map((tools) => `-isystem${tools}/include`);
    const system = process.platform === "linux" ? [`--gcc-toolchain=${prefix}`] : [];
    return [...flags, ...libraries, ...system, "-Itests/core", '-DFIXTURES=""'];
  }
  const sysroot = join(emscripten, "cache/sysroot");
  const target = ["--no-default-config", "--target=wasm32-unknown-emscripten", "-msimd128", "-fno-exceptions"];
  return [...flags, ...target, `--sysroot=${sysroot}`, `-isystem${sysroot}/include/compat`];
}

/** One source with the text of them all, since some checks look at no included file. */
function joined(files: string[]): string {
  const texts = files.map((file) => readFileSync(join(root, file), "utf8"));
  const include = /^#include .*\n/gm;
  // An include that one file repeats stays repeated, for the check that looks for that.
  const includes: string[] = [];
  for (const text of texts) includes.push(...(text.match(include) ?? []).filter((line) => !includes.includes(line)));
  const path = join(generated, (files[0] ?? "").replaceAll("/", "-"));
  writeFileSync(join(root, path), [...includes, ...texts.map((text) => text.replace(include, ""))].join(""));
  return path;
}

/** Needs Emscripten to have run once, which unpacks its headers. */
export async function clangTidy(files: string[]): Promise<void> {
  const sources = files.filter((file) => file.endsWith(".cpp"));
  if (sources.length === 0) return;
  announce(`Linting with clang-tidy: ${sources.length} of the C++ sources`);
  const { prefix } = compilerTools();
  runPackage("tsx", ["core/grammar/generate/main.ts", `${prefix}/include/spirv`, `${generated}/grammar`]);
  const program = join(lintTools(), "bin/clang-tidy");
  const waiting = batchesOf(sources);
  let failures = 0;
  const work = async () => {
    for (let batch = waiting.pop(); batch; batch = waiting.pop()) {
      const [first = ""] = batch;
      const source = batch.length > 1 ? joined(batch) : first;
      const complaint = await complaintOf(program, [
        "--quiet",
        source,
        "--",
        ...compilerFlags(first),
        `-iquote${dirname(first)}`,
      ]);
      if (complaint === undefined) continue;
      if (batch.length > 1) {
        // Only a file by itself gives the true place of a fault.
        waiting.push(...batch.map((file) => [file]));
        continue;
      }
      console.error(complaint);
      failures++;
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures > 0) fail(`clang-tidy found fault with ${failures} of the files.`);
}
