import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { measureDiff } from "./diff.js";
import { measureGrowth, writeShape } from "./growth.js";
import { compareWithNaga } from "./naga.js";
import { compareWithNative } from "./native.js";
import { measureOptimize } from "./optimize.js";
import { measurePage } from "./page.js";
import { measureRuns } from "./run.js";
import { startSpawner } from "./spawner.js";

const parts = {
  native: compareWithNative,
  wgsl: compareWithNaga,
  diff: measureDiff,
  optimize: measureOptimize,
  page: measurePage,
  growth: measureGrowth,
  run: measureRuns,
};

const { values, positionals: givenFiles } = parseArgs({
  options: { only: { type: "string" } },
  allowPositionals: true,
});
const chosen = values.only?.split(",") ?? Object.keys(parts);
if (!chosen.every((name) => name in parts)) {
  console.error(`--only takes some of: ${Object.keys(parts).join(",")}`);
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "spirv-inspector-"));
const spawner = startSpawner();
try {
  const generate = async () => [await writeShape(scratch, "functions", 2e6), await writeShape(scratch, "blocks", 2e6)];
  const files = givenFiles.length > 0 ? givenFiles : await generate();
  console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}\n`);
  for (const name of chosen) await parts[name]({ files, givenFiles, scratch, spawner });
} finally {
  spawner.stop();
  rmSync(scratch, { recursive: true });
}
