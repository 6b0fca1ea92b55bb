import { clangFormat, cppFiles } from "../lint.ts";
import { runPackage } from "../shell.ts";

clangFormat(["-i"], cppFiles());
runPackage("biome", ["check", "--write", "--error-on-warnings"]);
