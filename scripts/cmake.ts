import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./shell.ts";
import { compilerTools, referenceTools } from "./toolchain.ts";

function build(folder: string, launcher: string[], definitions: Record<string, string>, targets: string[]): void {
  const { prefix, environment } = compilerTools();
  const settings = { SPIRV_TOOLCHAIN: prefix, CMAKE_CXX_COMPILER_LAUNCHER: "ccache", ...definitions };
  const [program = "", ...args] = [...launcher, "cmake", "-S", ".", "-B", folder, "-G", "Ninja", "--log-level=WARNING"];
  const defines = Object.entries(settings).map(([name, value]) => `-D${name}=${value}`);
  // A build folder remembers its compiler, so one made by another toolchain starts afresh.
  const stamp = join(root, folder, `toolchain-${prefix.slice(-8)}`);
  run(program, [...args, ...defines, ...(existsSync(stamp) ? [] : ["--fresh"])], environment);
  run("cmake", ["-E", "touch", stamp], environment);
  run("cmake", ["--build", folder, ...targets.flatMap((target) => ["--target", target])], environment);
}

/** Builds build/wasm/spirv-inspector.{js,wasm,d.ts}. SPIRV_QUICK=1 trades the code's speed for the build's. */
export function buildWasm(): void {
  build("build/wasm", ["emcmake"], { SPIRV_QUICK: process.env.SPIRV_QUICK ? "ON" : "OFF" }, []);
}

/** Builds targets of build/native: the core under ASan and UBSan, with its tests and fuzzers. */
export function buildNative(targets: string[]): void {
  build("build/native", [], { CMAKE_CXX_COMPILER: "clang++", SPIRV_REFERENCE: referenceTools() }, targets);
}
