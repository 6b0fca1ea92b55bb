// WebAssembly's stack is small, and a pass that recursed would overflow it on these.
import { procedure, shader, transformed } from "./support.js";

const length = 100_000;
const each = (line) => Array.from({ length }, (_, index) => line(index, index + 1)).join("\n");
const decisionsOf = async (pass, parts) => (await transformed(shader(parts), [pass])).steps[0].decisions;
const callTwice = "%first = OpFunctionCall %void %f0\n%second = OpFunctionCall %void %f0";

test("a chain of calls is followed to its end", async () => {
  const calls = each((at, next) => procedure(`f${at}`, `%call${at} = OpFunctionCall %void %f${next}`));
  const [{ reason }] = await decisionsOf("private-to-local", {
    globals: "%x = OpVariable %private_uint Private",
    body: callTwice,
    functions: calls + procedure(`f${length}`, "%value = OpLoad %uint %x\nOpStore %x %value"),
  });
  expect(reason).toMatch(`kept: %f${length} is reached from %f0, which is called twice`);
});

test("a chain of pointers is followed to its end", async () => {
  const copies = each((at, next) => `%p${next} = OpCopyObject %private_uint %p${at}`);
  const [{ reason }] = await decisionsOf("private-to-local", {
    globals: "%p0 = OpVariable %private_uint Private",
    body: callTwice,
    functions: procedure("f0", `${copies}\nOpStore %p${length} %u1\n%value = OpLoad %uint %p0`),
  });
  expect(reason).toMatch(/every call writes all of it/);
});

test("a chain of blocks is turned round", async () => {
  const body = `OpBranch %b0\n${each((at) => `%b${length - at - 1} = OpLabel\nOpBranch %b${length - at}`)}\n%b${length} = OpLabel`;
  expect(await decisionsOf("order-blocks", { body })).toHaveLength(length - 1);
});

test("a chain of types is turned round, and one use keeps all of it", async () => {
  const globals = `${each((at, next) => `%t${at} = OpTypeStruct %t${next}`)}\n%t${length} = OpTypeFloat 32`;
  expect(await decisionsOf("order-globals", { globals })).toHaveLength(length);
  expect(await decisionsOf("remove-unused", { globals, body: "%value = OpUndef %t0" })).toHaveLength(7);
});
