import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { batchesOf } from "./batches.ts";
import { announce, filesIn, root, run } from "./shell.ts";
import { compilerTools, referenceTools } from "./toolchain.ts";

/** Writes the calls of `batch` that CMakeLists.txt includes. */
function writeBatches(folder: string): void {
  const batches = batchesOf(filesIn(["core", "bindings/embind"], /\.cpp$/)).filter((files) => files.length > 1);
  mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(root, folder, "batches.cmake"), batches.map((files) => `batch(${files.join(" ")})\n`).join(""));
}

/** Configures a folder and builds its targets, or all of them. `launcher` is what starts CMake, if anything does. */
export function buildFolder(
  folder: string,
  launcher: string[],
  definitions: Record<string, string>,
  targets: string[] = [],
): void {
  const { prefix, environment } = compilerTools();
  const settings = { SPIRV_TOOLCHAIN: prefix, CMAKE_CXX_COMPILER_LAUNCHER: "ccache", ...definitions };
  const [program = "", ...args] = [...launcher, "cmake", "-S", ".", "-B", folder, "-G", "Ninja", "--log-level=WARNING"];
  const defines = Object.entries(settings).map(([name, value]) => `-D${name}=${value}`);
  // A build folder remembers its compiler, so one made by another toolchain starts afresh.
  const stamp = join(root, folder, `toolchain-${prefix.slice(-8)}`);
  writeBatches(folder);
  run(program, [...args, ...defines, ...(existsSync(stamp) ? [] : ["--fresh"])], environment);
  run("cmake", ["-E", "touch", stamp], environment);
  run("cmake", ["--build", folder, ...targets.flatMap((target) => ["--target", target])], environment);
}

/** Builds targets of build/native: the core under ASan and UBSan, with its tests and fuzzers. */
export function buildNative(targets: string[]): void {
  announce("Compiling natively");
  buildFolder("build/native", [], { CMAKE_CXX_COMPILER: "clang++", SPIRV_REFERENCE: referenceTools() }, targets);
}
