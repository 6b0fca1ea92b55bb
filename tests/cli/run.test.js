import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { glsl } from "../run/support.js";
import { useScratchFolder } from "../support/scratch.js";
import { run } from "./run.js";

const scratch = useScratchFolder();
function file(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content instanceof Uint8Array || typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

const scaler = glsl(
  `layout(local_size_x = 4) in; layout(binding = 0) buffer Data { float by; uint count; float data[]; };
  void main() { data[gl_GlobalInvocationID.x] *= by; atomicAdd(count, 1); }`,
  "comp",
  ["-g"],
);
const input = { values: { Data: { by: 0.1, data: [1, 2, 3, "NaN"] } } };
const scale = (...args) => run(["run", "-", ...args], scaler);

test("it prints what was written, with floats as short as they can be", () => {
  const { status, text } = scale("--input", file("in.json", input));
  expect([status, text]).toEqual([
    0,
    expect.stringMatching(/Data.count .* 4\nData.data .* 0.1, 0.2, 0.3, NaN\nNo findings/),
  ]);
});

test("--template is an --input, and --json is an --expect", () => {
  const template = file("template.json", scale("--template", "--workgroups", "2").text);
  const written = file("out.json", scale("--input", file("in.json", input), "--json").text);
  expect(scale("--input", template, "--json").text).toBe(scale("--workgroups", "2", "--json").text);
  expect(scale("--input", file("in.json", input), "--expect", written)).toMatchObject({
    status: 0,
    text: expect.stringContaining("6 values as expected"),
  });
});

test.each([
  [{ Data: { data: [0.1, null, 0.3] } }, [], 0, /2 values as expected/],
  [{ Data: { data: { 1: 0.2001 } } }, [], 1, /Data.data\[1\] is 0.2, not 0.2001/],
  [{ Data: { data: { 1: 0.2001 } } }, ["--tolerance", "0.001"], 0, /1 value as expected/],
  [{ Data: { count: 5 } }, ["--tolerance", "2"], 1, /Data.count is 4, not 5/],
  [{ Data: { data: [0.1, 0.2, 0.3, "NaN", 0] } }, [], 1, /has 4 elements/],
  [{ Data: { cuont: 4 } }, [], 1, /no member called "cuont"/],
  [{ Other: 1 }, [], 1, /Other is not an output/],
  [{ Data: {} }, [], 1, /names no value to compare/],
])("--expect %j %j exits %i", (values, flags, status, message) => {
  const result = scale("--input", file("in.json", input), "--expect", file("out.json", { values }), ...flags);
  expect([result.status, result.text + result.errors]).toEqual([status, expect.stringMatching(message)]);
});

test("a finding has its source line and invocation, and exits 1", () => {
  file("data.bin", new Uint8Array(20));
  const { status, text } = scale("--input", file("in.json", `\uFEFF{ "values": { "Data": { "$file": "data.bin" } } }`));
  expect([status, text]).toEqual([1, expect.stringMatching(/\[out-of-bounds\] in invocation \(3, 0, 0\)\n.*:2: /)]);
});

test("--trace prints one invocation's steps", () => {
  expect(scale("--input", file("in.json", input), "--trace", "2").text).toMatch(/OpStore .*; %\w+.data\[2\] = 0.3\n/);
});

test("--png saves the picture, and a PNG can be a texture", () => {
  const code = glsl(
    "layout(binding = 0) uniform sampler2D t; layout(location = 0) out vec4 c; void main() { c = texelFetch(t, ivec2(gl_FragCoord), 0).bgra; }",
    "frag",
  );
  file(
    "t.png",
    PNG.sync.write(Object.assign(new PNG({ width: 2, height: 1 }), { data: Buffer.from([1, 2, 3, 255, 4, 5, 6, 7]) })),
  );
  const picture = join(scratch(), "out.png");
  expect(
    run(
      ["run", "-", "--size", "2x1", "--input", file("in.json", { values: { t: { $png: "t.png" } } }), "--png", picture],
      code,
    ).status,
  ).toBe(0);
  expect([...PNG.sync.read(readFileSync(picture)).data]).toEqual([3, 2, 1, 255, 6, 5, 4, 7]);
  const none = join(scratch(), "none.png");
  expect([scale("--png", none).status, existsSync(none)]).toEqual([2, false]);
});

test("bad input, and a module with errors, are refused with the cause", () => {
  expect(scale("--input", file("in.json", "{ values: 1 }"))).toMatchObject({
    status: 1,
    errors: expect.stringMatching(/in.json: error: This is not JSON/),
  });
  expect(
    run(["run", "-"], 'OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main "main"'),
  ).toMatchObject({
    status: 1,
    errors: expect.stringMatching(/<stdin>:3: error: .*%main[\s\S]*cannot run/),
  });
});
