// Each instruction of the two debug-information sets and of clspv's reflection, with any one operand replaced.
import { readGrammar } from "../../support/grammar.js";
import { words } from "./choices.js";

/** `#1` is a number: a literal in OpenCL's set, and a constant in the others. `[a|b]` is for OpenCL's and the shaders'. */
const debugInfo = `
  none DebugInfoNone
  source DebugSource %name %text
  unit DebugCompilationUnit #1 #4 %source [HLSL|#5]
  basic DebugTypeBasic %name %u32_32 [Unsigned|#6 #0]
  pointer DebugTypePointer %basic [Function None|#7 #0]
  qualifier DebugTypeQualifier %basic [ConstType|#0]
  array DebugTypeArray %basic %u32_2
  vector DebugTypeVector %basic #4
  alias DebugTypedef %name %basic %source #1 #1 %unit
  signature DebugTypeFunction [None|#0] %void %basic
  enum DebugTypeEnum %name %basic %source #1 #1 %unit %u32_32 [None|#0] %u32_0 %name
  [|member DebugTypeMember %name %basic %source #1 #1 %u32_0 %u32_32 #0 %u32_1]
  composite DebugTypeComposite %name [Structure|#1] %source #1 #1 %unit %name %u32_32 [None|#0] %member
  [member DebugTypeMember %name %basic %source #1 #1 %composite %u32_0 %u32_32 None %u32_1|]
  [inheritance DebugTypeInheritance %composite %composite %u32_0 %u32_32 None|]
  memberPointer DebugTypePtrToMember %basic %composite
  parameter DebugTypeTemplateParameter %name %basic %none %source #1 #1
  templates DebugTypeTemplateTemplateParameter %name %name %source #1 #1
  pack DebugTypeTemplateParameterPack %name %source #1 #1 %parameter
  template DebugTypeTemplate %composite %parameter
  shared DebugGlobalVariable %name %basic %source #1 #1 %unit %name %var_Private_u32 [None|#0] %member
  declaration DebugFunctionDeclaration %name %signature %source #1 #1 %unit %name [None|#0]
  function DebugFunction %name %signature %source #1 #1 %unit %name [None #1 %main|#0 #1] %declaration
  block DebugLexicalBlock %source #1 #1 %function %name
  discriminator DebugLexicalBlockDiscriminator %source #1 %block
  outer DebugInlinedAt #1 %function
  inlined DebugInlinedAt #1 %function %outer
  own DebugLocalVariable %name %basic %source #1 #1 %function [None|#0] #1
  inlinedVariable DebugInlinedVariable %own %inlined
  operation DebugOperation [PlusUconst|#3] #1
  expression DebugExpression %operation
  macro DebugMacroDef %source #1 %name %name
  undefined DebugMacroUndef %source #1 %macro
  imported DebugImportedEntity %name [ImportedModule|#0] %source %function #1 #1 %unit
  [|matrix DebugTypeMatrix %vector #4 %true]
  [|entryPoint DebugEntryPoint %function %unit %name %name]
  [|build DebugBuildIdentifier %name #0]
  [|path DebugStoragePath %name]
  [|long DebugTypeVectorIdEXT %basic #8]
  [|cooperative DebugTypeCooperativeMatrixKHR %basic #3 #8 #8 #0]
  [|inDefinition DebugFunctionDefinition %function %main]
  inScope DebugScope %function %inlined
  [|inLine DebugLine %source #1 #2 #1 #2]
  inDeclare DebugDeclare %own %var_Function_u32 %expression [|%u32_0]
  inValue DebugValue %own %u32_1 %expression %u32_0
  inNoScope DebugNoScope`;

const common = ['%name = OpString "main"', '%text = OpString "first line\nsecond line\n"'];
const strangers = words(
  "%name %void %u32 %main %u32_0 %u32_2 %u32_5 %u32_99 %i32_1 %u64_1 %u16_1 %f32_1 %true %spec_u32 %null_u32 %var_Private_u32",
);

/** Each row is a result, an instruction and its operands. */
function withOneReplaced(random, rows) {
  const at = random.below(rows.length);
  const row = rows[at];
  if (row.length > 2) {
    const operand = 2 + random.below(row.length - 2);
    const earlier = rows.slice(0, at).map(([id]) => `%${id}`);
    if (/^\d/.test(row[operand])) row[operand] = random.pick([0, 2, 3, 5, 99]);
    else if (row[operand][0] === "%") row[operand] = random.pick(at > 0 && random.chance(0.5) ? earlier : strangers);
  }
  return rows.map(([id, ...rest]) => `%${id} = OpExtInst %void %set ${rest.join(" ")}`);
}

export function debugInformation(random) {
  const isShader = random.chance(0.5);
  const rows = debugInfo
    .replace(/\[(.*?)\|(.*?)\]/g, isShader ? "$2" : "$1")
    .replaceAll("#", isShader ? "%u32_" : "")
    .split("\n")
    .filter((row) => row.trim())
    .map(words);
  const lines = withOneReplaced(random, rows).map((line) => (/^%in[A-Z]/.test(line) ? line : `global ${line}`));
  const set = isShader ? "NonSemantic.Shader.DebugInfo.101" : "OpenCL.DebugInfo.100";
  return { lines: [`%set = OpExtInstImport "${set}"`, ...common, ...lines], version: "1.6", options: {} };
}

const reflectionSet = readGrammar("extinst.nonsemantic.clspvreflection").instructions;

function usualOperand({ name }) {
  if (/Decl|Kernel/.test(name)) return "%kernel";
  if (/ArgInfo/.test(name)) return "%info";
  if (/Variable/.test(name)) return "%var_Private_u32";
  return /Name|Attributes|Data|String/.test(name) ? "%name" : "%u32_1";
}

export function reflection(random) {
  const { opname, operands } = random.pick(reflectionSet);
  const row = ["x", opname, ...operands.map(usualOperand)];
  if (opname === "Kernel") row[2] = "%main";
  const rows = [words("kernel Kernel %main %name"), words("info ArgumentInfo %name"), row];
  const set = `NonSemantic.ClspvReflection.${random.chance(0.7) ? 6 : random.below(9)}`;
  const lines = withOneReplaced(random, rows).map((line) => `last ${line}`);
  return { lines: [`%set = OpExtInstImport "${set}"`, ...common, ...lines], version: "1.6", options: {} };
}
