import { load } from "spirv-inspector";
import { cases, fixtureText } from "../support/fixtures.js";
import { validationError } from "../support/reference.js";
import { locatedInstructions } from "./damage.js";
import { afterPass, procedure, shader, transformed } from "./support.js";

const run = (parts, options) => afterPass("private-to-local", shader(parts), options);
const x = "%x = OpVariable %private_uint Private %u0";
const count = "%old = OpLoad %uint %x\n%new = OpIAdd %uint %old %u1\nOpStore %x %new";
const overwrite = "OpStore %x %u1\n%seen = OpLoad %uint %x";
let calls = 0;
const call = (name) => `%call${++calls} = OpFunctionCall %void %${name}\n`;
const expected = JSON.parse(fixtureText("cases/expected.json"))["private-to-local"];

test.each(cases("private-to-local"))("$name", async ({ name, text }) => {
  const source = await load(text);
  const isValid = validationError(source.toBinary()) === "";
  const { decisions, bytes } = await afterPass("private-to-local", text, { isValid });
  const namesOf = (moved) => source.labels(decisions.filter(({ changed }) => changed === moved).map(({ id }) => id));
  expect(namesOf(true).sort()).toEqual(expected[name].moved.toSorted());
  expect(namesOf(false).sort()).toEqual(expected[name].kept.toSorted());
  expect(Buffer.from(bytes).equals(source.toBinary())).toBe(expected[name].moved.length === 0);
});

describe("how often the function runs", () => {
  const cycle = `OpBranch %head
    %head = OpLabel
    OpLoopMerge %done %again None
    OpBranch %again
    %again = OpLabel
    ${call("f")}
    OpBranchConditional %true %done %head
    %done = OpLabel`;
  const caller = (name, callee) => procedure(name, call(callee));

  test.each([
    ["a chain of single calls", call("a"), caller("a", "f"), /^moved into %f/],
    ["a second call in a function that never runs", call("f"), caller("dead", "f"), /^moved/],
    ["two paths", call("a") + call("b"), caller("a", "f") + caller("b", "f"), /^kept: %f is called twice/],
    ["three calls", call("f") + call("f") + call("f"), "", /^kept: %f is called from 3 places/],
    ["a caller that repeats", call("a") + call("a"), caller("a", "f"), /%f is reached from %a, which is called twice/],
    ["a call in a continue block", cycle, "", /^kept: %f is called in a loop/],
    ["a call after a loop", `${cycle.replace(/%call.*/, "")}\n${call("f")}`, "", /^moved/],
  ])("%s", async (_, body, functions, reason) => {
    expect((await run({ globals: x, body, functions: functions + procedure("f", count) })).reasons.x).toMatch(reason);
  });

  test("a loop needs no merge instruction", async () => {
    const parts = { globals: x, body: cycle.replace(/OpLoopMerge.*/, ""), functions: procedure("f", count) };
    expect((await run(parts, { isValid: false })).reasons.x).toMatch(/in a loop/);
  });

  test("an entry point that another calls once runs once in either", async () => {
    const parts = { list: '\nOpEntryPoint GLCompute %f "f"', globals: x, functions: procedure("f", count) };
    expect((await run({ ...parts, body: call("f") }, { isValid: false })).reasons.x).toMatch(/^moved/);
    expect((await run({ ...parts, body: call("f") + call("f") }, { isValid: false })).reasons.x).toMatch(/twice/);
  });

  test("a thousand entry points may share a helper", async () => {
    const others = Array.from({ length: 1000 }, (_, index) => `e${index}`);
    const { reasons } = await run({
      list: others.map((name) => `\nOpEntryPoint Vertex %${name} "${name}"`).join(""),
      globals: x,
      functions: others.map((name) => caller(name, "f")).join("") + procedure("f", count),
    });
    expect(reasons.x).toMatch(/^moved/);
  });

  test("writing first is not enough in a function that calls itself", async () => {
    const functions = procedure("f", `OpStore %x %u1\n${call("f")}%seen = OpLoad %uint %x`);
    const { reasons } = await run({ globals: x, body: call("f"), functions });
    expect(reasons.x).toBe("kept: %f is recursive, so one call may read what another wrote");
  });

  test("writing first is enough below a function that calls itself", async () => {
    const functions = procedure("a", call("a") + call("f")) + procedure("f", overwrite);
    expect((await run({ globals: x, body: call("a"), functions })).reasons.x).toMatch(/^moved/);
  });

  test("a function pointer may be called at any time", async () => {
    const { reasons } = await run({
      top: 'OpCapability FunctionPointersINTEL\nOpExtension "SPV_INTEL_function_pointers"',
      globals: `${x}\n%code = OpTypePointer CodeSectionINTEL %action\n%address = OpConstantFunctionPointerINTEL %code %f`,
      functions: procedure("f", overwrite),
    });
    expect(reasons.x).toMatch(/^kept: %f has its address taken/);
  });
});

