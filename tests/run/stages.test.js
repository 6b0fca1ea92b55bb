// Vertex shaders, storage images, kernels, and the ways of giving inputs.
import { readValue } from "spirv-inspector";
import { runOnVulkan } from "../vulkan/runner.js";
import { glsl, runCode, withModule, wordsOf } from "./support.js";

const written = ({ outputs }) =>
  Object.fromEntries(outputs.map(({ name, type, bytes }) => [name, readValue(type, bytes)]));

test("a vertex shader has an output for each vertex of each instance", async () => {
  const code = glsl(
    `layout(location = 0) in vec2 place; layout(location = 0) out int number;
    layout(binding = 0, row_major) uniform View { mat2 turn; }; layout(push_constant) uniform Push { float depth; };
    void main() { gl_Position = vec4(turn * place, depth, 1); number = gl_InstanceIndex * 10 + gl_VertexIndex; }`,
    "vert",
  );
  const values = {
    place: [
      [1, 2],
      [3, 4],
    ],
    View: {
      turn: [
        [0, 1],
        [-1, 0],
      ],
    },
    Push: { depth: 0.25 },
  };
  const result = await runCode(code, { vertices: 2, instances: 2, values });
  expect((await runCode(code, { vertices: 2, trace: [1, 0, 0] })).trace.subgroup).toHaveLength(2);
  const { number, gl_PerVertex } = written(result);
  expect([result.findings, number]).toEqual([[], [0, 1, 10, 11]]);
  expect(gl_PerVertex.slice(2).map(({ gl_Position }) => gl_Position)).toEqual([
    [-2, 1, 0.25, 1],
    [-4, 3, 0.25, 1],
  ]);
});

test("a storage image keeps what its format can", async () => {
  const code =
    glsl(`layout(local_size_x = 2) in; layout(binding = 0, rg8) uniform image2D bytes; layout(binding = 1, r32ui) uniform uimage2D sums;
    void main() { int i = int(gl_LocalInvocationIndex); imageStore(bytes, ivec2(i, 0), vec4(0.2001 + i, -1, 1, 0)); imageAtomicAdd(sums, ivec2(0), 3 + i); }`);
  const values = { bytes: { width: 2, height: 1 }, sums: { width: 1, height: 1, fill: "zeros" } };
  expect(written(await runCode(code, { values }))).toEqual({
    bytes: [
      [Math.fround(0.2), 0, 0, 1],
      [1, 0, 0, 1],
    ],
    sums: [[7, 0, 0, 0]],
  });
});

test("storage images are read, written and measured as on lavapipe", async () => {
  const code = glsl(`layout(local_size_x = 3, local_size_y = 2, local_size_z = 2) in;
    layout(binding = 0, rgba32i) uniform readonly iimage2DArray from; layout(binding = 1, rgba32i) uniform iimage3D to;
    void main() { ivec3 p = ivec3(gl_LocalInvocationID); imageStore(to, p.zxy, imageLoad(from, p) * ivec4(imageSize(from), imageSize(to).y)); }`);
  const texels = Int32Array.from({ length: 48 }, (_, at) => at - 9);
  const [from, to] = [
    { width: 3, height: 2, layers: 2 },
    { width: 2, height: 3, depth: 2 },
  ];
  const buffers = [
    { kind: "storage-image", image: { ...from, view: "2DArray", format: "int" }, words: texels },
    { kind: "storage-image", image: { ...to, view: "3D", format: "int" }, words: new Uint32Array(48) },
  ];
  const { outputs } = await runCode(code, { values: { from: { ...from, texels }, to } });
  expect([...wordsOf(outputs[0].bytes)]).toEqual([...runOnVulkan([{ code, buffers }])[0][1]]);
});

test("specialization sets a workgroup's size and an array's length", async () => {
  const code =
    glsl(`layout(local_size_x_id = 0) in; layout(constant_id = 1) const int count = 1; layout(constant_id = 2) const bool doubles = false;
    layout(binding = 0) buffer Data { int data[]; };
    void main() { int own[count * 2]; data[gl_LocalInvocationIndex] = own.length() * (doubles ? 2 : 1); }`);
  const result = await runCode(code, {
    specialization: { 0: 3, 1: 5, 2: true },
    values: { Data: { data: [0, 0, 0, 0] } },
  });
  expect(written(result).Data.data).toEqual([20, 20, 20, 0]);
});

