import { afterPass, procedure, shader } from "./support.js";

const run = (parts, options) => afterPass("remove-unused", shader(parts), options);
const mentions = (lines, name) => lines.filter((line) => new RegExp(`%${name}\\b`).test(line));

test("drops what nothing reaches, with its names, decorations and place in a list", async () => {
  const { lines, reasons } = await run({
    version: "1.4",
    list: "%used %idle",
    notes:
      'OpName %idle "idle"\nOpName %inner "inner"\nOpDecorate %idle RelaxedPrecision\nOpDecorate %inner RelaxedPrecision',
    globals: "%used = OpVariable %private_uint Private %u1\n%idle = OpVariable %private_uint Private %u2",
    body: "%value = OpLoad %uint %used",
    functions: procedure("dead", "%inner = OpLoad %uint %idle\n%again = OpFunctionCall %void %dead"),
  });
  expect(Object.keys(reasons)).toEqual(["bool", "true", "u0", "u2", "idle", "dead"]);
  expect([...mentions(lines, "idle"), ...mentions(lines, "inner")]).toEqual([]);
  expect(lines).toContain('OpEntryPoint GLCompute %main "main" %used');
});

test("keeps a WorkgroupSize constant and listed stage variables", async () => {
  const { reasons } = await run({
    list: "%listed",
    notes: `OpDecorate %size BuiltIn WorkgroupSize
      OpDecorate %listed BuiltIn LocalInvocationId
      OpDecorate %unlisted BuiltIn GlobalInvocationId`,
    globals: `%triple = OpTypeVector %uint 3
      %size = OpConstantComposite %triple %u2 %u1 %u1
      %input = OpTypePointer Input %triple
      %listed = OpVariable %input Input
      %unlisted = OpVariable %input Input`,
  });
  expect(reasons).toMatchObject({
    size: expect.stringMatching(/^kept: a WorkgroupSize constant/),
    listed: expect.stringMatching(/^kept: an entry point lists it/),
    unlisted: expect.stringMatching(/^removed/),
  });
  expect(reasons.u2).toBeUndefined();
});

test("keeps exports and what they reach, and drops unused imports", async () => {
  const { reasons } = await run({
    top: "OpCapability Linkage",
    notes: `OpDecorate %offered LinkageAttributes "offered" Export
      OpDecorate %wanted LinkageAttributes "wanted" Import`,
    globals: "%wanted = OpVariable %private_uint Private",
    functions: procedure("offered", "%call = OpFunctionCall %void %helper") + procedure("helper", ""),
  });
  expect([reasons.offered, reasons.helper, reasons.wanted]).toEqual([
    "kept: it is exported, so another module may use it",
    undefined,
    "removed: no entry point or export reaches it",
  ]);
});

test("keeps the ids in execution modes and in the decorations of what stays", async () => {
  const text = shader({
    version: "1.4",
    notes: "OpDecorateId %sum UniformId %workgroup",
    globals: "%workgroup = OpConstant %uint 2\n%width = OpConstant %uint 8",
    body: "%sum = OpIAdd %uint %u1 %u1",
  }).replace("OpExecutionMode %main LocalSize 1 1 1", "OpExecutionModeId %main LocalSizeId %width %u1 %u1");
  const { lines } = await afterPass("remove-unused", text);
  expect([mentions(lines, "workgroup").length, mentions(lines, "width").length]).toEqual([2, 2]);
});

test("thins out decoration groups, and drops one that is left empty", async () => {
  const { lines } = await run({
    notes: `OpDecorate %shared RelaxedPrecision
      OpDecorate %lost RelaxedPrecision
      %shared = OpDecorationGroup
      %lost = OpDecorationGroup
      OpGroupDecorate %shared %idle %used
      OpGroupDecorate %shared %idle
      OpGroupMemberDecorate %shared %gone 0 %record 1
      OpGroupMemberDecorate %lost %gone 0`,
    globals: `%record = OpTypeStruct %uint %uint
      %gone = OpTypeStruct %uint
      %pointer = OpTypePointer Private %record
      %used = OpVariable %pointer Private
      %idle = OpVariable %pointer Private`,
    body: "%value = OpLoad %record %used",
  });
  expect(lines.filter((line) => line.includes("Decorat"))).toEqual([
    "OpDecorate %shared RelaxedPrecision",
    "%shared = OpDecorationGroup",
    "OpGroupDecorate %shared %used",
    "OpGroupMemberDecorate %shared %record 1",
  ]);
});

test("a forward declaration stays or goes with its pointer", async () => {
  const parts = {
    version: "1.5",
    top: "OpCapability PhysicalStorageBufferAddresses",
    globals: `OpTypeForwardPointer %link PhysicalStorageBuffer
      %node = OpTypeStruct %link
      %link = OpTypePointer PhysicalStorageBuffer %node`,
  };
  expect(mentions((await run(parts)).lines, "link")).toEqual([]);
  expect(mentions((await run({ ...parts, body: "%some = OpUndef %node" })).lines, "link")).toHaveLength(3);
});

test("keeps a ray payload, which OpTraceNV finds by its location", async () => {
  const top = 'OpCapability RayTracingNV\nOpExtension "SPV_NV_ray_tracing"';
  const globals = "%pointer = OpTypePointer RayPayloadKHR %uint\n%payload = OpVariable %pointer RayPayloadKHR";
  const { reasons } = await run({ top, notes: "OpDecorate %payload Location 0", globals });
  expect(reasons.payload).toMatch(/^kept: ray tracing/);
});

test("keeps a specialization constant only where the host would miss it", async () => {
  const parts = { notes: "OpDecorate %tunable SpecId 3", globals: "%tunable = OpSpecConstant %uint 1" };
  expect((await run(parts)).reasons.tunable).toMatch(/^removed/);
  expect((await run({ ...parts, top: "OpCapability Kernel" })).reasons.tunable).toMatch(/^kept: the host may set it/);
});

test("keeps what a non-semantic instruction names", async () => {
  const { reasons } = await run({
    top: 'OpExtension "SPV_KHR_non_semantic_info"\n%notes = OpExtInstImport "NonSemantic.Notes"',
    functions: `${procedure("noted", "")}\n%note = OpExtInst %void %notes 1 %noted`,
  });
  expect(reasons.noted).toBe("kept: the OpExtInst %note names it");
});

test("the line of a removed declaration passes to nothing else", async () => {
  const globals =
    "OpLine %file 5 0\n%idle = OpConstant %uint 7\nOpLine %file 6 0\n%used = OpConstant %uint 8\nOpNoLine";
  const functions = `OpLine %file 9 0${procedure("dead", "")}${procedure("live", "")}`;
  const body = "%sum = OpIAdd %uint %used %used\n%call = OpFunctionCall %void %live";
  const { lines } = await run({ notes: '%file = OpString "a"', globals, body, functions });
  expect(lines.filter((line) => line.includes("Line"))).toEqual(["OpLine %file 6 0", "OpNoLine"]);
});
