// share-values, remove-dead-code and merge-blocks.
import { load } from "spirv-inspector";
import { write } from "../generator/assembly.js";
import { ifElse, passOn } from "./code.js";

const uniform = {
  annotations: `OpDecorate %Settings Block
    OpMemberDecorate %Settings 0 Offset 0
    OpDecorate %settings DescriptorSet 0
    OpDecorate %settings Binding 1`,
  globals: `%Settings = OpTypeStruct %uint
    %settings_pointer = OpTypePointer Uniform %Settings
    %setting_pointer = OpTypePointer Uniform %uint
    %settings = OpVariable %settings_pointer Uniform`,
};
const setting = (name) =>
  `${name}_at = OpAccessChain %setting_pointer %settings %u0\n${name} = OpLoad %uint ${name}_at`;

describe("share-values", () => {
  const share = (body, parts) => passOn("share-values", { body, ...parts });

  test("shares with a dominator, in either order of operands, and not with another arm", async () => {
    const arms = ifElse("%c", "%a = OpIAdd %uint %y %x\n%b = OpISub %uint %x %y", "%d = OpISub %uint %x %y");
    const { reasons } = await share(`%sum = OpIAdd %uint %x %y\n${arms}\n%result = OpISub %uint %y %x`);
    expect(reasons).toEqual({ a: "replaced by %sum, which computes the same on every path to here" });
  });

  test.each([
    ["nothing comes between", "%result = OpLoad %uint %x_at", "%x"],
    ["a store comes between", `${write("%y", 5)}\n%result = OpLoad %uint %x_at`, "%result"],
    ["a barrier comes between", "OpControlBarrier %u2 %u2 %u72\n%result = OpLoad %uint %x_at", "%result"],
    ["it is volatile", "%result = OpLoad %uint %x_at Volatile", "%result"],
    ["it is uniform", `${setting("%s")}\n${ifElse("%c", write("%y", 5))}\n${setting("%result")}`, "%s"],
  ])("a second load, when %s", async (_, body, expected) => {
    expect((await share(body, uniform)).result).toBe(expected);
  });

  test("keeps each load of coherent memory", async () => {
    const { changed } = await share("%result = OpLoad %uint %x_at", { annotations: "OpMemberDecorate %Io 0 Coherent" });
    expect(changed).toBe(false);
  });

  test("keeps what is decorated otherwise", async () => {
    const body = "%sum = OpIAdd %uint %x %y\n%result = OpIAdd %uint %x %y";
    const { reasons } = await share(body, { annotations: "OpDecorate %sum RelaxedPrecision" });
    expect(reasons.result).toBe("kept: %sum computes the same, but with other decorations");
  });

  test("keeps a subgroup operation that other invocations run", async () => {
    const sum = (name) => `${name} = OpGroupNonUniformIAdd %uint %u3 Reduce %x`;
    const body = `${sum("%result")}\n${sum("%again")}\n${ifElse("%c", sum("%some"))}`;
    expect(Object.keys((await share(body, { capabilities: ["GroupNonUniformArithmetic"] })).reasons)).toEqual([
      "again",
    ]);
  });
});

describe("remove-dead-code", () => {
  const sweep = (body, parts) => passOn("remove-dead-code", { body: `${body}\n%result = OpNot %uint %x`, ...parts });

  test("removes an if that only feeds a variable that nothing reads", async () => {
    const { reasons, count } = await sweep(ifElse("%c", "%a = OpIAdd %uint %x %y\nOpStore %v %a"), {
      locals: "%v = OpVariable %local Function",
    });
    expect(["OpVariable", "OpIAdd", "OpULessThan", "OpSelectionMerge"].map(count)).toEqual([0, 0, 0, 0]);
    expect(reasons.v).toBe("removed: nothing reads it");
  });

  test.each([
    ["a store", write("%y", 5)],
    ["an atomic", "%old = OpAtomicIIncrement %uint %y_at %u1 %u0"],
    ["a volatile load", "%seen = OpLoad %uint %y_at Volatile"],
    ["a return", "OpReturn\n%after = OpLabel"],
  ])("keeps an if with %s", async (_, arm) => {
    expect((await sweep(ifElse("%c", arm))).count("OpSelectionMerge")).toBe(1);
  });

  test("removes values that only feed each other, and keeps their loop and the if around it", async () => {
    const { count } = await sweep(
      ifElse(
        "%c",
        `OpBranch %loop
        %loop = OpLabel
        %i = OpPhi %uint %u0 %yes %next %loop
        %next = OpIAdd %uint %i %u1
        OpLoopMerge %done %loop None
        OpBranchConditional %c %loop %done
        %done = OpLabel`,
      ),
    );
    expect(["OpPhi", "OpLoopMerge", "OpSelectionMerge"].map(count)).toEqual([0, 1, 1]);
  });
});

test.each([
  ["remove-dead-code", setting("%unused")],
  ["fold-constants", ifElse("%false", setting("%unused"))],
])("a descriptor stays in use when %s removes its last use", async (pass, body) => {
  const { bytes, reasons, count } = await passOn(pass, { ...uniform, body: `${body}\n%result = OpNot %uint %x` });
  expect([count("OpCopyObject"), reasons.settings]).toEqual([1, expect.stringMatching(/^kept in use/)]);
  const optimised = (await load(bytes)).transform(["optimize"]).module;
  expect(optimised.reflect().entryPoints[0].uses).toHaveLength(2);
});

describe("merge-blocks", () => {
  test("joins a chain, and replaces its phis", async () => {
    const body = "OpBranch %b\n%b = OpLabel\nOpBranch %d\n%d = OpLabel\n%result = OpPhi %uint %y %b";
    const { result, count } = await passOn("merge-blocks", { body });
    expect([result, count("OpLabel")]).toEqual(["%y", 1]);
  });

  test("puts a loop's test in its header, and makes its body the continue target", async () => {
    const { lines, reasons } = await passOn("merge-blocks", {
      body: `OpBranch %loop
        %loop = OpLabel
        %result = OpPhi %uint %x %entry %next %again
        OpLoopMerge %done %again None
        OpBranch %test
        %test = OpLabel
        %more = OpULessThan %bool %result %y
        OpBranchConditional %more %body %done
        %body = OpLabel
        OpBranch %again
        %again = OpLabel
        %next = OpIAdd %uint %result %u1
        OpBranch %loop
        %done = OpLabel`,
    });
    expect(Object.keys(reasons)).toEqual(["test", "again"]);
    expect(lines).toEqual(
      expect.arrayContaining(["OpLoopMerge %done %body None", "%result = OpPhi %uint %x %entry %next %body"]),
    );
  });

  test("keeps a merge block that one arm leads to", async () => {
    const body = `${ifElse("%c").replace("%yes = OpLabel\n\nOpBranch %end", "%yes = OpLabel\nOpReturn")}\n%result = OpNot %uint %x`;
    expect((await passOn("merge-blocks", { body })).reasons.end).toMatch(/^kept: it is the merge block of %entry/);
  });
});
