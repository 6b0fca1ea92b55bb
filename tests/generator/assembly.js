// Small compute shaders as assembly, for what no GLSL compiles to.

const types = `%void = OpTypeVoid
%action = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%int = OpTypeInt 32 1
%float = OpTypeFloat 32
%words = OpTypeRuntimeArray %uint
%Io = OpTypeStruct %words
%io_pointer = OpTypePointer StorageBuffer %Io
%word_pointer = OpTypePointer StorageBuffer %uint
%io = OpVariable %io_pointer StorageBuffer`;

const constantTypes = { u: "uint", i: "int", f: "float" };

/** `%u7`, `%i_7` and `%f1_5` are 7u, -7 and 1.5, and are declared for whatever text mentions them. */
function constantsOf(text) {
  const mentions = new Set(text.match(/%[uif]_?\d+(_\d+)?\b/g));
  const value = (name) => name.slice(2).replace(/^_/, "-").replace("_", ".");
  return [...mentions].map((name) => `${name} = OpConstant %${constantTypes[name[1]]} ${value(name)}`).join("\n");
}

/** Words of the buffer, which is binding 0. */
export const read = (result, index) => `${result}_at = OpAccessChain %word_pointer %io %u0 %u${index}
${result} = OpLoad %uint ${result}_at`;
export const write = (value, index, tag = index) => `%out${tag} = OpAccessChain %word_pointer %io %u0 %u${index}
OpStore %out${tag} ${value}`;

/** `body` follows the first label of the entry point, and ends without a terminator. */
export function computeShader({
  capabilities = [],
  annotations = "",
  globals = "",
  functions = "",
  body = "",
  size = 1,
}) {
  return `; Version: 1.3
${["Shader", ...capabilities].map((name) => `OpCapability ${name}`).join("\n")}
%glsl = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize ${size} 1 1
${annotations}
OpDecorate %words ArrayStride 4
OpMemberDecorate %Io 0 Offset 0
OpDecorate %Io Block
OpDecorate %io DescriptorSet 0
OpDecorate %io Binding 0
${types}
${constantsOf([annotations, globals, functions, body].join("\n"))}
${globals}
${functions}
%main = OpFunction %void None %action
%entry = OpLabel
${body}
OpReturn
OpFunctionEnd
`;
}
