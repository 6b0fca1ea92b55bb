// What a shell does to the command's output: closed pipes, appending, and a disk that fills.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixtureBytes, fixtureText } from "../support/fixtures.js";
import { useScratchFolder } from "../support/scratch.js";
import { command, run } from "./run.js";

const module = fixtureBytes("cases/forms/module.spv");
const listing = run(["dis", "-"], module).text;
const undefinedIds = Array.from({ length: 5000 }, (_, index) => `OpName %missing${index} "m"\n`).join("");

const folder = useScratchFolder();
beforeEach(() => {
  writeFileSync(join(folder(), "m.spv"), module);
  writeFileSync(join(folder(), "broken"), undefinedIds);
  writeFileSync(join(folder(), "noisy"), "OpCapability Shader\n".concat(undefinedIds));
  writeFileSync(join(folder(), "log"), "earlier\n");
});

const held = (name) => readFileSync(join(folder(), name), "utf8");

function shell(script) {
  const prelude = `set -o pipefail; tool() { "${process.execPath}" "${command}" "$@"; }`;
  return spawnSync("bash", ["-c", `${prelude}; ${script}`], { cwd: folder(), encoding: "utf8" });
}

/** Files may then hold 1,024 bytes, and a longer write is cut short as on a full disk. */
const onFullDisk = (script) => shell(`trap '' XFSZ; ulimit -f 1; ${script}`);

test.each([
  ["check broken noisy | head -n1", 1],
  ["check m.spv broken | true", 1],
  ["check broken noisy 2>&1 | head -n1", 1],
  ["dis broken | head -n1", 0],
])("%s exits %i", (line, status) => {
  expect(shell(`tool ${line}`)).toMatchObject({ status, stderr: "" });
});

test.each(["/dev/stdout >> log", "/dev/fd/1 >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"])(
  "-o %s appends",
  (target) => {
    expect(shell(`tool dis m.spv -o ${target}`).status).toBe(0);
    expect(held("log")).toBe(`earlier\n${listing}`);
  },
);

test("an explanation stays out of a module that is written to /dev/stdout", () => {
  const { status, stderr } = shell("tool opt m.spv --order-globals --explain -o /dev/stdout | cmp - m.spv");
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining("order-globals") });
});

test.each([
  "dis m.spv",
  "dis m.spv -o /dev/stdout",
  "deps --json m.spv",
  "blocks --json m.spv",
  "check broken",
  "--help",
])("%s fails when the disk fills", (line) => {
  const { status, stderr } = onFullDisk(`printf '%1000s' > out; tool ${line} >> out`);
  expect({ status, stderr }).toEqual({ status: 1, stderr: "<stdout>: error: file too large\n" });
});

test("a file that does not fit is not replaced by a part", () => {
  const before = readdirSync(folder());
  expect(onFullDisk("tool dis m.spv -o log")).toMatchObject({ status: 1, stderr: "log: error: file too large\n" });
  expect(held("log")).toBe("earlier\n");
  expect(readdirSync(folder())).toEqual(before);
});

test("what was skipped in a paste is said on standard error", () => {
  const { text, errors } = run(["dis", "-"], fixtureText("cases/pasted/prose-after-listing.txt"));
  expect(text).toContain("OpFunctionEnd");
  expect(errors).toContain('<stdin>:87: note: Skipped line 87, after the module: "Any ideas?"\n');
});

test("no part of the command writes to standard output by itself", () => {
  const sources = new URL("../../bindings/cli/", import.meta.url);
  const writers = readdirSync(sources, { recursive: true }).filter(
    (file) => file.endsWith(".ts") && /stdout\.write|console\.log/.test(readFileSync(new URL(file, sources), "utf8")),
  );
  expect(writers).toEqual([]);
});
