// The control-flow cases, made into compute shaders that record each block that they pass through.
import { cases } from "../support/fixtures.js";
import { spirvAs, validationError } from "../support/reference.js";
import { expectSameBuffers, storage, translate, useWebGpu } from "./translate.js";

const gpu = useWebGpu();
const all = cases("control-flow");
const firstStep = 4;

/** Words 0 to 3 of the buffer are a switch's selector, the number of steps, %g and %a[1]. The steps follow. */
function asCompute(text) {
  const word = (name, index) => `%${name} = OpAccessChain %word %io %i0 ${index}`;
  const labels = [...text.matchAll(/^\s*%(\d+) = OpLabel/gm)].map(([, label]) => label);
  const record = (block, label) => `${block}%step${label} = OpFunctionCall %void %record %label${label}\n`;
  const header = `OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %words ArrayStride 4
OpMemberDecorate %Io 0 Offset 0
OpDecorate %Io BufferBlock
OpDecorate %io DescriptorSet 0
OpDecorate %io Binding 0`;
  const declarations = `%words = OpTypeRuntimeArray %int
%Io = OpTypeStruct %words
%io_pointer = OpTypePointer Uniform %Io
%word = OpTypePointer Uniform %int
%io = OpVariable %io_pointer Uniform
%takes_int = OpTypeFunction %void %int
%i3 = OpConstant %int 3
%first_step = OpConstant %int ${firstStep}
${labels.map((label) => `%label${label} = OpConstant %int ${label}`).join("\n")}
%record = OpFunction %void None %takes_int
%label = OpFunctionParameter %int
%record_entry = OpLabel
${word("count_at", "%i1")}
%count = OpLoad %int %count_at
%slot = OpIAdd %int %count %first_step
${word("slot_at", "%slot")}
OpStore %slot_at %label
%more = OpIAdd %int %count %i1
OpStore %count_at %more
OpReturn
OpFunctionEnd
%main = OpFunction %void None %fn
%main_entry = OpLabel
%element = OpAccessChain %pi %a %i1
OpStore %element %i0
OpStore %g %i0
%ran = OpFunctionCall %void %100
%final_g = OpLoad %int %g
${word("g_at", "%i2")}
OpStore %g_at %final_g
%final_element = OpLoad %int %element
${word("element_at", "%i3")}
OpStore %element_at %final_element
OpReturn
OpFunctionEnd
`;
  return text
    .replace(/%(\d+) = OpLabel\n(?:.*OpPhi.*\n)*/g, record)
    .replace(
      /(OpSelectionMerge.*\n\s*OpSwitch) %i1/,
      `${word("selector_at", "%i0")}\n%selector = OpLoad %int %selector_at\n$1 %selector`,
    )
    .replace(/OpEntryPoint.*\n\s*OpExecutionMode.*/, header)
    .replace("%100 = OpFunction", `${declarations}$&`);
}

const repeat = (count, blocks) => Array(count).fill(blocks).flat();

// Worked out from each case's branches: the selector, the blocks that run, and the final %g and %a[1].
const runs = [
  ["header-value-used-in-nested-arm", 0, [10, 20, 30, 40, 99], 0, 0],
  ["inner-loop-value-feeds-outer-phi", 0, [10, 20, 30, 40, 99], 1, 0],
  ["loop-break-from-inside-switch", 1, [10, 20, 30, 40, 99], 0, 0],
  ["loop-is-its-own-continue-target", 0, [10, 20, 30, 99], 0, 0],
  ["phi-at-merge", 0, [10, 20, 99], 0, 0],
  ["phi-input-reads-another-phi", 0, [10, ...repeat(9, [20, 30, 80]), 20, 99], 16, 0],
  ["phi-read-after-bottom-tested-loop", 0, [10, ...repeat(9, [20]), 99], 8, 0],
  ["pointer-made-in-selection-header", 0, [10, 20, 99], 0, 1],
  ["pointer-used-after-loop", 0, [10, 20, 99], 0, 2],
  ["switch-fallthrough", 0, [10, 20, 30, 99], 0, 0],
  ["switch-fallthrough", 1, [10, 30, 99], 0, 0],
  ["switch-fallthrough", 2, [10, 50, 40, 60, 99], 0, 0],
  ["switch-fallthrough", 3, [10, 60, 99], 0, 0],
  ["switch-fallthrough", 7, [10, 40, 60, 99], 0, 0],
  ["unreachable-block-feeds-phi", 0, [10, 99], 0, 0],
  // As written it never ends, so it takes the other branch.
  ["loop-header-chooses-two-body-blocks", 0, [10, 20, 40, 99], 0, 0, ["%true %30 %40", "%true %40 %30"]],
];

test.each(runs)("%s with selector %i", async (name, selector, steps, g, element, change = ["", ""]) => {
  const code = spirvAs(asCompute(all.find((it) => it.name === name).text.replace(...change)));
  const job = { name, code, buffers: [storage([selector, ...Array(firstStep - 1 + steps.length).fill(0)])] };
  // A case that is invalid is not called complete, but its text is still right.
  expect(await gpu.compute([{ ...job, wgsl: await translate(code) }])).toEqual([
    [[selector, steps.length, g, element, ...steps]],
  ]);
  if (validationError(code) === "") await expectSameBuffers(gpu, [job]);
});

test.each(all)("$name compiles as it is", async ({ text }) => {
  const { code, unsupported } = await translate(text);
  const isValid = validationError(spirvAs(text)) === "";
  expect(unsupported).toMatchObject(isValid ? [] : [{ reason: expect.stringMatching(/^the module has/) }]);
  expect(await gpu.compile([code])).toEqual([""]);
});
