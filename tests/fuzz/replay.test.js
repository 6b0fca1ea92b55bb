import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { inputsToReplay } from "./inputs.js";

test.each(["bytes", "text"])("the %s target passes its findings and every fixture under the sanitizers", (kind) => {
  const inputs = inputsToReplay();
  const target = fileURLToPath(new URL(`../../build/native/fuzz_${kind}`, import.meta.url));
  const { status, stderr } = spawnSync(target, inputs, { encoding: "utf8" });
  expect(status === 0 ? "" : stderr).toBe("");
  expect(stderr.match(/^Executed /gm)).toHaveLength(inputs.length);
});
