import { resolve } from "node:path";
import { ensureChromium } from "./chromium.ts";
import { type Environment, root, runPackage } from "./shell.ts";
import { ensureSpirvCross } from "./spirv-cross.ts";
import { compilerTools, referenceTools } from "./toolchain.ts";

/** Tells tests, benchmarks and screenshots where the tools and the corpus are. */
export function testEnvironment(): Environment {
  const corpus = process.env.SPIRV_CORPUS;
  if (corpus) ensureSpirvCross();
  return {
    SPIRV_CHROMIUM: ensureChromium(),
    SPIRV_REFERENCE: referenceTools(),
    SPIRV_TOOLCHAIN: compilerTools().prefix,
    SPIRV_CORPUS: corpus ? resolve(root, corpus) : "",
  };
}

export function runJest(args: string[]): void {
  runPackage("jest", args, {
    ...testEnvironment(),
    NODE_OPTIONS: "--experimental-vm-modules --disable-warning=ExperimentalWarning",
  });
}
