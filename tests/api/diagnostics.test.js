import { readdirSync, readFileSync } from "node:fs";
import { load } from "spirv-inspector";
import { cases, fixtureText } from "../support/fixtures.js";
import { labelled } from "../support/labelled.js";
import { seeded } from "../support/random.js";
import { reference, validationError } from "../support/reference.js";
import { chains } from "../support/shapes.js";
import { moduleText, structuredBlocks, withOneEdgeMoved } from "../support/structured.js";
import { caseFiles, readCases } from "../validate/cases.js";

const good = fixtureText("analysis/good.spvasm");

/** The good module with pieces of its text replaced: old, new, old, new. */
function edited(...pieces) {
  let text = good;
  for (let at = 0; at < pieces.length; at += 2) {
    expect(text).toContain(pieces[at]);
    text = text.replace(pieces[at], pieces[at + 1]);
  }
  return text;
}

const goodWords = async () => [...new Uint32Array((await load(good)).toBinary().buffer)];
const store = "OpStore %total %new";
const voidType = "%void = OpTypeVoid";
const entryPoint = 'OpEntryPoint GLCompute %main "main" %total';
const elseBlock = "%else = OpLabel\nOpBranch %joined ; from else\n";

/** The code, the edits that cause it, and what else the diagnostic must say, with ids by name. */
const textFaults = [
  ["too-few-operands", [store, "OpUnknown(62, 2) %total"], { at: "OpStore", message: "Object" }],
  ["too-many-operands", ["%bool = OpTypeBool", "OpUnknown(20, 3) %bool 7"], { at: "OpTypeBool" }],
  ["unterminated-string", ['OpName %total "total"', "OpUnknown(5, 3) %total 0x61616161"], { at: "OpName" }],
  ["untyped-literal", [voidType, `${voidType}\nOpUnknown(43, 4) %void %odd 1`], { ids: ["void"] }],
  ["unknown-opcode", [store, `${store}\nOpUnknown(65000, 2) %new`], { message: "incomplete" }],
  ["unknown-enumerant", ["OpCapability Shader", "OpCapability Shader\nOpCapability !60000"], { message: "60000" }],
  [
    "unknown-extended-instruction",
    ["%new = OpExtInst %uint %glsl UMax %old %one", "OpUnknown(12, 6) %uint %new %glsl 999 %old"],
    {},
  ],
  ["unknown-instruction-set", ["OpMemoryModel", '!0x0003000b %set "New"\nOpMemoryModel'], { ids: ["set"] }],
  ["undefined-id", [store, "OpStore %total %nowhere"], { at: "OpStore", ids: ["nowhere"] }],
  ["duplicate-id", [store, `${store}\n%old = OpLoad %uint %total`], { at: "OpLoad", ids: ["old"] }],
  ["zero-id", [voidType, `${voidType}\nOpUnknown(26, 2) 0`], { at: "OpTypeSampler" }],
  ["wrong-kind-of-id", ["OpFunctionCall %void %bump", "OpFunctionCall %void %one"], { ids: ["one"] }],
  ["use-outside-function", ["OpIAdd %uint %i %i", "OpIAdd %uint %i %old"], { ids: ["old", "bump"] }],
  ["section-out-of-order", [store, `${store}\n%late = OpTypeFloat 32`], { at: "OpTypeFloat" }],
  ["section-out-of-order", [`${voidType}\n`, "", "OpCapability", `${voidType}\nOpCapability`], { at: "OpTypeVoid" }],
  ["memory-model-count", ["OpMemoryModel Logical GLSL450", ""], {}],
  ["no-entry-point", [entryPoint, "", "OpExecutionMode %main LocalSize 1 1 1", ""], {}],
  ["misplaced-instruction", ["%bump = ", "%sum = OpIAdd %uint %one %one\n%bump = "], { at: "OpIAdd" }],
  ["misplaced-instruction", ["OpReturn ; from main", "OpReturn\n%dead = OpIAdd %uint %one %one"], { at: "OpIAdd" }],
  ["misplaced-instruction", ["%i = OpPhi", "%early = OpIAdd %uint %one %one\n%i = OpPhi"], { at: "OpPhi" }],
  ["misplaced-instruction", ["%joined None", "%joined None\nOpNoLine"], { at: "OpSelectionMerge", fix: "tidy" }],
  [
    "use-before-definition",
    [`${voidType}\n`, "", "%bool = ", `${voidType}\n%bool = `],
    { ids: ["action", "void"], fix: "order-globals" },
  ],
  [
    "use-before-definition",
    [
      voidType,
      `OpDecorateId %total UniformId %scope\n${voidType}`,
      "%bump = ",
      "%scope = OpConstant %uint 3\n%bump = ",
    ],
    { ids: ["total", "scope"], fix: "order-globals" },
  ],
  ["dependency-cycle", ["%bump = ", "%a = OpTypeStruct %b\n%b = OpTypeStruct %a\n%bump = "], { path: ["a", "b", "a"] }],
  [
    "missing-interface-variable",
    ['"main" %total', '"main"'],
    { path: ["main", "bump", "total"], fix: "fix-interfaces" },
  ],
  [
    "duplicate-interface-variable",
    ['"main" %total', '"main" %total %total'],
    { ids: ["total"], fix: "fix-interfaces" },
  ],
  ["forbidden-interface-variable", ["Version: 1.4", "Version: 1.3"], { ids: ["total"], fix: "fix-interfaces" }],
  ["duplicate-entry-point", [entryPoint, `${entryPoint}\n${entryPoint}`], { at: "OpEntryPoint" }],
  ["missing-function-end", ["OpFunctionEnd ; of main", ""], { ids: ["main"] }],
  ["missing-terminator", ["OpBranch %then_end", ""], { block: "then" }],
  ["branch-out-of-function", ["OpBranch %end ; from third", "OpBranch %bump_entry"], { edge: ["third", "bump_entry"] }],
  ["branch-to-entry-block", ["OpReturn ; from main", "OpBranch %entry"], { edge: ["end", "entry"] }],
  [
    "block-before-dominator",
    [elseBlock, "", "%body = ", `${elseBlock}%body = `],
    { ids: ["else", "body"], fix: "order-blocks" },
  ],
  ["use-not-dominated", ["OpIAdd %uint %i %one", "OpIAdd %uint %doubled %one"], { ids: ["doubled", "again", "then"] }],
  ["use-not-dominated", ["%zero %entry", "%next %entry"], { edge: ["entry", "header"] }],
  ["wrong-phi-parents", [" %next %again", ""], { edge: ["again", "header"] }],
  ["wrong-phi-parents", [" %next %again", " %next %again %one %body"], { edge: ["body", "header"] }],
  [
    "merge-block-claimed-twice",
    ["OpSelectionMerge %joined", "OpSelectionMerge %done"],
    { ids: ["done", "header", "body"] },
  ],
  ["missing-merge", ["OpSelectionMerge %joined None", ""], { block: "body" }],
  ["back-edge-to-non-header", ["OpReturn ; from main", "OpBranch %done"], { edge: ["end", "done"] }],
  [
    "illegal-back-edge",
    ["OpBranch %again", "OpBranch %header", "%next %again", "%next %again %one %joined"],
    { edge: ["joined", "header"] },
  ],
  [
    "illegal-construct-entry",
    ["OpBranchConditional %more %body %done", "OpBranchConditional %more %body %then_end"],
    { edge: ["header", "then_end"] },
  ],
  [
    "illegal-construct-exit",
    [
      "OpBranch %joined ; from else",
      "OpSelectionMerge %inner None\nOpBranchConditional %more %out %inner\n%out = OpLabel\nOpBranch %joined\n%inner = OpLabel\nOpBranch %joined",
    ],
    { edge: ["out", "joined"] },
  ],
  ["illegal-fallthrough", ["OpBranch %second", "OpBranch %third"], { edge: ["first", "third"] }],
];

