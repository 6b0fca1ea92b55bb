import { buildNative, buildWasm } from "../cmake.ts";
import { runJest } from "../jest.ts";
import { checkFormatAndTypes, clangTidy } from "../lint.ts";
import { buildDeclarations, buildLibrary } from "../package.ts";
import { buildPage } from "../page.ts";
import { root, run } from "../shell.ts";

buildWasm();
await buildLibrary();
buildDeclarations();
buildPage();
checkFormatAndTypes();
buildNative([]);
run(`${root}build/native/core_tests`, ["--gtest_brief=1"]);
runJest([]);
clangTidy();
