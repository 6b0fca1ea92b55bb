// The everyday faults of a compiler, each of which says in its first lines what its user has to be told.
import { load } from "spirv-inspector";
import { cases } from "../support/fixtures.js";
import { wholeModule } from "./skeleton.js";

const error = (at, message, more) => ({ severity: "error", at, message: expect.stringMatching(message), ...more });
const atBlend = { source: { file: "blend.rs", line: 17, column: 9 } };

const expected = {
  "access-chain-result-type-with-line": [
    error("first", /point to the struct %Wrapped, but member 0 of %Table is the array %row/, {
      source: { file: "table.rs", line: 41, column: 9 },
      operand: 0,
      fix: "fix-access-chains",
    }),
  ],
  "array-stride-on-private-variable": [
    error("table", /%row .* ArrayStride, which a Private variable's type may not have/),
  ],
  "clip-distance-without-capability": [
    {
      severity: "warning",
      message: expect.stringMatching(/"main" writes the built-in ClipDistance \(%clip\).* the ClipDistance capability/),
    },
  ],
  "diagnostic-with-source-line": [atBlend, atBlend],
  "integer-add-of-float": [
    error("sum", /second operand %scale is a 32-bit float .* OpIAdd needs an integer/, { operand: 3 }),
  ],
  "sampled-image-used-in-later-block": [
    error("texel", /%pair is made in block %entry and used by %texel in block %join/),
  ],
  "selection-merges-at-continue-target": [
    error("OpSelectionMerge", /%next as its merge block, which is the continue target of the loop at %head/),
  ],
  "store-of-other-struct-type": [
    error(
      "OpStore",
      /%local points to the struct %Plain, .* %value is the struct %Laid.* only in decorations: .*Offset/,
    ),
  ],
};

test.each(cases("invalid"))("$name", async ({ name, text }) => {
  const module = await load(text);
  const diagnostics = module.diagnostics(text.includes("vulkan1.2") ? { targetEnv: "vulkan1.2" } : {});
  const placed = diagnostics.map((one) => {
    const { label, opcode } = module.instruction(one.instruction);
    return { ...one, at: label ?? opcode };
  });
  expect(placed).toMatchObject(expected[name]);
});

const codesOf = async (...lines) =>
  (await load(wholeModule(lines, {}))).diagnostics().map(({ severity, code }) => `${severity} ${code}`);

test("independent errors come together, and none that follows from them", async () => {
  const codes = await codesOf(
    "%sum = OpIAdd %u32 %u32_1 %f32_1",
    "%part = OpAccessChain %p_Private_f32 %var_Private_s_u32 %u32_0",
    "OpStore %part %sum",
    "OpStore %var_Input_u32 %sum",
  );
  expect(codes).toEqual(["error wrong-operand-type", "error wrong-result-type", "error forbidden-access"]);
});

test("what a newer capability may allow is only a warning", async () => {
  const uses = ["%t = OpTypeInt 64 0", "%x = OpLoad %u32 %var_Private_u32 !0x4000000"];
  expect(await codesOf(...uses)).toEqual(["error missing-capability", "error unknown-enumerant"]);
  expect(await codesOf("OpCapability !8100", ...uses)).toEqual([
    "warning unknown-enumerant",
    "warning missing-capability",
    "warning unknown-enumerant",
  ]);
});
