// Nothing that the grammar can say about a module is dropped without a word: the manual lists it, or it is reported.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { computeShader, read, write } from "../generator/assembly.js";
import { translate } from "./translate.js";

const manual = readFileSync(new URL("../../docs/wgsl.md", import.meta.url), "utf8");
const section = /## Decorations, modes and built-ins.*?\n## /s.exec(manual)[0];
const grammar = JSON.parse(
  readFileSync(join(process.env.SPIRV_TOOLCHAIN, "include/spirv/unified1/spirv.core.grammar.json"), "utf8"),
);
const enumerantsOf = (name) => grammar.operand_kinds.find(({ kind }) => kind === name).enumerants;
const sampleOf = ({ kind }) =>
  kind.startsWith("Id") ? "%u1" : kind === "LiteralString" ? '"a"' : (enumerantsOf(kind)?.[0].enumerant ?? "1");
const body = `${read("%x", 0)}\n${write("%x", 1)}`;

test.each([
  ["Decoration", "decoration", (text) => ({ annotations: `OpDecorate %x ${text}`, body })],
  ["ExecutionMode", "execution mode", (text) => ({ annotations: `OpExecutionMode %main ${text}`, body })],
  [
    "BuiltIn",
    "built-in",
    (text) => ({
      annotations: `OpDecorate %given BuiltIn ${text}`,
      globals: "%input = OpTypePointer Input %uint\n%given = OpVariable %input Input",
      body: `%x = OpLoad %uint %given\n${write("%x", 1)}`,
    }),
  ],
])("each %s is in the manual, or is reported by name", async (kind, noun, partsFor) => {
  const wrong = [];
  for (const { enumerant, parameters = [] } of enumerantsOf(kind)) {
    const { unsupported } = await translate(
      computeShader(partsFor([enumerant, ...parameters.map(sampleOf)].join(" "))),
    );
    // The validator may name it too, where it does not suit a compute shader.
    const isReported = unsupported.some(
      ({ reason }) => reason.includes(`${noun} ${enumerant}`) && !reason.startsWith("the module has"),
    );
    const isListed = section.includes(`\`${enumerant}\``);
    // Each built-in is tried only as an integer input of a compute shader, which most of the listed ones are not.
    const mayBeBoth =
      kind === "BuiltIn" || ["FPRoundingMode", "EarlyFragmentTests", "SubgroupSize"].includes(enumerant);
    if (isReported ? isListed && !mayBeBoth : !isListed) wrong.push(enumerant);
  }
  expect(wrong).toEqual([]);
});

test.each([
  ["Coherent", "coherence"],
  ["Volatile", "coherence"],
  ["Aliased", "aliased"],
])("a buffer that is %s gets a note", async (decoration, code) => {
  const { hostNotes } = await translate(computeShader({ annotations: `OpDecorate %io ${decoration}`, body }));
  expect(hostNotes).toMatchObject([{ code }]);
});
