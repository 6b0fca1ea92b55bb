import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { load } from "spirv-inspector";
import { edited, part, shader } from "../diff/shader.js";
import { useScratchFolder } from "../support/scratch.js";
import { command, run } from "./run.js";

const folder = useScratchFolder();

function diff(before, after, ...flags) {
  const files = [before, after].map((content, at) => {
    writeFileSync(join(folder(), `${at}.spv`), content);
    return join(folder(), `${at}.spv`);
  });
  const result = run(["diff", ...files, ...flags]);
  return { ...result, text: result.text.replaceAll(`${folder()}/`, "") };
}

const binary = async (text, passes = []) => (await load(text)).transform(passes).module.toBinary();

test("prints the summary, then hunks under their function with the changed operand marked", () => {
  expect(diff(shader, edited(["%value %scale", "%value %ten"]))).toMatchObject({
    status: 1,
    text: `1 instruction changed.
  function changed  %main: 1 change

--- 0.spv
+++ 1.spv
@@ -39,7 +39,7 @@ function %main
 OpBranch %merge
 %else = OpLabel
 %scale = OpLoad %uint %second
-%scaled = OpIMul %uint %value %scale
?                              ^^^^^^
+%scaled = OpIMul %uint %value %ten
?                              ^^^^
 OpStore %first %scaled
 OpBranch %merge
 %merge = OpLabel
`,
  });
});

test("exits 0 for another numbering of the same module", async () => {
  const shifted = await binary(shader.replace("%file =", "%500 =").replace("%file", "%500"));
  expect(diff(await binary(shader), shifted)).toMatchObject({ status: 0, text: "No changes.\n" });
});

test("both sides have the names of the one that has any", async () => {
  const bare = await binary(edited(["OpIMul", "OpISub"]), ["strip-debug"]);
  for (const { text } of [diff(shader, bare, "--ignore-debug"), diff(bare, shader, "--ignore-debug")]) {
    expect(text.match(/^[-+]%.*/gm).map((line) => line.replace(/^.|OpI\w+ /g, ""))).toEqual(
      Array(2).fill("%scaled = %uint %value %scale"),
    );
  }
});

test("an id that is gone never takes the name of one that is new", () => {
  const { text } = diff(
    edited(["OpReturn\n", "%extra = OpUndef %uint\n$&"]),
    edited(["OpReturnValue", "%extra = OpNot %uint %x\n$&"]),
  );
  expect(text).toContain("-%extra_old = OpUndef %uint\n");
  expect(text).toContain("+%extra = OpNot %uint %x\n");
});

test("a moved function is one line", () => {
  const twice = part("%twice = OpFunction");
  const { text } = diff(shader, edited([twice, ""], ["%main = OpFunction", `${twice}$&`]));
  expect(text.match(/^[-+>]%.*/gm)).toEqual([
    ">%twice = OpFunction %uint None %unary  ; moved here with the next 5, from instruction 48",
  ]);
});

test("a long string is shown where it differs, and cannot steer the terminal", () => {
  const withText = (middle) => edited(["scale.comp", `${"a".repeat(500)}${middle}${"b".repeat(500)}`]);
  const { text } = diff(withText("1"), withText("\u202e"));
  expect(text).toMatch(/^\+%file = OpString "…a{40}\\\w+b{40}…"$/m);
});

test("--json gives what the API does", async () => {
  const after = edited(["Binding 0", "Binding 1"]);
  const { status, text } = diff(shader, after, "--json");
  expect(status).toBe(1);
  expect(JSON.parse(text)).toEqual((await load(shader)).diff(await load(after), { validation: {} }));
});

test("a file that cannot be read is named, and exits 2", () => {
  expect(diff(shader, "")).toMatchObject({ status: 2, errors: expect.stringMatching(/1\.spv: error: .*empty/) });
});

test("works as a git difftool, called as the manual says", async () => {
  const manual = readFileSync(new URL("../../docs/commands.md", import.meta.url), "utf8");
  const script = /```sh\n(git config difftool[^`]+)```/.exec(manual)[1];
  writeFileSync(join(folder(), "spirv-inspector"), `#!/bin/sh\nexec "${process.execPath}" "${command}" "$@"\n`, {
    mode: 0o755,
  });
  const env = { PATH: [folder(), process.env.PATH].join(delimiter), HOME: folder() };
  const shell = (line) => execFileSync("sh", ["-ec", line], { cwd: folder(), env, encoding: "utf8" });
  writeFileSync(join(folder(), "shader.spv"), await binary(shader));
  shell("git init -q -b main; git add shader.spv");
  writeFileSync(join(folder(), "shader.spv"), await binary(edited(["OpIMul", "OpISub"])));
  expect(shell(script)).toMatch(/^-%\w+ = OpIMul .*\n.*\n\+%\w+ = OpISub /m);
});
