// What is recorded of one invocation, for stepping through it.
import { generateModules, spirvOpt } from "../generator/compile.js";
import { glsl, runJob, withModule } from "./support.js";

const source = `layout(local_size_x = 4) in; layout(binding = 0) buffer Data { uint data[]; }; shared uint tile[4];
  uint twice(uint x) { return x * 2; }
  void main() {
    uint i = gl_LocalInvocationIndex, sum = 0;
    for (uint n = 0; n < i; n++) sum += twice(n + 1);
    tile[i] = sum;
    barrier();
    data[i] = tile[3 - i] + 12 / (sum - 6);
  }`;

const traced = (code, trace) =>
  withModule(code, (module) => {
    const result = module.run({ trace });
    const described = (step) => ({ ...step, opcode: module.instruction(step.instruction).opcode });
    return { ...result, steps: result.trace.steps.map(described) };
  });

test("each step has its value, its depth of calls and the lanes that ran it", async () => {
  const { steps } = await traced(glsl(source), [3, 0, 0]);
  const returns = steps.filter(({ opcode }) => opcode === "OpReturnValue");
  expect(returns.map(({ value, depth, lanes }) => [value, depth, lanes])).toEqual([
    [2, 1, 0b1110],
    [4, 1, 0b1100],
    [6, 1, 0b1000],
  ]);
  expect(steps.at(-1)).toMatchObject({ opcode: "OpReturn", depth: 0, lanes: 0b1111 });
});

test("a load leads to its store, in this invocation or another", async () => {
  const { steps } = await traced(glsl(source), [1, 0, 0]);
  const loads = steps.filter(({ opcode }) => opcode === "OpLoad");
  const own = loads.filter(({ storedAt }) => storedAt !== undefined);
  expect(own.length).toBeGreaterThan(8);
  for (const { storedAt, value, variable } of own)
    expect(steps[storedAt]).toMatchObject({ opcode: "OpStore", value, variable });
  expect(loads.filter(({ storedBy }) => storedBy)).toMatchObject([
    { value: 6, path: "[2]", storedBy: { invocation: [2, 0, 0] } },
  ]);
});

test("a phi leads to the value that it chose", async () => {
  const { steps } = await traced(spirvOpt(glsl(source), ["-O"]), [3, 0, 0]);
  const chosen = steps.filter(({ opcode, operands }) => opcode === "OpPhi" && operands.length > 0);
  expect(chosen.map(({ value }) => value).sort((a, b) => a - b)).toEqual([1, 2, 2, 3, 6, 12]);
  for (const { value, operands } of chosen) expect(steps[operands[0].step].value).toBe(value);
});

test("a finding says which step it is, only for its own invocation", async () => {
  const { steps, findings } = await traced(glsl(source), [2, 0, 0]);
  expect(findings.map(({ code, step }) => [code, steps[step].opcode])).toEqual([["division-by-zero", "OpUDiv"]]);
  expect((await traced(glsl(source), [1, 0, 0])).findings[0]).not.toHaveProperty("step");
});

test("a trace that is cut short says so", () =>
  withModule(glsl("layout(binding = 0) buffer Data { uint x; }; void main() { while (x < 20000) x++; }"), (module) => {
    const { trace, finished } = module.run({ trace: [0, 0, 0] });
    expect([finished, trace.complete, trace.steps.length]).toEqual([true, false, 100_000]);
  }));

test.each([0, 1, 2])("tracing changes no result of seed %i", async (seed) => {
  for (const job of generateModules(seed)) {
    const { words, trace } = await runJob(job, { trace: [0, 0, 0] });
    expect(words).toEqual((await runJob(job)).words);
    expect(trace.steps.flatMap(({ operands }, index) => operands.filter(({ step }) => step >= index))).toEqual([]);
  }
});
