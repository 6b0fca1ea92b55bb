// Whether a function that is called twice overwrites a variable before it reads it.
import { afterPass, procedure, shader } from "./support.js";

const globals = `%pair = OpTypeArray %uint %u2
  %record = OpTypeStruct %uint %pair
  %private_pair = OpTypePointer Private %pair
  %private_record = OpTypePointer Private %record
  %float = OpTypeFloat 32
  %private_float = OpTypePointer Private %float
  %zeros = OpConstantNull %pair
  %half = OpConstant %float 0.5
  %chosen = OpSpecConstant %uint 1
  %x = OpVariable %private_uint Private
  %y = OpVariable %private_uint Private
  %r = OpVariable %private_record Private
  %whole = OpVariable %private_float Private`;

async function isMoved(variable, body) {
  const text = shader({
    top: '%glsl = OpExtInstImport "GLSL.std.450"',
    globals,
    body: "%first = OpFunctionCall %void %f\n%second = OpFunctionCall %void %f",
    functions: procedure("f", body),
  });
  const reason = (await afterPass("private-to-local", text)).reasons[variable];
  expect(reason).toMatch(/^moved|what the last call wrote$/);
  return reason.startsWith("moved");
}

const write = "OpStore %x %u1\n";
const read = "%seen = OpLoad %uint %x\n";
const branch = (yes, no, name = "if") => `OpSelectionMerge %${name}_end None
  OpBranchConditional %true %${name}_yes %${name}_no
  %${name}_yes = OpLabel\n${yes} OpBranch %${name}_end
  %${name}_no = OpLabel\n${no} OpBranch %${name}_end
  %${name}_end = OpLabel\n`;
const whileLoop = (body) => `OpBranch %head
  %head = OpLabel
  OpLoopMerge %done %body None
  OpBranchConditional %true %body %done
  %body = OpLabel\n${body} OpBranch %head
  %done = OpLabel\n`;

test.each([
  ["a read after a write", write + read, true],
  ["a read before a write", read + write, false],
  ["a write and no read", write, true],
  ["a write on both arms", branch(write, write) + read, true],
  ["a write on one arm", branch(write, "") + read, false],
  ["a write on the other arm", branch(write, read), false],
  ["a write and a read on one arm", branch(write + read, ""), true],
  ["a write in a loop that may not run", whileLoop(write) + read, false],
  ["a read in a loop before its write", whileLoop(read + write), false],
  ["a write before a loop", write + whileLoop(read + write), true],
  ["a read that nothing reaches", `${write}OpReturn\n%dead = OpLabel\n${read}`, true],
  [
    "a write that nothing reaches",
    `OpBranch %on\n%dead = OpLabel\n${write}OpBranch %on\n%on = OpLabel\n${read}`,
    false,
  ],
  ["a write through a copy", `%copy = OpCopyObject %private_uint %x\nOpStore %copy %u1\n${read}`, true],
  ["a copy into it", `OpCopyMemory %x %y\n${read}`, true],
  ["a copy out of it", `OpCopyMemory %y %x\n${write}`, false],
  ["a copy onto itself", "OpCopyMemory %x %x", false],
  [
    "a thousand selections after a write",
    write + [...Array(1000).keys()].map((n) => branch("", "", `s${n}`)).join("") + read,
    true,
  ],
])("%s", async (_, body, moves) => {
  expect(await isMoved("x", body)).toBe(moves);
});

let pointers = 0;
function part(...indexes) {
  const isPair = indexes.length === 1 && indexes[0] === "%u1";
  const pointer = `%part${++pointers}`;
  return `${pointer} = OpAccessChain ${isPair ? "%private_pair" : "%private_uint"} %r ${indexes.join(" ")}
    OpStore ${pointer} ${isPair ? "%zeros" : "%u1"}\n`;
}

test.each([
  ["every member", part("%u0") + part("%u1"), true],
  ["every scalar", part("%u1", "%u1") + part("%u0") + part("%u1", "%u0"), true],
  ["all but one scalar", part("%u0") + part("%u1", "%u0") + part("%u1", "%u0"), false],
  ["an element that a specialization chooses", part("%u0") + part("%u1", "%u0") + part("%u1", "%chosen"), false],
  ["an element past the end", part("%u0") + part("%u1", "%u0") + part("%u1", "%u2"), false],
  ["a member, or its elements", part("%u0") + branch(part("%u1"), part("%u1", "%u0") + part("%u1", "%u1")), true],
  ["one member on each arm", branch(part("%u0"), part("%u1")), false],
])("writes to %s", async (_, body, moves) => {
  expect(await isMoved("r", `${body}%seen = OpLoad %record %r`)).toBe(moves);
});

test("Modf writes through its pointer", async () => {
  const [modf, load] = ["%fraction = OpExtInst %float %glsl Modf %half %whole\n", "%seen = OpLoad %float %whole\n"];
  expect(await isMoved("whole", modf + load)).toBe(true);
  expect(await isMoved("whole", load + modf)).toBe(false);
});
