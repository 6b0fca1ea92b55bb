// Groups C++ sources that can be read as one. Most of the time that a small file takes goes into its headers and their
// templates, and a batch pays for those once.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./shell.ts";

/** Larger batches would save little more, and an edit recompiles the whole of its own. */
const largestBatch = 60_000;

interface Batch {
  files: string[];
  size: number;
  /** Sources share a batch only if they are in one folder and bring the same names into scope. */
  scope: string;
  /** What each private name stands for. */
  privateNames: Map<string, string>;
}

/**
 * The names in a source's unnamed namespaces, which stand for something of that file alone, and its type aliases.
 * clang-format starts each such declaration in the first column.
 */
function privateNamesIn(file: string, text: string): Map<string, string> {
  const bodies = text.match(/^namespace \{$[\s\S]*?^\} {2}\/\/ namespace$/gm) ?? [];
  const declaration =
    /^(?:(?:class|struct|enum(?: class)?|using|concept) (\w+)|[\w[].*?(\w+)(?:\[\w*\])*(?:\(| =|\{|;))/gm;
  const declarations = bodies.join("\n").replace(/^using (enum|namespace) .*|^using [\w:]+;/gm, "");
  const names = new Map([...declarations.matchAll(declaration)].map(([, type, other]) => [type ?? other ?? "", file]));
  for (const [, name = "", type = ""] of text.matchAll(/^using (\w+) = ([\w:]+::\w+);/gm)) names.set(name, type);
  return names;
}

/** No two sources of a batch mean different things by one name. */
export function batchesOf(files: string[]): string[][] {
  const batches: Batch[] = [];
  for (const file of files.toSorted()) {
    const text = readFileSync(join(root, file), "utf8");
    const scope = [dirname(file), ...(text.match(/^using (enum|namespace) .*/gm) ?? []).sort()].join();
    const names = [...privateNamesIn(file, text)];
    const fits = (batch: Batch) =>
      batch.scope === scope &&
      batch.size + text.length <= largestBatch &&
      names.every(([name, meaning]) => (batch.privateNames.get(name) ?? meaning) === meaning);
    const batch: Batch = batches.find(fits) ?? { files: [], size: 0, scope, privateNames: new Map() };
    if (batch.files.length === 0) batches.push(batch);
    batch.files.push(file);
    batch.size += text.length;
    for (const [name, meaning] of names) batch.privateNames.set(name, meaning);
  }
  return batches.map((batch) => batch.files);
}
