// What the working tree has changed, and the tests that lie nearest to it.
import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { filesIn, root } from "./shell.ts";

/** Deleted files included. */
export function changedFiles(since: string): string[] {
  const git = (...args: string[]) => execFileSync("git", args, { cwd: root, encoding: "utf8" }).split("\0");
  const files = [
    ...git("diff", "--name-only", "-z", since),
    ...git("ls-files", "--others", "--exclude-standard", "-z"),
  ];
  return files.filter(Boolean);
}

/** The first row that matches a source file says where its tests are, and which to run if none shares its name. */
const areas: [source: RegExp, folders: string[], otherwise: RegExp][] = [
  [/^core\/wgsl\//, ["wgsl"], /reasons|operations/],
  [/^core\/transform\//, ["transform"], /pipeline/],
  [/^core\/validate\//, ["validate"], /rules/],
  [/^core\/(grammar|module|text)\//, ["api"], /assembler|module/],
  [/^bindings\/api\/input\//, ["api"], /forms|pastes/],
  [/^bindings\/cli\//, ["cli"], /commands|output/],
  [/^(core|bindings)\//, ["api", "run", "diff"], /module|mutation/],
  [/^web\//, ["browser", "graph"], /opening/],
  [/\.md$/, ["package"], /docs/],
];

/** Without a plural's ending, so that `views/blocks` finds `block-order.test.js`. */
const wordsOf = (path: string) => path.split(/[^a-z]+/).map((word) => word.replace(/s$/, ""));

export function nearestTests(changed: string[]): string[] {
  const tests = filesIn(["tests"], /\.test\.js$/);
  const nearest = changed.flatMap((file) => {
    const row = areas.find(([source]) => source.test(file));
    if (!row) return [];
    const [, folders, otherwise] = row;
    const inArea = tests.filter((test) => folders.includes(test.split("/")[1] ?? ""));
    const words = wordsOf(file.replace(/^\w+\/|\.\w+$/g, ""));
    const named = inArea.filter((test) => wordsOf(basename(test, ".test.js")).some((word) => words.includes(word)));
    return [
      ...(named.length > 0 ? named : inArea.filter((test) => otherwise.test(test))),
      "tests/package/includes.test.js",
    ];
  });
  return [...new Set(nearest)];
}
