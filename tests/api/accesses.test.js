import { compileGlsl } from "../generator/compile.js";
import { fixtureText } from "../support/fixtures.js";
import { labelled } from "../support/labelled.js";
import { validationError } from "../support/reference.js";
import { wholeModule } from "../validate/skeleton.js";

/** By variable, a line for each instruction that uses it, such as "writes OpStore in main > clear". */
async function accessesIn(source) {
  const { module, names } = await labelled(source);
  const { resources } = module.reach(0);
  const linesOf = (access) =>
    ["reads", "writes", "escapes"].flatMap((kind) =>
      access[kind].map((index) => {
        const path = names(access.path).map((name) => name.replace(/_.*/, ""));
        return `${kind} ${module.instruction(index).opcode} in ${path.join(" > ")}`;
      }),
    );
  for (const { read, written, accesses } of resources) {
    const has = (kind) => accesses.some((access) => access[kind].length + access.escapes.length > 0);
    expect({ read, written }).toEqual({ read: has("reads"), written: has("writes") });
  }
  return Object.fromEntries(resources.map(({ label, accesses }) => [label, accesses.flatMap(linesOf)]));
}

test.each([
  ["texture-through-local", { tex: ["reads OpImageFetch in main"] }],
  ["tensor-written", { tensor: ["writes OpTensorWriteARM in main"] }],
  ["size-query-of-write-only-image", { target: ["writes OpImageWrite in main"], list: ["writes OpStore in main"] }],
])("%s", async (name, expected) => {
  expect(await accessesIn(fixtureText(`cases/reflection/${name}.spvasm`))).toEqual(expected);
});

test("every writer is listed with its calls, and asking for a length is no read", async () => {
  expect(await accessesIn(compileGlsl(fixtureText("cases/reflection/several-writers.comp")))).toMatchObject({
    data: [
      "writes OpStore in main > clear",
      "writes OpStore in main > deep > store",
      "reads OpAtomicIAdd in main > deep > bump",
      "writes OpAtomicIAdd in main > deep > bump",
    ],
    rob: ["reads OpLoad in main > deep > fetch > fetch2"],
    img: ["reads OpAtomicIAdd in main", "writes OpAtomicIAdd in main"],
  });
});

describe("of two images, %a is read and %b is written", () => {
  const images = (body) =>
    wholeModule(
      `%image = OpTypeImage %f32 2D 0 0 0 2 Rgba8; %Pair = OpTypeStruct %image %image
       %a = OpVariable %p_UniformConstant_image UniformConstant; %b = OpVariable %p_UniformConstant_image UniformConstant
       %first = OpLoad %image %a; %second = OpLoad %image %b; ${body}
       %texel = OpImageRead %v4f32 %source %null_v2i32; OpImageWrite %target %null_v2i32 %texel`
        .split(/[;\n]/)
        .map((line) => line.trim()),
      {},
    );

  test.each(
    Object.entries({
      "elements of a local array": `%list = OpVariable %p_Function_a2_image Function
        %p = OpAccessChain %p_Function_image %list %u32_0; %q = OpAccessChain %p_Function_image %list %u32_1
        OpStore %p %first; OpStore %q %second; %all = OpLoad %a2_image %list
        %source = OpCompositeExtract %image %all 0; %target = OpCompositeExtract %image %all 1`,
      "members of a struct in a Private variable": `%both = OpCompositeConstruct %Pair %second %first
        OpStore %var_Private_Pair %both; %p = OpAccessChain %p_Private_image %var_Private_Pair %u32_1
        %q = OpAccessChain %p_Private_image %var_Private_Pair %u32_0
        %source = OpLoad %image %p; %target = OpLoad %image %q`,
      "an insertion, a copy and a select": `%half = OpCompositeInsert %Pair %first %undef_Pair 1
        %both = OpCompositeInsert %Pair %second %half 0; %copy = OpCopyObject %Pair %both
        %source = OpCompositeExtract %image %copy 1; %other = OpCompositeExtract %image %copy 0
        %target = OpSelect %image %true %other %second`,
      "copies of memory": `%x = OpVariable %p_Function_image Function; %y = OpVariable %p_Function_image Function
        OpCopyMemory %x %a; OpCopyMemory %y %x; %source = OpLoad %image %y; %target = OpCopyObject %image %second`,
      "a function that returns its argument": `%Same = OpTypeFunction %image %image
        %same = OpFunction %image None %Same; %given = OpFunctionParameter %image; %start = OpLabel
        OpReturnValue %given; OpFunctionEnd
        %source = OpFunctionCall %image %same %first; %target = OpFunctionCall %image %same %second`,
      "a function that stores through its parameter": `%Put = OpTypeFunction %void %p_Function_image %image
        %put = OpFunction %void None %Put; %to = OpFunctionParameter %p_Function_image
        %given = OpFunctionParameter %image; %start = OpLabel; OpStore %to %given; OpReturn; OpFunctionEnd
        %x = OpVariable %p_Function_image Function; %y = OpVariable %p_Function_image Function
        %c = OpFunctionCall %void %put %x %first; %d = OpFunctionCall %void %put %y %second
        %source = OpLoad %image %x; %target = OpLoad %image %y`,
      "a function that returns a global": `%get = OpFunction %image None %fn_image; %start = OpLabel
        %got = OpLoad %image %b; OpReturnValue %got; OpFunctionEnd
        %source = OpCopyObject %image %first; %target = OpFunctionCall %image %get`,
    }),
  )("through %s", async (_, body) => {
    expect(await accessesIn(images(body))).toMatchObject({
      a: ["reads OpImageRead in main"],
      b: ["writes OpImageWrite in main"],
    });
  });

  test("but an index that is not known may pick either", async () => {
    const found = await accessesIn(
      images(`%both = OpCompositeConstruct %a2_image %first %second; OpStore %var_Function_a2_image %both
        %p = OpAccessChain %p_Function_image %var_Function_a2_image %undef_u32
        %source = OpLoad %image %p; %target = OpCopyObject %image %second`),
    );
    expect(found.b).toEqual(["reads OpImageRead in main", "writes OpImageWrite in main"]);
  });
});

