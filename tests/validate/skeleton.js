// Makes a whole module of a few instructions. Each goes to its section, and the rest to the body of %main; those from
// an OpFunction to its OpFunctionEnd stay together. The capability of the stage, the memory model, the entry point with
// its interface, its execution modes, %main and its OpReturn are supplied unless the instructions have their own.
// A leading `global` puts an instruction among the declarations, `local` puts it in %main, and `last` after everything.
// `omit TEXT` leaves out each supplied line that contains TEXT, and `needs A B` declares capabilities and extensions.
//
// An id that is used and not defined is declared from its name, with the capability that a number's width needs:
//   %void %bool %u8 %i32 %f64 %sampler      %v3f32 %m4v3f32      %a4_T (array) %ra_T (runtime array) %s_T (struct)
//   %p_Private_T  %up_Private (untyped)  %fn_T (returns T)  %var_Private_T (a variable)
//   %true %false  %u32_7 %i32_n1 %f32_1 (constants)  %null_T %undef_T  %spec_T (a specialization constant of 1)
// T is any type's name, the instructions' own included.

const stages = {
  Vertex: [],
  Fragment: ["OpExecutionMode %main OriginUpperLeft"],
  GLCompute: ["OpExecutionMode %main LocalSize 1 1 1"],
  Geometry: ["OpCapability Geometry", "OpExecutionMode %main InputPoints", "OpExecutionMode %main OutputPoints"],
  TessellationControl: ["OpCapability Tessellation"],
  TessellationEvaluation: ["OpCapability Tessellation"],
  Kernel: ["OpCapability Kernel", "OpCapability Addresses", "OpMemoryModel Physical32 OpenCL"],
};
const meshModes = ["OutputPoints", "OutputVertices 1", "OutputPrimitivesEXT 1"].map(
  (mode) => `OpExecutionMode %main ${mode}`,
);
for (const vendor of ["EXT", "NV"]) {
  const needs = [`OpCapability MeshShading${vendor}`, `OpExtension "SPV_${vendor}_mesh_shader"`, ...stages.GLCompute];
  stages[`Task${vendor}`] = needs;
  stages[`Mesh${vendor}`] = [...needs, ...meshModes];
}
for (const stage of ["RayGeneration", "Intersection", "AnyHit", "ClosestHit", "Miss", "Callable"]) {
  stages[`${stage}KHR`] = ["OpCapability RayTracingKHR", 'OpExtension "SPV_KHR_ray_tracing"'];
}

const conventions = [
  [/^(void|bool|sampler)$/, (name) => `OpType${name[0].toUpperCase()}${name.slice(1)}`],
  [/^([ui])(\d+)$/, (sign, width) => `OpTypeInt ${width} ${sign === "i" ? 1 : 0}`],
  [/^f(\d+)$/, (width) => `OpTypeFloat ${width}`],
  [/^v(\d+)(\w+)$/, (count, part) => `OpTypeVector %${part} ${count}`],
  [/^m(\d)(v\w+)$/, (count, column) => `OpTypeMatrix %${column} ${count}`],
  [/^a(\d+)_(\w+)$/, (count, element) => `OpTypeArray %${element} %u32_${count}`],
  [/^ra_(\w+)$/, (element) => `OpTypeRuntimeArray %${element}`],
  [/^s_(\w+)$/, (member) => `OpTypeStruct %${member}`],
  [/^p_([^_]+)_(\w+)$/, (storage, pointee) => `OpTypePointer ${storage} %${pointee}`],
  [/^up_(\w+)$/, (storage) => `OpTypeUntypedPointerKHR ${storage}`],
  [/^fn_(\w+)$/, (result) => `OpTypeFunction %${result}`],
  [/^var_([^_]+)_(\w+)$/, (storage, type) => `OpVariable %p_${storage}_${type} ${storage}`],
  [/^(true|false)$/, (value) => `OpConstant${value === "true" ? "True" : "False"} %bool`],
  [/^([uif]\d+)_(n?\d+)$/, (type, value) => `OpConstant %${type} ${value.replace("n", "-")}`],
  [/^null_(\w+)$/, (type) => `OpConstantNull %${type}`],
  [/^undef_(\w+)$/, (type) => `OpUndef %${type}`],
  [/^spec_(\w+)$/, (type) => (type === "bool" ? "OpSpecConstantTrue %bool" : `OpSpecConstant %${type} 1`)],
];

