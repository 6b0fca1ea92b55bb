// Each finding has programs that must raise it, and near twins that must raise none.
import { computeShader, read, write } from "../generator/assembly.js";
import { glsl, runCode } from "./support.js";

const program = (body) => `layout(local_size_x = 64) in;
  layout(binding = 0) buffer Data { uint zero; uint flag; uint fixed4[4]; uint data[]; };
  layout(binding = 1, r32ui) uniform readonly uimage2D picture;
  shared uint tile[64];
  void wait() { barrier(); }
  void main() {
    uint i = gl_LocalInvocationIndex, g = gl_GlobalInvocationID.x;
    ${body}
  }`;
const request = { workgroups: [2, 1, 1], maxSteps: 1e6, values: { Data: { zero: 0, data: { length: 128 } } } };
const codesOf = ({ findings }) => [...new Set(findings.map(({ code }) => code))];

/** In each body, `«wrong¦right»` is the one place where the twins differ. */
const twins = {
  "out-of-bounds": [
    "data[g«+ 1¦»] = 0;",
    "data[g] = fixed4[i % «5¦4»];",
    "uint own[3] = uint[](1, 2, 3); data[g] = own[i «& 3¦% 3»];",
    "tile[i «- 1¦^ 1»] = 1;",
    "data[g] = (uvec4(g) + 1)[i % «5¦4»];",
    "data[g] = imageLoad(picture, ivec2(g «* 2¦», 0)).x;",
    "atomicAdd(data[«data.length()¦data.length() - 1»], 1);",
  ],
  "undefined-value": [
    "uint x«¦ = 0»; if (i > 3) x = 1; data[g] = x;",
    "uint x«¦ = 0»; if (x > 3) data[g] = 1;",
    "uint x«¦ = 0»; data[g] = fixed4[x & 3];",
    "uvec2 v; v.x = i; data[g] = (v * 2).«y¦x»;",
    "if (i < «63¦64») tile[i] = i; barrier(); data[g] = tile[63 - i];",
    "uint x; data[g] = mix(x, 1u, «i > 0¦i < 64»);",
    "float x, y = 1; data[g] = packHalf2x16(vec2(«x¦y», x)) & 0xffff;",
    "uint x; data[g] = bitfieldInsert(bitfieldInsert(x, «x¦i», 0, 16), «x¦g», 16, 16);",
    "uint x = subgroupShuffleUp(i, 1); if («true¦gl_SubgroupInvocationID > 0») data[g] = x;",
  ],
  "division-by-zero": [
    "data[g] = 7 / (i«¦ + 1»);",
    "data[g] = int(g) % int(zero«¦ + 3»);",
    "if (i «>= zero¦> zero») data[g] = uint(9ul / i);",
  ],
  "division-overflow": ["data[g] = int(0x80000000u + zero) / (int(zero) - «1¦2»);"],
  "over-wide-shift": ["data[g] = 1u << (i «¦& 31»);", "data[g] = uint(«uint16_t¦uint64_t»(g) >> (zero + 16));"],
  "data-race": [
    "tile[i] = i; «¦barrier();» data[g] = tile[63 - i];",
    "tile[i] = i; barrier(); uint x = tile[i ^ 1]; «¦barrier();» tile[i] = x;",
    "«flag += 1¦atomicAdd(flag, 1)»;",
    "data[«i¦g»] = g;",
    "data[g] = 1; memoryBarrierBuffer(); barrier(); if (data[g ^ «64¦32»] == 9) tile[i] = 1;",
    "atomicAdd(flag, 1); data[g] = «flag¦atomicOr(flag, 0)»;",
    "if (i == 0) tile[0] = 0; «¦barrier();» atomicAdd(tile[0], 1);",
    "if (i == 0) tile[0] = 0; barrier(); atomicAdd(tile[0], 1); «¦barrier();» if (i == 63) data[g] = tile[0];",
    "tile[i] = i; subgroupBarrier(); data[g] = tile[i & «31¦62»];",
  ],
  "divergent-barrier": [
    "if («i¦gl_WorkGroupID.x» < 1) barrier();",
    "if (i >= «32¦64») return; barrier();",
    "for (uint n = 0; n < «i / 32 + 1¦2»; n++) barrier();",
    "if («i¦zero» < 32) wait(); else wait();",
  ],
  "step-limit": ["for (uint n = 0; n != 9; n += «2¦3») data[g] = n;"],
};

