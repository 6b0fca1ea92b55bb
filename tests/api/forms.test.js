import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { fixtureBytes, fixtureText } from "../support/fixtures.js";
import { spirvAs } from "../support/reference.js";
import { loadedWords, refusal, spirvDis, using, wordsOf } from "./text-support.js";

const form = (name) => fixtureBytes(`cases/forms/${name}`);
const formText = (name) => fixtureText(`cases/forms/${name}`);
const index = Object.entries(JSON.parse(formText("index.json"))).map(([name, entry]) => ({ name, ...entry }));
const expecting = (...results) => index.filter((entry) => results.includes(entry.expect));
const bytes = form("module.spv");
const words = wordsOf(bytes);
const assembly = formText("dis-raw-id.spvasm");

const hex = (value, width) => value.toString(16).padStart(width, "0");
const eachLine = (text, change) => text.trimEnd().split("\n").map(change).join("\n");
const rows = (items, size, write) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, row) =>
    write([...items].slice(row * size, (row + 1) * size), row * size),
  ).join("\n");
const expectSameModule = async (input) => expect((await loadedWords(input)).slice(3)).toEqual(words.slice(3));
const expectRefusal = async (input, code, words) =>
  expect(await refusal(input)).toMatchObject({ name: "SpirvError", code, message: expect.stringContaining(words) });

describe("the cases", () => {
  test.each(expecting("same-words", "same-words-or-explain"))("$name has the same words", async ({ name }) => {
    const expected = name === "big-endian.spv" ? wordsOf(form(name)) : words;
    expect(await loadedWords(form(name))).toEqual(expected);
    if (!/\.(spv|gz)$/.test(name)) expect(await loadedWords(formText(name).replaceAll("\n", "\r\n"))).toEqual(expected);
  });

  test.each(expecting("same-up-to-ids", "same-words-after-header"))(
    "$name has the same instructions",
    async ({ name }) => {
      const expected = wordsOf(spirvAs(name === "dis-raw-id.spvasm" ? assembly : formText("dis-default.spvasm"))).slice(
        3,
      );
      expect((await loadedWords(form(name))).slice(3)).toEqual(expected);
      if (!name.includes("utf16")) expect((await loadedWords(formText(name))).slice(3)).toEqual(expected);
    },
  );

  test.each([
    ["damaged-newlines-expanded.spv", "damaged", "binary mode"],
    ["damaged-truncated.spv", "truncated", "middle of a word"],
    ["damaged-utf16-redirect.spv", "damaged", "UTF-16"],
    ["empty.spv", "empty", "empty"],
    ["glslang-H.txt", "not-spirv", "glslang -V"],
    ["source.frag", "shader-source", "glslang -V"],
    ["source.hlsl", "shader-source", "dxc -spirv"],
    ["source.wgsl", "shader-source", "naga"],
  ])("%s is explained", (name, code, words) => expectRefusal(form(name), code, words));

  test("zero padding is kept and printed", () =>
    using(form("damaged-zero-padded.spv"), (module) =>
      expect(module.disassemble()).toMatch(/word count is 0.*\n *!0 !0 !0 !0\n$/),
    ));
});

describe("the type of the input", () => {
  const padded = new Uint8Array([9, 9, 9, 9, ...bytes, 9, 9, 9, 9]);

  test.each([
    ["an ArrayBuffer", Uint8Array.from(bytes).buffer],
    ["a Uint32Array inside a buffer", new Uint32Array(padded.buffer, 4, words.length)],
    ["a Buffer at an odd offset", Buffer.from([9, ...bytes]).subarray(1)],
    ["a DataView", new DataView(padded.buffer, 4, bytes.length)],
    ["an array of another realm", runInNewContext("new Uint32Array(words)", { words })],
    ["a buffer of another realm", runInNewContext("new Uint32Array(words).buffer", { words })],
    ["text in an ArrayBuffer", Uint8Array.from(Buffer.from(assembly)).buffer],
  ])("may be %s", (_, input) => expectSameModule(input));

  test.each([undefined, null, 7, {}, Promise.resolve(bytes)])("may not be %p", (input) =>
    expectRefusal(input, "bad-argument", "Uint8Array"),
  );
});