const sectionPatterns = Object.entries({
  capabilities: /^Op(Conditional)?Capability/,
  extensions: /^Op(Conditional)?Extension/,
  imports: /^OpExtInstImport/,
  model: /^Op(MemoryModel|SamplerImageAddressingModeNV)/,
  entries: /^Op(Conditional)?EntryPoint/,
  modes: /^OpExecutionMode/,
  sources: /^Op(String|Source)/,
  names: /^Op(Member)?Name /,
  processes: /^OpModuleProcessed/,
  annotations: /^Op(Group)?(Member)?Decorat/,
  variables: /^Op(Variable|UntypedVariableKHR) \S+ Function/,
  global: /^Op(Type|Constant|SpecConstant|Variable |UntypedVariableKHR)/,
  local: /./,
});

const resultOf = (line) => /^%(\w+) =/.exec(line)?.[1];
const operationOf = (line) => line.replace(/^%\w+ = /, "");
const sectionOf = (line) => sectionPatterns.find(([, pattern]) => pattern.test(operationOf(line)))[0];
const endsBlock = /^Op(Return|Branch|Switch|Kill|Unreachable|Terminate(Inv|RayK)|IgnoreIntersectionK|EmitMesh|Abort)/;

function withNeedsDeclared(line) {
  const declaration = (name) => (name.startsWith("SPV_") ? `OpExtension "${name}"` : `OpCapability ${name}`);
  return /^needs\b/.test(line) ? line.split(/\s+/).slice(1).map(declaration) : [line];
}

/** Pairs each instruction with its section. */
function placed(instructions) {
  let isInFunction = false;
  return instructions.map((line) => {
    const [, forced, rest] = /^(global|local|last) (.*)/.exec(line) ?? [];
    isInFunction ||= !forced && operationOf(line).startsWith("OpFunction ");
    const section = forced ?? (isInFunction ? "functions" : sectionOf(line));
    isInFunction &&= line !== "OpFunctionEnd";
    return [section, rest ?? line];
  });
}

function interfaceOf(globals, version) {
  const listed = version >= "1.4" ? /= Op\w*Variable(KHR)? / : /= Op\w*Variable(KHR)? \S+ (Input|Output)/;
  return globals.flatMap((line) => (listed.test(line) ? [`%${resultOf(line)}`] : [])).join(" ");
}

export function wholeModule(instructions, { version = "1.3", model = "GLCompute" }) {
  const omitted = instructions.filter((line) => line.startsWith("omit ")).map((line) => line.slice(5));
  const given = placed(instructions.filter((line) => !line.startsWith("omit ")).flatMap(withNeedsDeclared));
  const defined = new Set(given.map(([, line]) => resultOf(line)));
  const gives = (pattern) => given.some(([, line]) => pattern.test(line));
  const sections = Object.fromEntries([...sectionPatterns, ["functions"], ["last"]].map(([name]) => [name, []]));
  const supply = (line) => {
    if (!omitted.some((text) => line.includes(text))) add(sectionOf(line), line);
  };

  function declareFromName(name) {
    const [pattern, declaration] = conventions.find(([convention]) => convention.test(name)) ?? [];
    if (defined.has(name) || !pattern) return;
    defined.add(name);
    const [, kind, width] = /^([uif])(8|16|64)$/.exec(name) ?? [];
    if (width) supply(`OpCapability ${kind === "f" ? "Float" : "Int"}${width}`);
    const line = `%${name} = ${declaration(...pattern.exec(name).slice(1))}`;
    add(sectionOf(line) === "variables" ? "variables" : "global", line);
  }
  function add(section, line) {
    for (const [, name] of line.matchAll(/%(\w+)/g)) declareFromName(name);
    sections[section].push(line);
  }

  // Declarations go first, so that one made from its name follows those of the case that it needs.
  for (const [section, line] of given) if (section === "global") add(section, line);
  for (const [section, line] of given) if (section !== "global") add(section, line);
  for (const name of ["void", "fn_void"]) declareFromName(name);
  const hasEntry = gives(/^OpEntryPoint/);
  for (const line of [...(model === "Kernel" ? [] : ["OpCapability Shader"]), ...stages[model]]) {
    const isReplaced = sectionOf(line) === "modes" ? hasEntry : sectionOf(line) === "model" && gives(/^OpMemoryModel/);
    if (!isReplaced) supply(line);
  }
  if (model !== "Kernel" && !gives(/^OpMemoryModel/)) supply("OpMemoryModel Logical GLSL450");
  if (!hasEntry) supply(`OpEntryPoint ${model} %main "main" ${interfaceOf(sections.global, version)}`);

  const { variables, local, functions, last, ...front } = sections;
  const ending = endsBlock.test(local.at(-1) ?? "") ? [] : ["OpReturn"];
  const main = ["%main = OpFunction %void None %fn_void", "%entry = OpLabel", ...variables, ...local, ...ending];
  return [
    `; Version: ${version}`,
    ...Object.values(front).flat(),
    ...functions,
    ...(defined.has("main") ? [] : [...main, "OpFunctionEnd"]),
    ...last,
    "",
  ].join("\n");
}
