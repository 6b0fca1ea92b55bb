import { cppFiles } from "../lint.ts";
import { run, runPackage } from "../shell.ts";
import { compilerTools } from "../toolchain.ts";

run("clang-format", ["-i", ...cppFiles("core", "bindings", "tests")], compilerTools().environment);
runPackage("biome", ["check", "--write", "--error-on-warnings"]);