test("the path of an argument goes on into the function that uses it", async () => {
  const code = compileGlsl(`#version 450
    layout(binding = 0) uniform sampler2D left;
    layout(binding = 1) uniform sampler2D right;
    layout(binding = 2) buffer Out { vec4 sum; } result;
    vec4 fetch(sampler2D from) { return texelFetch(from, ivec2(0), 0); }
    vec4 relay(sampler2D from) { return fetch(from); }
    void main() { result.sum = fetch(left) + relay(right); }`);
  expect(await accessesIn(code)).toMatchObject({
    left: ["reads OpImageFetch in main > fetch"],
    right: ["reads OpImageFetch in main > relay > fetch"],
  });
});

test("a pointer that is kept in a local is followed, and one that becomes a number escapes", async () => {
  const text = wholeModule(
    [
      "%kept = OpVariable %p_CrossWorkgroup_u32 CrossWorkgroup",
      "%lost = OpVariable %p_CrossWorkgroup_u32 CrossWorkgroup",
      "OpStore %var_Function_p_CrossWorkgroup_u32 %kept",
      "%again = OpLoad %p_CrossWorkgroup_u32 %var_Function_p_CrossWorkgroup_u32",
      "%value = OpLoad %u32 %again",
      "%address = OpConvertPtrToU %u32 %lost",
    ],
    { model: "Kernel" },
  );
  expect(validationError((await labelled(text)).module.toBinary())).toBe("");
  expect(await accessesIn(text)).toEqual({ kept: ["reads OpLoad in main"], lost: ["escapes OpConvertPtrToU in main"] });
});

test("many variables that all pass through much code give an answer that says it is partial", async () => {
  const range = (count) => Array.from({ length: count }, (_, index) => index);
  const instructions = [
    "%Take = OpTypeFunction %void %p_Private_u32",
    ...["%take = OpFunction %void None %Take", "%given = OpFunctionParameter %p_Private_u32", "%start = OpLabel"],
    ...range(1500).map((index) => `%same${index} = OpPtrEqual %bool %given %given`),
    ...["OpReturn", "OpFunctionEnd"],
    ...range(1500).flatMap((index) => [
      `%g${index} = OpVariable %p_Private_u32 Private`,
      `%call${index} = OpFunctionCall %void %take %g${index}`,
    ]),
  ];
  const { module } = await labelled(wholeModule(instructions, {}));
  const { resources, accessesComplete } = module.reach(0);
  expect(accessesComplete).toBe(false);
  expect(resources[0]).toMatchObject({ read: false, written: false });
  expect(resources.at(-1)).toMatchObject({ read: true, written: true });
});
