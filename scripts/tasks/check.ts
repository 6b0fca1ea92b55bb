// npm run check -- [COMMIT]: builds, lints and tests what has changed since the last commit, or since the one given.
import { existsSync } from "node:fs";
import { changedFiles, nearestTests } from "../changes.ts";
import { buildNative } from "../cmake.ts";
import { runJest } from "../jest.ts";
import { checkFormat, checkTypes, clangTidy, cppFiles } from "../lint.ts";
import { buildLibrary } from "../package.ts";
import { buildPage } from "../page.ts";
import { announce, root, run } from "../shell.ts";
import { buildWasm } from "../wasm.ts";

const changed = changedFiles(process.argv[2] ?? "HEAD");
const touches = (pattern: RegExp, files = changed) => files.some((file) => pattern.test(file));
// A header is linted through the source file of its name.
const stem = (file: string) => file.replace(/\.(cpp|h)$/, "");
const cpp = cppFiles().filter((file) => changed.some((other) => stem(other) === stem(file)));
const testCode = changed.filter((file) => /^tests\/.*\.js$/.test(file) && existsSync(root + file));
const tests = [...nearestTests(changed), ...testCode];

checkFormat(cpp);
buildWasm(true);
await buildLibrary();
if (touches(/\.tsx?$|^bindings\/embind\/|^tsconfig/)) checkTypes();
if (touches(/^tests\/(browser|cli\/server|package\/(?!includes))/, tests)) buildPage();
await clangTidy(cpp);
if (touches(/^tests\/core\//)) {
  buildNative(["core_tests"]);
  run(`${root}build/native/core_tests`, ["--gtest_brief=1"]);
}
if (touches(/^tests\/(wgsl|transform|generator|vulkan|run)\//, tests)) buildNative(["vulkan_runner"]);
if (tests.length > 0) runJest(["--passWithNoTests", "--findRelatedTests", ...tests]);
announce(`What lies nearest to the change passed (files changed: ${changed.length}). npm test checks everything.`);
