// npm run fuzz -- TARGET [SECONDS]: fuzzes the native core, or with 0 seconds only runs the seeds. What fails is saved
// to tests/fuzz/findings.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { buildNative } from "../cmake.ts";
import { fail, filesIn, root, run } from "../shell.ts";
import { referenceTools } from "../toolchain.ts";

const [kind = "", seconds = "900"] = process.argv.slice(2);
if (kind !== "bytes" && kind !== "text") fail("Usage: npm run fuzz -- bytes|text [SECONDS]");

buildNative([`fuzz_${kind}`]);

const corpus = join(root, "build/fuzz", kind);
mkdirSync(corpus, { recursive: true });
for (const file of filesIn(["tests/fixtures", "web"], /\.spvasm$/)) {
  const [text, seed] = [join(root, file), join(corpus, file.replaceAll("/", "-"))];
  if (kind === "text") copyFileSync(text, seed);
  // A fixture that is meant not to assemble gives no seed.
  else spawnSync(join(referenceTools(), "bin/spirv-as"), [text, "-o", seed]);
}
run(`${root}build/native/fuzz_${kind}`, [
  corpus,
  seconds === "0" ? "-runs=0" : `-max_total_time=${seconds}`,
  "-max_len=8192",
  "-timeout=10",
  `-artifact_prefix=tests/fuzz/findings/${kind}-`,
]);