describe("assembly", () => {
  test.each([
    ["in UTF-16, big-endian", Buffer.from(`\ufeff${assembly}`, "utf16le").swap16()],
    ["with carriage returns alone", assembly.replaceAll("\n", "\r")],
    ["with tabs", assembly.replaceAll(" ", "\t")],
    ["with a no-break space for every space", assembly.replaceAll(" ", "\u00a0")],
    ["with a C string's terminator", `${assembly}\0`],
    ["in a fence", `\`\`\`spirv\n${assembly}\`\`\``],
    ["before a closing fence", `${assembly}\`\`\`\n`],
    [
      "in a bug report",
      `This:\r\n\`\`\`glsl\r\n${formText("source.frag")}\`\`\`\r\ngives\n~~~\n${assembly}~~~\nand\n\`\`\`\nerror: OpLoad\n\`\`\``,
    ],
    ["in a quoted reply", eachLine(`\`\`\`\n${assembly}\`\`\``, (line) => `> ${line}`)],
    ["in a C++ test", `TEST(A, B) {\n  const std::string text = R"(\n${assembly})";\n}`],
    ["between prompts", `me@box:~/work$ spirv-dis a.spv\n${assembly}me@box:~/work$ `],
    ["after a PowerShell prompt, with no header", `PS C:\\work> spirv-dis a.spv\n${assembly.replace(/^;.*\n/gm, "")}`],
    ["after a compiler's output", `shader.frag\nWARNING: something\n${assembly}`],
    ["with the line numbers of cat -n", eachLine(assembly, (line, at) => `${String(at + 1).padStart(6)}\t${line}`)],
    ["with the line numbers of grep -n", eachLine(assembly, (line, at) => `${at + 1}:${line}`)],
    ["in a long file that ends with a prompt", Buffer.from(`${assembly}${"; more\n".repeat(9000)}me@box:~/work$ `)],
    ["in a long file that starts with comments", Buffer.from(`${"; licence\n".repeat(9000)}${assembly}`)],
    ["in gzip", gzipSync(assembly)],
  ])("loads %s", (_, input) => expectSameModule(input));

  test("keeps its strings through Windows line ends, no-break spaces and colour", async () => {
    const text = fixtureText("cases/text/strings-and-escapes.spvasm");
    const binary = spirvAs(text);
    for (const changed of [
      text.replaceAll("\n", "\r\n"),
      text.replaceAll(" ", "\u00a0"),
      spirvDis(binary, "--color", "--raw-id"),
    ]) {
      expect(await loadedWords(changed)).toEqual(wordsOf(binary));
    }
  });
});

describe("spelt-out bytes", () => {
  const group = (width) => (items) => items.map((item) => hex(item, width)).join(" ");
  const halves = new Uint16Array(Uint8Array.from(bytes).buffer);
  const octal = (value, width) => value.toString(8).padStart(width, "0");

  test.each([
    [
      "a Rust array",
      `const A: [u32; ${words.length}] = [${words.map((word) => `0x${hex(word, 8)}_u32`).join(", ")},];`,
    ],
    [
      "a C array with comments",
      `/* 0x07230203, 1 */ uint32_t a[300] = { // 7\n${words.map((word) => `${word}UL /* 1 */`).join(",\n")} };`,
    ],
    ["a macro", `#define CODE \\\n${words.join(", \\\n")}\n`],
    ["signed bytes", `[${new Int8Array(bytes).join()}]`],
    ["a Buffer as JSON", JSON.stringify(bytes)],
    ["a typed array as JSON", JSON.stringify(new Uint32Array(words))],
    ["JSON with hexadecimal in strings", JSON.stringify(words.map((word) => `0x${hex(word, 8)}`))],
    ["whole numbers with a point", `[${words.map((word) => `${word}.0`)}]`],
    ["a word a line", words.map((word) => `0x${hex(word, 8)}`).join("\n")],
    ["decimal words a line", words.join("\n")],
    ["bare words", rows(words, 4, group(8))],
    ["bare bytes", rows(bytes, 16, group(2)).toUpperCase()],
    ["od's octal", rows(halves, 8, (row, at) => `${octal(2 * at, 7)} ${row.map((half) => octal(half, 6)).join(" ")}`)],
    ["od -w4", rows(words, 1, (row, at) => `${octal(4 * at, 7)} ${group(8)(row)}`)],
    ["od -A d", rows(bytes, 16, (row, at) => `${String(at).padStart(7, "0")} ${group(2)(row)}`)],
    [
      "gdb's x/w",
      rows(
        words,
        4,
        (row, at) =>
          `0x${hex(0x7ffe10 + 4 * at, 6)} <code+${4 * at}>:\t${row.map((word) => `0x${hex(word, 8)}`).join("\t")}`,
      ),
    ],
    [
      "Format-Hex",
      `\n   Path: C:\\a.spv\n\n           00 01 02 03 04 05 06 07\n\n${rows(bytes, 8, (row, at) => `${hex(at, 8)}   ${group(2)(row)}  ..#. ab`)}`,
    ],
    ["a dump between prompts", `$ hexdump -C a.spv\n${formText("hexdump-C.txt")}$ `],
    ["a dump in a fence", `See:\n\`\`\`\n${formText("xxd.txt")}\`\`\``],
    ["a data URL", `data:application/octet-stream;base64,${bytes.toString("base64")}`],
    ["base64url of gzip, in quotes", `"${gzipSync(bytes).toString("base64url")}"`],
  ])("load from %s", async (_, input) => expect(await loadedWords(input)).toEqual(words));

  const dump = formText("hexdump-C.txt");
  test.each([
    [
      "an array with elements left out",
      `[${words.slice(0, 100).join(", ")}, ... 200 more items]`,
      "bad-array",
      '"... 200 more items]"',
    ],
    ["an array that is never closed", `{${words.slice(0, 100).join()}`, "bad-array", "never closed"],
    ["an array with a macro in it", "{0x07230203, 0x10000, GENERATOR, 5, 0}", "bad-array", "GENERATOR"],
    ["an array of bytes with a word in it", "[3, 2, 35, 7, 65536]", "bad-array", "8 bits"],
    ["an array that starts with its length", `[300, ${words.join()}]`, "bad-array", "before the magic number"],
    ["two arrays", `a = {${words.join()}};\nb = {${words.join()}};`, "several-modules", "lines 1 and 2"],
    ["two fenced modules", `\`\`\`\n${assembly}\`\`\`\n`.repeat(2), "several-modules", "Keep one"],
    ["a dump with a row missing", dump.replace(/^00000040.*\n/m, ""), "bad-dump", "00000050"],
    ["a dump with its second row missing", dump.replace(/^00000010.*\n/m, ""), "bad-dump", "is missing"],
    ["a dump that ends at a star", dump.slice(0, dump.indexOf("*") + 1), "bad-dump", "how many rows"],
    ["a star without offsets", formText("od-x4.txt").replace(/^\w+/gm, ""), "bad-dump", "-v"],
    ["a star for gigabytes", dump.replace("00000230", "f0000230"), "too-large", "64 MiB"],
    ["base64 with a gap", `${bytes.toString("base64").slice(0, 80)}...`, "damaged", "base64"],
  ])("are not guessed from %s", (_, input, code, words) => expectRefusal(input, code, words));
});