describe.each(Object.entries(twins))("%s", (code, bodies) => {
  test.each(bodies)("%s", async (body) => {
    const found = [];
    for (const choice of ["$1", "$2"]) {
      const text = body.replace(/«(.*?)¦(.*?)»/g, choice);
      const module = glsl(program(text));
      const usesData = /data|flag|zero/.test(text);
      found.push(codesOf(await runCode(module, usesData ? request : { ...request, values: {} })));
    }
    expect(found[0]).toContain(code);
    expect(found[0].filter((other) => other !== code && other !== "undefined-value")).toEqual([]);
    expect(found[1]).toEqual([]);
  });
});

test("a race names both accesses, with their source lines and invocations", async () => {
  const { findings } = await runCode(
    glsl(program("if (g == 3) flag = 1;\nif (g == 70) data[0] = flag;"), "comp", ["-g"]),
    request,
  );
  expect(findings).toMatchObject([
    {
      code: "data-race",
      invocation: [70, 0, 0],
      source: { line: 9 },
      related: { invocation: [3, 0, 0], source: { line: 8 } },
    },
  ]);
});

test("an undefined value says where it came from", async () => {
  const { findings } = await runCode(glsl(program("uint forgotten; data[g] = forgotten + 1;")), request);
  expect(findings).toMatchObject([
    { message: expect.stringContaining("%forgotten"), related: { instruction: expect.any(Number) } },
  ]);
});

test("an output's component is at fault if it is given an undefined value, and not if it is left alone", async () => {
  const codes = async (body) =>
    codesOf(await runCode(glsl(`layout(location = 0) out vec4 c; void main() { ${body}; }`, "frag"), { size: [2, 2] }));
  expect(await codes("c.rgb += vec3(1)")).toEqual(["undefined-value"]);
  expect(await codes("c = vec4(vec3(1), c.a)")).toEqual([]);
});

test("bytes of one word that different invocations write are no race", async () => {
  const code = glsl(`layout(local_size_x = 8) in; layout(binding = 0) buffer Data { uint8_t data[]; };
    void main() { data[gl_LocalInvocationIndex] = uint8_t(1); }`);
  expect((await runCode(code)).findings).toEqual([]);
});

test("the first NaN is a finding only on request", async () => {
  const code = glsl(program("data[g] = floatBitsToUint(sqrt(3.0 - g) * 2.0);"));
  expect((await runCode(code, request)).findings).toEqual([]);
  expect((await runCode(code, { ...request, findNonFinite: true })).findings).toMatchObject([
    { code: "non-finite", invocation: [4, 0, 0] },
  ]);
});

test("reaching OpUnreachable is a finding", async () => {
  const body = `${read("%x", 0)}\n%is = OpIEqual %bool %x %u0\nOpSelectionMerge %end None\nOpBranchConditional %is %no %end
    %no = OpLabel\nOpUnreachable\n%end = OpLabel\n${write("%u5", 1)}`;
  const codes = (first) => runCode(computeShader({ body }), { values: { io: Uint32Array.of(first, 0) } }).then(codesOf);
  expect([await codes(0), await codes(1)]).toEqual([["unreachable"], []]);
});

test("what cannot run is a finding at its instruction, once it is reached", async () => {
  const code = glsl(`#extension GL_EXT_shader_realtime_clock : require
    layout(binding = 0) buffer Data { uint asks; uvec2 time; };
    void main() { if (asks != 0) time = clockRealtime2x32EXT(); }`);
  expect(await runCode(code, { values: { Data: { asks: 0 } } })).toMatchObject({ finished: true, findings: [] });
  expect(await runCode(code, { values: { Data: { asks: 1 } } })).toMatchObject({
    finished: false,
    findings: [{ code: "unsupported", message: expect.stringContaining("OpReadClockKHR") }],
  });
});

test("an endless loop, a huge dispatch and a huge allocation each meet a limit", async () => {
  const endless = glsl("layout(binding = 0) buffer Data { uint x; }; void main() { while (x == 0) x = 0; }");
  expect(await runCode(endless)).toMatchObject({ finished: false, findings: [{ code: "step-limit" }] });
  expect(await runCode(endless, { workgroups: [65535, 65535, 65535] })).toMatchObject({ finished: false, steps: 0 });
  const vast = glsl(
    "layout(local_size_x = 1024) in; void main() { uint a[500000]; a[gl_LocalInvocationIndex] = 1; barrier(); }",
  );
  expect(codesOf(await runCode(vast))).toEqual(["memory-limit"]);
  const long = runCode(glsl(program("data[g] = 1;")), { values: { Data: { data: { length: 2 ** 30 } } } });
  await expect(long).rejects.toMatchObject({ code: "too-large" });
});

test("a module with errors is refused with them", async () => {
  await expect(runCode(computeShader({ body: write("%missing", 0) }))).rejects.toMatchObject({
    code: "invalid-module",
    diagnostics: [{ severity: "error", message: expect.stringContaining("%missing") }],
  });
});
