// The pinned conda-forge environments. They live in the user's cache, so that every checkout shares them.
import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { announce, type Environment, fail, isOnPath, root, run } from "./shell.ts";

export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "spirv-inspector");

const emscriptenVersion = "4.0.9";

const compilerPackages = [
  `emscripten=${emscriptenVersion}`,
  "python=3.12",
  "nodejs=22",
  "spirv-headers=1.4.350",
  "cmake=4",
  "ninja=1",
  "ccache=4",
  "clang-tools=21",
  "compiler-rt=21",
  "gtest=1.18",
];

// Kept apart from the compiler: the product never needs them, and this spirv-tools rules out our spirv-headers.
const referencePackages = [
  "spirv-tools=2026.4",
  "glslang=16.6",
  "mesa-lavapipe=26.2",
  "libvulkan-loader=1.4",
  "libvulkan-headers=1.4",
];

// Emscripten's package brings Binaryen 117, which cannot link at -O3, and rules out any other.
const optimiserPackages = ["binaryen=121"];

// From version 22, clang-tidy leaves system headers unexamined, which makes it four times as fast.
const lintPackages = ["clang-tools=22"];

function condaClient(): string {
  const candidates = ["micromamba", "mamba", "conda", process.env.MAMBA_EXE, process.env.CONDA_EXE];
  return (
    candidates.find((client) => client && isOnPath(client)) ??
    fail(
      "spirv-inspector installs its compiler with a conda client, and found none on PATH.\n" +
        "Install micromamba, mamba or conda, then run this command again.",
    )
  );
}

function install(name: string, packages: string[]): string {
  const digest = createHash("sha256").update(packages.join()).digest("hex").slice(0, 8);
  const prefix = join(cache, `${name}-${digest}`);
  const finished = join(prefix, ".installed");
  if (!existsSync(finished)) {
    const client = condaClient();
    announce(`Installing the ${name} tools into ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    run(client, ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
    writeFileSync(finished, "");
  }
  return prefix;
}

/** Emscripten, native Clang and SPIRV-Headers, with the environment in which they run. */
export function compilerTools(): { prefix: string; emscripten: string; environment: Environment } {
  const prefix = install("compiler", compilerPackages);
  const environment = {
    PATH: [join(prefix, "bin"), join(root, "node_modules/.bin"), process.env.PATH].join(delimiter),
    EM_BINARYEN_ROOT: install("optimiser", optimiserPackages),
    CCACHE_DIR: join(cache, "ccache"),
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: "1",
    CCACHE_COMPILERTYPE: "clang",
    CCACHE_PCH_EXTSUM: "1",
    CCACHE_SLOPPINESS: "pch_defines,time_macros,include_file_mtime,include_file_ctime",
  };
  return { prefix, emscripten: join(prefix, `lib/emscripten-${emscriptenVersion}`), environment };
}

/** The prefix that holds SPIRV-Tools, glslang and a Vulkan device on the CPU, which tests compare against. */
export function referenceTools(): string {
  return install("reference", referencePackages);
}

/** The prefix that holds clang-format and clang-tidy. */
export function lintTools(): string {
  return install("lint", lintPackages);
}
