import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { fixturePath } from "../support/fixtures.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => `${entry.parentPath}/${entry.name}`);

test.each(["bytes", "text"])("the %s target passes its findings and every fixture under the sanitizers", (kind) => {
  const inputs = [...filesIn(path("findings")), ...filesIn(fixturePath(""))];
  const { status, stderr } = spawnSync(path(`../../build/native/fuzz_${kind}`), inputs, { encoding: "utf8" });
  expect(status === 0 ? "" : stderr).toBe("");
  expect(stderr.match(/^Executed /gm)).toHaveLength(inputs.length);
});