describe("a refusal names the cause of", () => {
  const expanded = (binary) => Buffer.from(binary.toString("latin1").replaceAll("\n", "\r\n"), "latin1");

  test.each([
    ["four expanded newlines", expanded(spirvAs('%1 = OpString "\n\n\n\n"\nOpNop')), "damaged", "text mode"],
    ["a newline after a binary", Buffer.concat([bytes, Buffer.from("\r\n")]), "damaged", "newline was added"],
    ["a binary in a string", bytes.toString(), "damaged", "re-encoded as text"],
    ["a binary saved as UTF-8", Buffer.from(bytes.toString()), "damaged", "read as UTF-8"],
    ["a binary saved by Notepad", bytes.map((byte) => byte || 0x20), "damaged", "spaces"],
    ["part of a header", bytes.subarray(0, 12), "truncated", "header"],
    ["part of the magic number", bytes.subarray(0, 3), "truncated", "first word"],
    ["part of a gzip file", gzipSync(bytes).subarray(0, 200), "damaged", "gzip"],
    ["a module inside another file", Buffer.concat([Buffer.alloc(16, 1), bytes]), "not-spirv", "tail -c +17"],
    ["DXIL", Buffer.from("DXBC\x01\0\0\0"), "not-spirv", "dxc -spirv"],
    ["UTF-16 without a mark", Buffer.from(assembly, "utf16le"), "not-spirv", "save it as UTF-8"],
    ["RenderDoc's listing", "SPIR-V 1.0 module, <51> ID bound\n\nCapability(Shader);", "not-spirv", "RenderDoc"],
    ["llvm-spirv's text", "119734787 65536 393230 10 0\n2 Capability Addresses", "not-spirv", "-to-binary"],
    ["LLVM IR", '; ModuleID = "a"\ntarget triple = "spir64"', "not-spirv", "llvm-spirv"],
    ["an OpenCL kernel", "__kernel void add(__global float4* a) {}", "shader-source", "--target=spirv64"],
    ["prose", "Hello, world", "not-spirv", "OpCapability"],
    ["blank lines", " \n\t\n", "empty", "empty"],
  ])("%s", (_, input, code, words) => expectRefusal(input, code, words));

  test("input over 64 MiB, packed or not", async () => {
    const size = 64 * 2 ** 20 + 4;
    for (const input of [new ArrayBuffer(size), " ".repeat(size), gzipSync(Buffer.alloc(size), { level: 1 })]) {
      await expectRefusal(input, "too-large", "64 MiB");
    }
  });
});