/** Sums `count` floats from each invocation's own onward, in a loop with two entries that no structure could state. */
const kernel = `OpCapability Addresses
  OpCapability Kernel
  OpCapability Int64
  %cl = OpExtInstImport "OpenCL.std"
  OpMemoryModel Physical64 OpenCL
  OpEntryPoint Kernel %main "sum" %gid
  OpName %from "from"
  OpName %to "to"
  OpName %count "count"
  OpDecorate %gid BuiltIn GlobalInvocationId
  %void = OpTypeVoid
  %bool = OpTypeBool
  %long = OpTypeInt 64 0
  %float = OpTypeFloat 32
  %long3 = OpTypeVector %long 3
  %input = OpTypePointer Input %long3
  %global = OpTypePointer CrossWorkgroup %float
  %signature = OpTypeFunction %void %global %global %long
  %zero = OpConstant %long 0
  %one = OpConstant %long 1
  %none = OpConstant %float 0
  %gid = OpVariable %input Input
  %main = OpFunction %void None %signature
  %from = OpFunctionParameter %global
  %to = OpFunctionParameter %global
  %count = OpFunctionParameter %long
  %entry = OpLabel
  %ids = OpLoad %long3 %gid
  %i = OpCompositeExtract %long %ids 0
  %start = OpInBoundsPtrAccessChain %global %from %i
  %first = OpIEqual %bool %i %zero
  OpBranchConditional %first %add %test
  %test = OpLabel
  %n = OpPhi %long %zero %entry %next %add
  %sum = OpPhi %float %none %entry %more %add
  %goes = OpULessThan %bool %n %count
  OpBranchConditional %goes %add %done
  %add = OpLabel
  %m = OpPhi %long %zero %entry %n %test
  %so_far = OpPhi %float %none %entry %sum %test
  %place = OpPtrAccessChain %global %start %m
  %x = OpLoad %float %place
  %size = OpExtInst %float %cl fabs %x
  %more = OpFAdd %float %so_far %size
  %next = OpIAdd %long %m %one
  OpBranch %test
  %done = OpLabel
  %result = OpPtrAccessChain %global %to %i
  OpStore %result %sum
  OpReturn
  OpFunctionEnd`;

test("a kernel takes its arguments by name, and needs no structure", async () => {
  const run = (count) =>
    runCode(kernel, { workgroupSize: [3, 1, 1], values: { from: [1, -2, 4, -8], to: { length: 3 }, count } });
  const fitting = await run(2);
  expect([fitting.findings, written(fitting).to]).toEqual([[], [3, 6, 12]]);
  expect((await run(3)).findings).toMatchObject([{ code: "out-of-bounds", invocation: [2, 0, 0] }]);
});

const shifter = glsl(`layout(local_size_x = 4) in; struct Item { vec3 at; uint kind; };
  layout(binding = 1) buffer Items { Item items[]; }; layout(binding = 0) uniform Settings { float by; };
  void main() { items[gl_GlobalInvocationID.x].at += by; }`);

test("the template, through JSON, gives what no request does", () =>
  withModule(shifter, (module) => {
    const { template } = module.runInputs();
    expect(Object.keys(template.values).sort()).toEqual(["Items", "Settings"]);
    expect(module.run(JSON.parse(JSON.stringify(template)))).toEqual(module.run());
  }));

test("buffers come back in the request's order, and the caller's are not changed", async () => {
  const given = [new Float32Array(16), Float32Array.of(2), Float32Array.of(9)];
  const buffers = [1, 0, 7].map((binding, at) => ({ set: 0, binding, bytes: new Uint8Array(given[at].buffer) }));
  const result = await runCode(shifter, { buffers });
  expect(result.buffers.map(({ binding, bytes }) => [binding, new Float32Array(bytes.buffer)[0]])).toEqual([
    [1, 2],
    [0, 2],
    [7, 9],
  ]);
  expect(given[0][0]).toBe(0);
});

test.each([
  [{ values: { Setings: {} } }, /no input called "Setings". It has: .*Settings/],
  [
    { values: { Items: { items: [{ at: [1, 2] }] } } },
    /Items.items\[0\].at is of type .*, which cannot be a list of 2/,
  ],
  [{ values: { Items: { items: [{ kind: -1 }] } } }, /Items.items\[0\].kind .* cannot be -1/],
  [{ workgroup: [2] }, /no field called "workgroup"/],
  [{ trace: [4, 0, 0] }, /no invocation of this run/],
])("a bad request names its fault: %j", (request, message) =>
  expect(runCode(shifter, request)).rejects.toMatchObject({
    code: "bad-argument",
    message: expect.stringMatching(message),
  }),
);