const wordFaults = [
  ["truncated-instruction", (words) => words.slice(0, 9)],
  ["zero-length-instruction", (words) => [...words, 0, 0]],
  ["unknown-version", (words) => words.with(1, 0x00020000)],
  ["id-past-bound", (words) => words.with(3, 5)],
  ["id-bound-too-large", (words) => words.with(3, 5_000_000)],
];

test("the good module has no problem", async () => {
  const module = await load(good);
  expect(validationError(module.toBinary())).toBe("");
  expect(module.diagnostics()).toEqual([]);
});

test.each(textFaults)("%s (%#) is reported where it is, and spirv-val agrees", async (code, edits, expected) => {
  const { module, names } = await labelled(edited(...edits));
  expect(validationError(module.toBinary())).not.toBe("");
  const found = module.diagnostics().find((diagnostic) => diagnostic.code === code);
  expect(found?.severity).toBe("error");
  const { message = "", ...details } = expected;
  expect(found.message).toContain(message);
  expect({
    at: found.instruction === undefined ? undefined : module.instruction(found.instruction).opcode,
    ids: names(found.ids),
    path: found.path && names(found.path),
    block: found.block && names([found.block])[0],
    edge: found.edge && names([found.edge.from, found.edge.to]),
    fix: found.fix,
  }).toMatchObject(details);
  if (found.fix) expect(validationError(module.transform([found.fix]).module.toBinary())).toBe("");
});

