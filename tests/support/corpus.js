import { readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * The corpus's modules, each with its line of facts.jsonl, a `path` and `bytes()`.
 * SPIRV_CORPUS_FILTER, a regular expression, narrows them by file name.
 */
export function corpus() {
  const folder = process.env.SPIRV_CORPUS;
  const filter = new RegExp(process.env.SPIRV_CORPUS_FILTER ?? "");
  return readFileSync(join(folder, "facts.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ file }) => filter.test(file))
    .map((facts) => {
      const path = join(folder, facts.file);
      return { ...facts, path, bytes: () => readFileSync(path) };
    });
}
