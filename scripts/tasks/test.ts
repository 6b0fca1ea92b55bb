// npm test: builds everything, and runs every linter and test.
import { testEnvironment } from "../jest.ts";
import { root } from "../shell.ts";
import { runSteps, task } from "../steps.ts";
import { lintTools } from "../toolchain.ts";

// Installs the tools now, or the steps would race to.
testEnvironment();
lintTools();

await runSteps([
  { name: "build", command: task("build") },
  { name: "native", command: task("native"), isBackground: true },
  { name: "core tests", command: [`${root}build/native/core_tests`, "--gtest_brief=1"], after: ["native"] },
  { name: "jest", command: task("jest"), after: ["build", "native"] },
  { name: "lint", command: task("lint"), after: ["build"], isBackground: true },
]);
