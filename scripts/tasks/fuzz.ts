// npm run fuzz -- bytes|text [SECONDS]: fuzzes the native core. What fails is saved to tests/fuzz/findings.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildNative, buildWasm } from "../cmake.ts";
import { buildLibrary } from "../package.ts";
import { fail, root, run } from "../shell.ts";

const [kind = "", seconds = "900"] = process.argv.slice(2);
if (kind !== "bytes" && kind !== "text") fail("Usage: npm run fuzz -- bytes|text [SECONDS]");

buildWasm();
await buildLibrary();
buildNative([`fuzz_${kind}`]);

const { load }: typeof import("spirv-inspector") = await import(pathToFileURL(`${root}dist/node.js`).href);
const corpus = join(root, "build/fuzz", kind);
mkdirSync(corpus, { recursive: true });
for (const folder of ["tests/fixtures", "web"]) {
  for (const file of readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })) {
    if (!file.endsWith(".spvasm")) continue;
    const text = readFileSync(join(root, folder, file));
    writeFileSync(join(corpus, basename(file)), kind === "text" ? text : (await load(text)).toBinary());
  }
}
run(`${root}build/native/fuzz_${kind}`, [
  corpus,
  `-max_total_time=${seconds}`,
  "-max_len=8192",
  "-timeout=10",
  `-artifact_prefix=tests/fuzz/findings/${kind}-`,
]);