describe("what other modules and unknown instructions can see", () => {
  const linked = (notes, functions) => ({ top: "OpCapability Linkage", notes, globals: x, functions });
  const group = 'OpDecorate %g LinkageAttributes "n" Export\n%g = OpDecorationGroup\nOpGroupDecorate %g';

  test.each([
    ['OpDecorate %x LinkageAttributes "n" Export', /another module can see it/],
    [`${group} %x`, /another module can see it/],
    ['OpDecorate %f LinkageAttributes "n" Export', /^kept: %f is exported, so another module can call it/],
    [`${group} %a`, /^kept: %f is reached from %a, which is exported/],
  ])("%s", async (notes, reason) => {
    const functions = procedure("a", call("f")) + procedure("f", count);
    expect((await run(linked(notes, functions))).reasons.x).toMatch(reason);
  });

  test.each(["Addresses", "GenericPointer"])("the %s capability keeps everything", async (capability) => {
    const { reasons } = await run({ top: `OpCapability ${capability}`, globals: x, body: count });
    expect(reasons.x).toMatch(/^kept: the module has the Addresses capability/);
  });

  test.each([
    ["the variable", "!0x0002fff0 %x", /^kept: the unknown instruction \(opcode 65520\) at word \d+ may use it/],
    ["a copy", "!0x0002fff0 %copy", /^kept: the unknown instruction/],
    ["the function", "!0x0002fff0 %main", /^kept: %main has its address taken/],
    ["something else", "!0x0002fff0 %u2", /^moved/],
  ])("an unknown instruction that names %s", async (_, unknown, reason) => {
    const body = `${count}\n%copy = OpCopyObject %private_uint %x\n${unknown}`;
    expect((await run({ globals: x, body }, { isValid: false })).reasons.x).toMatch(reason);
  });

  test.each([
    ["a select", { body: "%either = OpSelect %private_uint %true %x %x" }],
    ["a decoration", { notes: "OpDecorateId %u2 CounterBuffer %x", body: count }],
    ["a constant", { globals: `${x}\n%c = OpSpecConstantOp %private_uint AccessChain %x`, body: count }],
  ])("its address escapes to %s", async (_, parts) => {
    expect((await run({ globals: x, ...parts }, { isValid: false })).reasons.x).toMatch(/^kept: its address escapes/);
  });
});

describe("the rewrite", () => {
  test("keeps decorations, those of groups too, and takes no pointer type that a group decorates", async () => {
    const { lines } = await run({
      notes: `OpDecorate %precision RelaxedPrecision
        OpDecorate %stride ArrayStride 4
        %precision = OpDecorationGroup
        %stride = OpDecorationGroup
        OpGroupDecorate %precision %x
        OpGroupDecorate %stride %strided`,
      globals: `%strided = OpTypePointer Function %uint\n${x}`,
      body: count,
    });
    expect(lines).toContain("OpGroupDecorate %precision %x");
    expect(lines.find((line) => line.startsWith("%x ="))).toMatch(/OpVariable %_ptr_Function_uint\w* Function %u0/);
  });

  test("keeps every instruction on its source line", async () => {
    const text = shader({
      notes: '%file = OpString "a.comp"',
      globals: `%local = OpTypePointer Function %uint\nOpLine %file 3 0\n${x}\nOpLine %file 7 0`,
      body: `%own = OpVariable %local Function\nOpLine %file 8 0\n${count}`,
    });
    const { before, bytes } = await transformed(text, ["private-to-local"]);
    const isVariable = (located) => located.startsWith(`${(5 << 16) | 59},`);
    const [was, is] = [before, bytes].map(locatedInstructions);
    expect(is.filter((located) => !isVariable(located))).toEqual(was.filter((located) => !isVariable(located)));
    expect(is.find(isVariable)).toMatch(/,7,\d+ at \d+,3,0$/);
    expect(validationError(bytes)).toBe("");
  });

  test("retypes untyped variables and chains", async () => {
    const { lines, reasons } = await run({
      version: "1.4",
      top: 'OpCapability UntypedPointersKHR\nOpExtension "SPV_KHR_untyped_pointers"',
      list: "%raw %typed",
      globals: `%pair = OpTypeArray %uint %u2
        %private_pair = OpTypePointer Private %pair
        %any = OpTypeUntypedPointerKHR Private
        %raw = OpUntypedVariableKHR %any Private %pair
        %typed = OpVariable %private_pair Private`,
      body: `%a = OpUntypedAccessChainKHR %any %pair %raw %u1
        %b = OpUntypedInBoundsAccessChainKHR %any %pair %typed %u1
        %v = OpLoad %uint %a
        OpStore %b %v`,
    });
    expect([reasons.raw, reasons.typed]).toEqual([expect.stringMatching(/^moved/), expect.stringMatching(/^moved/)]);
    expect(lines.filter((line) => line.includes("OpTypeUntypedPointerKHR Function"))).toHaveLength(1);
    expect(lines).toContain('OpEntryPoint GLCompute %main "main"');
  });

  test("moves neither of two variables that have one id", async () => {
    const { decisions } = await run(
      { globals: `${x}\n!0x0004003b %private_uint %x !6`, body: count },
      { isValid: false },
    );
    expect(decisions.map(({ reason }) => reason)).toEqual(Array(2).fill("kept: its id is defined twice"));
  });

  test("spends the last id on one variable, and leaves the next whole", async () => {
    const { reasons, bytes } = await run({
      globals: `%4194301 = OpTypePointer Private %bool\n${x}\n%y = OpVariable %4194301 Private\n%z = OpVariable %private_uint Private`,
      body: "OpStore %x %u1\nOpStore %y %true\nOpStore %z %u1",
    });
    expect([reasons.x, reasons.y, reasons.z].map((reason) => reason.split(" ")[0])).toEqual([
      "moved",
      "kept:",
      "moved",
    ]);
    expect((await load(bytes)).header.bound).toBe(4194303);
  });
});
