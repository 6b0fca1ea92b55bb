// A small shader whose ids all have names, to make edits to.

export const shader = `; Version: 1.3
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%file = OpString "scale.comp"
OpName %main "main"
OpName %twice "twice"
OpName %Data "Data"
OpMemberName %Data 1 "scale"
OpName %data "data"
OpDecorate %Data Block
OpMemberDecorate %Data 0 Offset 0
OpMemberDecorate %Data 1 Offset 4
OpDecorate %data DescriptorSet 0
OpDecorate %data Binding 0
%void = OpTypeVoid
%action = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%unary = OpTypeFunction %uint %uint
%zero = OpConstant %uint 0
%one = OpConstant %uint 1
%ten = OpConstant %uint 10
%Data = OpTypeStruct %uint %uint
%DataPointer = OpTypePointer StorageBuffer %Data
%UintPointer = OpTypePointer StorageBuffer %uint
%data = OpVariable %DataPointer StorageBuffer
%main = OpFunction %void None %action
%entry = OpLabel
OpLine %file 3 0
%first = OpAccessChain %UintPointer %data %zero
%second = OpAccessChain %UintPointer %data %one
%value = OpLoad %uint %first
%small = OpULessThan %bool %value %ten
OpSelectionMerge %merge None
OpBranchConditional %small %then %else
%then = OpLabel
%doubled = OpFunctionCall %uint %twice %value
OpStore %first %doubled
OpBranch %merge
%else = OpLabel
%scale = OpLoad %uint %second
%scaled = OpIMul %uint %value %scale
OpStore %first %scaled
OpBranch %merge
%merge = OpLabel
OpReturn
OpFunctionEnd
%twice = OpFunction %uint None %unary
%x = OpFunctionParameter %uint
%start = OpLabel
%sum = OpIAdd %uint %x %x
OpReturnValue %sum
OpFunctionEnd
`;

/** The shader with each `from` replaced by its `to`. */
export const edited = (...replacements) =>
  replacements.reduce((text, [from, to]) => {
    if (!text.includes(from)) throw new Error(`The shader has no ${from}`);
    return text.replace(from, to);
  }, shader);

/** The text from one line up to another, or to the end. */
export const part = (from, to) => shader.slice(shader.indexOf(from), to && shader.indexOf(to));
