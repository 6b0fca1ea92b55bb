import { ifElse, passOn, resultOf } from "./code.js";

const fold = (body, parts) => passOn("fold-constants", { body, ...parts });
const bitsOf = (number) => new Uint32Array(Float32Array.of(number).buffer)[0];

test.each([
  ["OpIAdd %uint %u4294967295 %u3", 2],
  ["OpSDiv %uint %i_7 %i2", 2 ** 32 - 3],
  ["OpShiftRightArithmetic %uint %i_8 %u1", 2 ** 32 - 4],
  ["OpExtInst %uint %glsl UMin %u9 %u4", 4],
  ["OpConvertFToU %uint %f2_75", 2],
  ["OpBitcast %uint %f1_5", bitsOf(1.5)],
  ["OpIMul %uint %u0 %x", 0],
  ["OpSelect %uint %false %x %u6", 6],
])("%s is %i", async (operation, expected) => {
  const { lines, result } = await fold(`%result = ${operation}`);
  expect(lines).toContain(`${result} = OpConstant %uint ${expected}`);
});

test.each([
  "OpUDiv %uint %u1 %u0",
  "OpSDiv %uint %i_2147483648 %i_1",
  "OpShiftLeftLogical %uint %u1 %u32",
  "OpConvertFToU %uint %f_1",
])("%s is undefined, and stays", async (operation) => {
  expect((await fold(`%result = ${operation}`)).reasons.result).toMatch(/^kept: .* undefined/);
});

test("a specialization constant is not a constant", async () => {
  const globals = "%size = OpSpecConstant %uint 0\n%flag = OpSpecConstantTrue %bool";
  expect((await fold(`%result = OpIAdd %uint %size %u1\n${ifElse("%flag")}`, { globals })).changed).toBe(false);
});

describe("floats", () => {
  const globals = "%tiny = OpConstant %float 0x1p-126\n%huge = OpConstant %float 0x1p127";
  const foldFloat = (operation, annotations) =>
    fold(`%any = OpBitcast %float %x\n%value = ${operation}\n%result = OpBitcast %uint %value`, {
      globals,
      annotations,
    });

  test.each([
    ["OpFAdd %float %f1_5 %f2_25", 3.75],
    ["OpFMul %float %f_3 %f0_5", -1.5],
    ["OpFDiv %float %f1 %f8", 0.125],
    ["OpExtInst %float %glsl Sqrt %f6_25", 2.5],
    ["OpConvertUToF %float %u16777216", 2 ** 24],
  ])("%s is exactly %f", async (operation, expected) => {
    const { lines, result } = await foldFloat(operation);
    expect(lines).toContain(`${result} = OpConstant %uint ${bitsOf(expected)}`);
  });

  test.each([
    "OpFAdd %float %f0_1 %f0_2",
    "OpFAdd %float %huge %f1",
    "OpFDiv %float %f1 %f3",
    "OpFDiv %float %f1 %f0",
    "OpFMul %float %tiny %f0_5",
    "OpFMul %float %huge %f2",
    "OpExtInst %float %glsl Sqrt %f2",
    "OpExtInst %float %glsl Sin %f1",
    "OpConvertUToF %float %u16777217",
  ])("%s is not exact, and stays", async (operation) => {
    expect((await foldFloat(operation)).reasons.value).toMatch(/^kept: .* not exact/);
  });

  test.each([
    ["OpFMul %float %any %f1", true],
    ["OpFSub %float %any %f0", true],
    ["OpFAdd %float %any %f0", false],
    ["OpFMul %float %any %f0", false],
  ])("%s gives its operand back: %s", async (operation, folds) => {
    expect((await foldFloat(operation)).changed).toBe(folds);
  });

  test.each(["OpFAdd %float %f1 %f2", "OpFMul %float %any %f1"])("%s stays under NoContraction", async (operation) => {
    expect((await foldFloat(operation, "OpDecorate %value NoContraction")).changed).toBe(false);
  });
});

test("a narrow signed constant fills its word with its sign", async () => {
  const { lines } = await fold(
    "%narrow = OpSConvert %short %i_2\n%mixed = OpUConvert %ushort %x\n%sum = OpIAdd %short %narrow %mixed\n%result = OpSConvert %uint %sum",
    { capabilities: ["Int16"], globals: "%short = OpTypeInt 16 1\n%ushort = OpTypeInt 16 0" },
  );
  expect(lines).toContain("%short_n2 = OpConstant %short -2");
});

