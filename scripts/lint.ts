import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root, run, runPackage } from "./shell.ts";
import { compilerTools } from "./toolchain.ts";

export function cppFiles(...folders: string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => /\.(cpp|h)$/.test(file))
      .map((file) => join(folder, file)),
  );
}

export function checkFormatAndTypes(): void {
  run("clang-format", ["--dry-run", "--Werror", ...cppFiles("core", "bindings", "tests")], compilerTools().environment);
  runPackage("biome", ["ci", "--error-on-warnings"]);
  runPackage("tsc", []);
}

/** Needs both build folders. `patterns` are regular expressions that choose files; none means all. */
export function clangTidy(patterns: string[] = []): void {
  const { emscripten, environment } = compilerTools();
  const chosen = (files: string[]) =>
    files.filter((file) => file.endsWith(".cpp") && (!patterns.length || patterns.some((part) => file.match(part))));
  const tidy = (folder: string, files: string[], args: string[]) => {
    if (files.length) run("run-clang-tidy", ["-quiet", "-p", folder, ...args, ...files], environment);
  };
  tidy("build/native", chosen(cppFiles("core", "tests")), []);
  // clang-tidy does not run the em++ wrapper, so it has to be told what the wrapper would add.
  const sysroot = join(emscripten, "cache/sysroot");
  const wrapperFlags = [
    "--no-default-config",
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
  ];
  tidy(
    "build/wasm",
    chosen(cppFiles("bindings")),
    wrapperFlags.map((flag) => `-extra-arg=${flag}`),
  );
}
