// What the page adds to its compiler's output, on seeded programs, against spirv-val and spirv-opt.
import { createRequire } from "node:module";
import { ask } from "../browser/support/examples.js";
import { spirvOpt } from "../generator/compile.js";
import { generateProgram } from "../generator/program.js";
import { validationError } from "../support/reference.js";
import { importFromPage } from "./source.js";

const { completeDebugInfo } = await importFromPage("core/glsl/debug-info.ts");
/** The page's WebAssembly, with the package's loader for Node. */
const glslang = createRequire(import.meta.url)("@webgpu/glslang")();

const seeds = Array.from({ length: Number(process.env.SPIRV_SEEDS ?? 10) }, (_, index) => index + 1);

const compile = (source) => glslang.compileGLSL(source, "compute", true, "1.3");
const compiledInPage = (source) => Buffer.from(completeDebugInfo(compile(source), "a.comp", source).buffer);

test.each(seeds)("seed %i stays valid, and gains its text and nothing but debug information", async (seed) => {
  // Null initializers are newer than the page's compiler.
  const source = generateProgram(seed).source.replace(/^#extension GL_EXT_null_init.*\n| = \{\}/gm, "");
  const code = compiledInPage(source);
  expect(validationError(code)).toBe("");
  expect(await ask(code, (module) => module.sources())).toMatchObject([{ name: "a.comp", text: source }]);
  const stripped = (binary) => spirvOpt(binary, ["--strip-debug"]);
  expect(stripped(code).equals(stripped(Buffer.from(compile(source).buffer)))).toBe(true);
});

test("a line is repeated in a loop's test and in an arm, and not in the statement after them", async () => {
  const code = compiledInPage(`#version 450
layout(binding = 0) buffer B { int n; };
void main() {
  int m = n;
  for (int i = 0; i < 3; i++) if (n == 1) n *= 2;
  switch (m) {
    case 0: n = 0;
  }
}`);
  const lineOf = (module, opcode) => module.instruction(module.search(opcode)[0].instruction).source?.line;
  expect(
    await ask(code, (module) => ["OpSLessThan", "OpIMul", "OpSwitch"].map((opcode) => lineOf(module, opcode))),
  ).toEqual([5, 5, undefined]);
});
