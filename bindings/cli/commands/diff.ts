import type { Command } from "commander";
import type { Change, Diff, Module } from "spirv-inspector";
import {
  findingDetail,
  findingTitle,
  markDifferences,
  namedFinding,
  SharedNames,
  type Side,
  type Token,
} from "../../comparison.ts";
import { displayName, exitStatus, Failure, wrongCall } from "../failure.ts";
import { withModule } from "../files.ts";
import { type Hunk, hunksOf } from "../hunks.ts";
import { print, write } from "../output.ts";
import { counted, inert, jsonText, paint, table } from "../terminal.ts";

type Modules = Record<Side, Module>;

const textOf = (tokens: Token[]) => inert(tokens.map(({ text }) => text).join(""));

const longestContext = 200;
const shortened = (text: string) => (text.length > longestContext ? `${text.slice(0, longestContext)} ...` : text);

/** The operands that differ are in reverse video or, where there is no colour, over a line of carets. */
function signedLine(side: Side, tokens: Token[]): string[] {
  const [sign, colour] = side === "before" ? (["-", "red"] as const) : (["+", "green"] as const);
  const plain = `${sign}${textOf(tokens)}`;
  const marked = tokens.map(({ text, differs }) => (differs ? paint("inverse", inert(text)) : inert(text)));
  const painted = paint(colour, `${sign}${marked.join("")}`);
  if (painted !== plain || !tokens.some(({ differs }) => differs)) return [painted];
  const carets = tokens.map(({ text, differs }) => (differs ? "^" : " ").repeat([...inert(text)].length));
  return [plain, `?${carets.join("").trimEnd()}`];
}

async function rowLines(modules: Modules, names: SharedNames, row: Change): Promise<string[]> {
  const on = (side: Side) => {
    const [line] = modules[side].listing({ start: row[side], count: 1 });
    return names.line(side, line?.tokens ?? [], row.kind === "changed");
  };
  switch (row.kind) {
    case "same":
      return [` ${shortened(textOf(await on("after")))}`];
    case "removed":
      return signedLine("before", await on("before"));
    case "added":
      return signedLine("after", await on("after"));
    case "moved": {
      const company = row.count > 1 ? ` with the next ${row.count - 1}` : "";
      return [
        paint("magenta", `>${textOf(await on("after"))}  ; moved here${company}, from instruction ${row.before}`),
      ];
    }
    case "changed": {
      const { before, after } = markDifferences(await on("before"), await on("after"));
      return [...signedLine("before", before), ...signedLine("after", after)];
    }
  }
}

async function heading(names: SharedNames, { holder, start, rows }: Hunk): Promise<string> {
  const range = (side: Side) => {
    const present = rows.filter((row) => row[side] !== undefined);
    return `${start[side]},${present.reduce((sum, { count }) => sum + count, 0)}`;
  };
  const place = holder ? `function %${await names.name(holder.side, holder.id)}` : "declarations";
  return `${paint("cyan", `@@ -${range("before")} +${range("after")} @@`)} ${paint("bold", place)}`;
}

async function printDiff(files: Record<Side, string>, modules: Modules, diff: Diff): Promise<void> {
  const names = new SharedNames(modules, diff.ids);
  const findings = await Promise.all(diff.summary.map((finding) => namedFinding(names, finding)));
  const counts = (["changed", "added", "removed", "moved"] as const)
    .map((kind) => ({ kind, count: diff.changes.filter((change) => change.kind === kind).length }))
    .filter(({ count }) => count > 0)
    .map(({ kind, count }) => (kind === "moved" ? counted(count, "move") : `${counted(count, "instruction")} ${kind}`));
  print([
    paint("bold", counts.length > 0 ? `${counts.join(", ")}.` : "No instruction changed."),
    ...table(
      findings.map((finding) => [
        findingTitle(finding),
        inert([finding.subject, findingDetail(finding)].filter(Boolean).join(": ")),
      ]),
    ),
  ]);
  const functions = { before: modules.before.functions(), after: modules.after.functions() };
  const hunks = hunksOf(diff.runs, functions, (id) => names.partner("before", id));
  if (hunks.length > 0)
    print(["", `--- ${inert(displayName(files.before))}`, `+++ ${inert(displayName(files.after))}`]);
  for (const hunk of hunks) {
    const lines = [await heading(names, hunk)];
    for (const row of hunk.rows) lines.push(...(await rowLines(modules, names, row)));
    print(lines);
  }
}

async function compareFiles(oldFile: string, newFile: string, { ignoreDebug = false, json = false }): Promise<void> {
  if (oldFile === "-" && newFile === "-") throw wrongCall("Only one of the two modules can come from standard input.");
  const report = async (modules: Modules) => {
    const diff = modules.before.diff(modules.after, { ignoreDebug, validation: {} });
    if (!diff.same) process.exitCode = exitStatus.failed;
    if (json) write(jsonText(diff));
    else if (diff.same) print([`No changes${ignoreDebug ? ", debug information aside" : ""}.`]);
    else await printDiff({ before: oldFile, after: newFile }, modules, diff);
  };
  try {
    await withModule(oldFile, (before) => withModule(newFile, (after) => report({ before, after })));
  } catch (error) {
    // As with diff and cmp, 1 only ever means that the two differ.
    throw error instanceof Failure ? new Failure(error.place, error.message, exitStatus.wrongCall) : error;
  }
}

export function addDiff(program: Command): void {
  program
    .command("diff")
    .description("show what turns one module into another, whatever their numbering, and exit 1 if they differ")
    .argument("<old>")
    .argument("<new>")
    .option("--ignore-debug", "leave out names, lines, source text and debug information")
    .option("--json", "print JSON")
    .action(compareFiles);
}