test.each(wordFaults)("%s is reported, and spirv-val agrees", async (code, damage) => {
  const bytes = new Uint8Array(new Uint32Array(damage(await goodWords())).buffer);
  const module = await load(bytes);
  expect(validationError(bytes)).not.toBe("");
  expect(module.diagnostics()).toContainEqual(expect.objectContaining({ code, severity: "error" }));
  expect(module.toBinary()).toEqual(bytes);
});

test.each([
  [1023, []],
  [1024, ["nesting-too-deep"]],
])("selections nested %i deep have the problems %j", async (depth, codes) => {
  const module = await load(chains.selections(depth));
  expect(module.diagnostics().map(({ code }) => code)).toEqual(codes);
});

// spirv-val takes minutes at the default limit.
test.each([40, 41])("selections nested %i deep get spirv-val's verdict under a limit of 40", async (depth) => {
  const module = await load(chains.selections(depth));
  const theirs = reference("spirv-val", ["--max-control-flow-nesting-depth", "40", "-"], module.toBinary());
  expect([theirs.ok, module.diagnostics({ maxControlFlowNestingDepth: 40 }).length]).toEqual([
    depth === 40,
    depth - 40,
  ]);
});

test("the documentation lists exactly the codes of the core, and each has a test", () => {
  const page = readFileSync(new URL("../../docs/diagnostics.md", import.meta.url), "utf8");
  const listed = [...page.matchAll(/^\| `([a-z]+(?:-[a-z]+)+)`/gm)].map(([, code]) => code);
  const folder = new URL("../../core/validate/", import.meta.url);
  const declared = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith("codes.h"))
    .flatMap((file) => [...readFileSync(new URL(file, folder), "utf8").matchAll(/Code \w+\{"([a-z-]+)"/g)])
    .map(([, code]) => code);
  expect(listed.toSorted()).toEqual(declared.toSorted());
  const ruled = caseFiles.flatMap(readCases).flatMap(({ expected }) => expected?.code ?? []);
  const tested = [...textFaults, ...wordFaults, ["nesting-too-deep"]].map(([code]) => code);
  expect(new Set(listed)).toEqual(new Set([...tested, ...ruled]));
});

test("unrelated faults are all reported at once, in module order", async () => {
  const module = await load(
    edited('"main" %total', '"main"', store, "OpStore %total %nowhere", "OpBranch %second", "OpBranch %third"),
  );
  expect(module.diagnostics().map(({ code }) => code)).toEqual([
    "missing-interface-variable",
    "undefined-id",
    "illegal-fallthrough",
  ]);
});

test("a flood of one problem is cut short, and hides no other", async () => {
  const module = await load(
    edited(voidType, `${voidType}${"\nOpNop".repeat(10_005)}`, store, "OpStore %total %nowhere"),
  );
  const diagnostics = module.diagnostics();
  expect(diagnostics).toHaveLength(10_001);
  expect(diagnostics.at(-2).message).toContain("5 more of this kind");
  expect(diagnostics.at(-1).code).toBe("undefined-id");
});

test("a number that a newer extension may have assigned is only a warning", async () => {
  const module = await load(edited("OpCapability Shader", "OpCapability Shader\nOpCapability !8100"));
  expect(module.diagnostics()).toMatchObject([{ code: "unknown-enumerant", severity: "warning" }]);
});

test.each(["control-flow", "interface", "global-order"].flatMap(cases))(
  "$name has an error exactly if spirv-val finds one",
  async ({ text }) => {
    const module = await load(text);
    const hasError = module.diagnostics().some(({ severity }) => severity === "error");
    expect(hasError).toBe(validationError(module.toBinary()) !== "");
  },
);

test("structured functions with one edge moved get spirv-val's verdict", async () => {
  const verdicts = new Set();
  for (let seed = 0; seed < 250; seed++) {
    const random = seeded(seed);
    const blocks = structuredBlocks(random, 2);
    const module = await load(moduleText(seed % 10 === 0 ? blocks : withOneEdgeMoved(random, blocks)));
    const isValid = validationError(module.toBinary()) === "";
    expect({ seed, isValid: module.diagnostics().length === 0 }).toEqual({ seed, isValid });
    verdicts.add(isValid);
    module.dispose();
  }
  expect(verdicts.size).toBe(2);
});
