import { load } from "spirv-inspector";
import { fixtureBytes, fixtureText } from "../support/fixtures.js";
import { loadedWords, refusal, using, wordsOf } from "./text-support.js";

const words = wordsOf(fixtureBytes("cases/forms/module.spv"));
const assembly = fixtureText("cases/forms/dis-raw-id.spvasm");
const headless = assembly.replace(/^;.*\n/gm, "");
const lineCount = assembly.split("\n").length - 1;
const quote = (text) => text.replace(/^(?=.)/gm, "> ");

/** As a string and as bytes, with each kind of line end. */
const savings = (text) => [text, text.replaceAll("\n", "\r\n")].flatMap((saved) => [saved, Buffer.from(saved)]);

async function expectSkipped(text, lines) {
  for (const input of savings(text)) {
    expect((await loadedWords(input)).slice(3)).toEqual(words.slice(3));
    expect(await using(input, ({ skipped }) => skipped.map(({ line, lastLine }) => [line, lastLine]))).toEqual(lines);
  }
}

test.each([
  ["prose-after-listing", 87],
  ["prose-starts-with-opcode", 91],
  ["quoted-reply", 90],
])("%s loads, and says what was skipped", (name, last) =>
  expectSkipped(fixtureText(`cases/pasted/${name}.txt`), [
    [1, 1],
    [last, last],
  ]),
);

test.each([
  ["git-lfs-pointer", "not-spirv", "git lfs pull"],
  ["newlines-collapsed", "damaged", "lost its newlines"],
])("%s is refused with its cause", async (name, code, cause) => {
  for (const input of savings(fixtureText(`cases/pasted/${name}.txt`))) {
    expect(await refusal(input)).toMatchObject({ code, message: expect.stringContaining(cause) });
  }
});

test.each([
  "Any ideas?",
  "thanks in advance",
  "Why is %5 not defined here?",
  "OpPhi is what fails.",
  'It says "bad id"; no more.',
  "Merci !",
  "Thanks,\nR",
])("%j after a listing is skipped", (ending) =>
  expectSkipped(`${assembly}${ending}\n`, [[lineCount + 1, lineCount + ending.split("\n").length]]),
);

test.each(["Here is the dump:", "OpPhi is mishandled by the reader", "Hello\nplease see below"])(
  "%j before a listing with no header is skipped",
  (opening) => expectSkipped(`${opening}\n\n${headless}`, [[1, opening.split("\n").length]]),
);

test("a quote within a quote loads", () =>
  expectSkipped(`A wrote:\n${quote(`B wrote:\n${quote(assembly)}`)}`, [[1, 2]]));

test("a clean listing and a bare fence skip nothing", async () => {
  await expectSkipped(assembly, []);
  await expectSkipped(`\`\`\`spirv\n${assembly}\`\`\`\n`, []);
});

test("the note quotes the line", async () => {
  expect((await load(`${assembly}Any ideas?`)).skipped[0].message).toBe(
    `Skipped line ${lineCount + 1}, after the module: "Any ideas?"`,
  );
});

test.each([
  "OpFunctionEn",
  "FunctionEnd",
  "opFunctionEnd",
  "Op FunctionEnd",
  "0pFunctionEnd",
  "OpFunctionEnd.",
  "pStore %8 x",
  "%60 = OpLabl",
])("the mistyped last line %j is an error, with or without prose after it", async (line) => {
  for (const ending of ["", "Any ideas?\n"]) {
    const text = `${assembly.replace(/OpFunctionEnd\s*$/, line)}\n${ending}`;
    expect(await refusal(text)).toMatchObject({
      line: lineCount,
      message: expect.not.stringContaining("not assembly"),
    });
  }
});

test("a sentence among the instructions is named as one", async () => {
  expect(await refusal("OpCapability Shader\nAny ideas here?\nOpMemoryModel Logical GLSL450\n")).toMatchObject({
    line: 2,
    message: expect.stringContaining('This line is not assembly: "Any ideas here?"'),
  });
});

test("sentences inside the last instruction's string stay", async () => {
  const module = await load('%1 = OpString "one\nthen some more.\nand the end."\n');
  expect(module.disassemble()).toContain("then some more.\nand the end.");
  expect(module.skipped).toEqual([]);
});

test("a listing on one line loads unless a comment swallows it", async () => {
  const oneLine = headless.replace(/\s+/g, " ");
  expect((await loadedWords(oneLine)).slice(3)).toEqual(words.slice(3));
  expect(await refusal(oneLine.replace("OpReturn", "; the end OpReturn"))).toMatchObject({ code: "damaged" });
});

test("a version line in hexadecimal gives the version", async () => {
  const text = fixtureText("cases/text/version-line-in-hexadecimal.spvasm");
  expect((await load(text)).header.version).toBe("1.0");
  expect((await load(text.replace("0x00010000 (Version: 1.0.0)", "0x00010300"))).header.version).toBe("1.3");
});