describe("composites", () => {
  const globals = "%pair = OpTypeVector %uint 2\n%quad = OpTypeVector %uint 4\n%Box = OpTypeStruct %uint %pair";

  test("a part is followed through inserts, shuffles and constructs", async () => {
    const { result } = await fold(
      `%made = OpCompositeConstruct %pair %x %u1
      %box = OpCompositeConstruct %Box %u5 %made
      %other = OpCompositeInsert %Box %y %box 0
      %inner = OpCompositeExtract %pair %other 1
      %turned = OpVectorShuffle %pair %inner %inner 1 0
      %result = OpCompositeExtract %uint %turned 1`,
      { globals },
    );
    expect(result).toBe("%x");
  });

  test("components that are taken out and put together become one shuffle", async () => {
    const { lines, bytes } = await fold(
      `%made = OpCompositeConstruct %pair %x %y
      %v = OpIAdd %pair %made %made
      %v0 = OpCompositeExtract %uint %v 0
      %v1 = OpCompositeExtract %uint %v 1
      %wide = OpCompositeConstruct %quad %v1 %u7 %v0 %u9
      %result = OpVectorExtractDynamic %uint %wide %x`,
      { globals },
    );
    expect(lines).toContainEqual(expect.stringMatching(/^%wide = OpVectorShuffle %quad %v %\w+ 1 3 0 5$/));
    expect(await Promise.all([0, 1, 2, 3].map((x) => resultOf(bytes, x, 50)))).toEqual([100, 7, 4, 9]);
  });
});

describe("branches", () => {
  test("an if on a constant loses its other arm and its phi, and what follows is folded too", async () => {
    const { lines, result, count, reasons } = await fold(`%known = OpULessThan %bool %u2 %u1
      ${ifElse("%known")}
      %chosen = OpPhi %uint %x %yes %u20 %no
      %result = OpIAdd %uint %chosen %u1`);
    expect(lines).toContain(`${result} = OpConstant %uint 21`);
    expect([count("OpSelectionMerge"), reasons.yes]).toEqual([0, "removed: no branch reaches this block"]);
  });

  test("a switch keeps one case if a break from inside an if needs it", async () => {
    const { lines, bytes } = await fold(`OpSelectionMerge %out None
      OpSwitch %u2 %out 1 %one 2 %two
      %one = OpLabel
      OpBranch %out
      %two = OpLabel
      OpSelectionMerge %rest None
      OpBranchConditional %c %leave %rest
      %leave = OpLabel
      OpBranch %out
      %rest = OpLabel
      OpBranch %out
      %out = OpLabel
      %result = OpPhi %uint %u0 %entry %u1 %one %x %leave %y %rest`);
    expect(lines).toContain("OpSwitch %u2 %two");
    expect([await resultOf(bytes, 3, 8), await resultOf(bytes, 8, 5)]).toEqual([3, 5]);
  });

  const loop = (enters, repeats, continuing = "") => `OpBranch %loop
    %loop = OpLabel
    %result = OpPhi %uint %x %entry %next %last
    OpLoopMerge %done %again None
    ${enters}
    %again = OpLabel
    %next = OpIAdd %uint %result %u1
    ${continuing || "OpBranch %last"}
    %last = OpLabel
    OpBranchConditional ${repeats} %loop %done
    %done = OpLabel`;

  test.each([
    ["is never entered", loop("OpBranchConditional %false %again %done", "%c")],
    ["never repeats", loop("OpBranch %again", "%false")],
  ])("a loop that %s is no loop", async (_, body) => {
    const { result, count } = await fold(body);
    expect([result, count("OpLoopMerge")]).toEqual(["%x", 0]);
  });

  test("a loop keeps its back edge behind an endless loop", async () => {
    const endless =
      "OpBranch %spin\n%spin = OpLabel\nOpLoopMerge %last %spin None\nOpBranchConditional %true %spin %last";
    const { lines } = await fold(loop("OpBranchConditional %c %again %done", "%c", endless));
    expect(lines).toEqual(expect.arrayContaining(["OpBranch %spin", "OpBranchConditional %c %loop %done"]));
  });

  test("a block is moved after the arm that has come to dominate it", async () => {
    const { lines } = await fold(`OpSelectionMerge %end None
      OpBranchConditional %true %arm %end
      %end = OpLabel
      OpBranch %tail
      %arm = OpLabel
      OpBranch %end
      %tail = OpLabel
      %result = OpIAdd %uint %x %y`);
    expect(lines.indexOf("%arm = OpLabel")).toBeLessThan(lines.indexOf("%end = OpLabel"));
  });
});
