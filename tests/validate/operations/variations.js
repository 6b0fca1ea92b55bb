// Makes many modules from each valid instruction in seeds/, by changing one thing: an operand, a type wherever it
// occurs, an enumerant, a number, a capability, the stage, the version or the environment.
//
//   == IAdd ISub
//   %x = OP %u32 %some_u32 %u32_1
//
// The heading lists opcodes, or instructions of an extended set, and `OP` stands for each.
// `%some_T` is a value of type T that is no constant. The rest is as in ../cases.js.
import { readdirSync, readFileSync } from "node:fs";
import { wholeModule } from "../skeleton.js";

const folder = new URL("seeds/", import.meta.url);
const words = (text) => text.trim().split(/\s+/);

/** Types that are declared, with what they need, wherever a name ends in theirs. */
const exoticTypes = {
  bf16: "needs BFloat16TypeKHR SPV_KHR_bfloat16; %bf16 = OpTypeFloat 16 BFloat16KHR",
  fp8: "needs Float8EXT SPV_EXT_float8; %fp8 = OpTypeFloat 8 Float8E4M3EXT",
  long: "needs LongVectorEXT SPV_EXT_long_vector; %long = OpTypeVectorIdEXT %f32 %u32_4",
  longint: "needs LongVectorEXT SPV_EXT_long_vector; %longint = OpTypeVectorIdEXT %u32 %u32_4",
  pair: "%pair = OpTypeStruct %u32 %u32",
};
const types = words(`bool u8 u16 u32 i32 u64 f16 f32 f64 bf16 fp8 v2bool v4bool v4u8 v2u16 v2u32 v2i32 v3u32 v4u32 v4i32
  v2u64 v2f16 v4f16 v2f32 v3f32 v4f32 v2f64 v2bf16 long longint m2v2f32 m4v3f32 m2v2f16 a2_f32 a2_u32 a3_v3f32 pair sampler`);
const values = [
  ...types.map((type) => `some_${type}`),
  ...words("u32_0 u32_1 u32_2 u32_3 u32_4 i32_1 u64_1 f32_1 true spec_u32 undef_u32 null_u32 null_v2u32"),
  ...words("var_Function_u32 var_Function_f32 var_Workgroup_v4f32"),
];
const enumerants = [
  "1D 2D 3D Cube Rect Buffer SubpassData",
  "Unknown Rgba32f R32f R32i R32ui R64ui Rg16f",
  "Function Private Workgroup CrossWorkgroup UniformConstant Generic Input StorageBuffer RayPayloadKHR CallableDataKHR",
  "Reduce InclusiveScan ClusteredReduce PartitionedReduceNV",
  "ReadOnly WriteOnly ReadWrite",
  "Bias Lod ConstOffset Offset ConstOffsets Offsets Sample MinLod MakeTexelAvailable MakeTexelVisible",
  "SignExtend ZeroExtend NonPrivateTexel None",
  "Row Column 2x2 Row|Column Row|2x2",
  "Physical32 Physical64 Logical",
  "Vertex Fragment GLCompute RayGenerationKHR AnyHitKHR MissKHR CallableKHR MeshEXT TaskEXT",
  "1.3 1.4 1.5 1.6",
  "spv1.6 vulkan1.3 opencl2.2",
  "0 1 2 3 4",
  "f32 f16 f64 bf16 fp8 u32 i32 u8 u16 u64",
].map(words);

/** Gives `{ name, text }` for each opcode of each seed. */
export function readSeeds() {
  return readdirSync(folder).flatMap((file) => {
    let shared = "";
    const sections = readFileSync(new URL(file, folder), "utf8")
      .replace(/^#.*\n/gm, "")
      .split(/^== /m)
      .slice(1);
    return sections.flatMap((section) => {
      const [, heading, body] = /^(.*?)\n(?! )(.*)/s.exec(section);
      if (heading === "shared") shared = body;
      const prefix = body.includes("OpExtInst ") ? "" : "Op";
      const seed = (name, place) => ({ name, place, text: (shared + body).replaceAll("OP ", `${prefix}${name} `) });
      return heading === "shared" ? [] : words(heading).map(seed);
    });
  });
}

/** Every text that differs from `text` in one thing. */
export function variationsOf(text) {
  const found = new Set();
  const declared = [...text.matchAll(/%(\w+) = OpType/g)].map(([, name]) => name);
  const defined = [...text.matchAll(/%(\w+) = Op(?!Type)/g)].map(([, name]) => name);
  const allTypes = [...types, ...declared];
  const replace = ({ 0: old, index }, choices) => {
    for (const choice of choices) found.add(text.slice(0, index) + choice + text.slice(index + old.length));
  };
  const last = text.trimEnd().lastIndexOf("\n");
  for (const id of text.matchAll(/(?<=%)\w+\b(?! =)/g)) {
    const isType = allTypes.includes(id[0]) || /^([vmap]\d?\w*[\d_]\w+|void)$/.test(id[0].replace(/^var_.*/, ""));
    if (id.index < last) {
      if (/^u32_\d+$/.test(id[0])) replace(id, words("u32_0 u32_1 u32_2 u32_3 u32_8 u32_16 spec_u32"));
    } else if (isType) {
      replace(id, [...allTypes, "void"]);
      const everywhere = new RegExp(`(?<=[%_])${id[0]}\\b(?! =)`, "g");
      for (const type of allTypes) found.add(text.slice(0, last) + text.slice(last).replace(everywhere, type));
    } else {
      replace(id, [...values, ...declared.map((type) => `some_${type}`), ...defined.filter((name) => name !== "x")]);
    }
  }
  for (const choices of enumerants) {
    const edge = choices.includes("f32") ? "(?<![a-z]_\\d*|b)" : choices.includes("0") ? "(?<= )" : "(?<![a-zA-Z0-9])";
    const pattern = (names) => new RegExp(`${edge}(${names.join("|")})(?![a-zA-Z0-9.])`, "g");
    for (const word of text.matchAll(pattern(choices))) {
      replace(word, choices);
      const everywhere = choices.includes("f32") ? new RegExp(`${word[0]}\\b`, "g") : pattern([word[0]]);
      for (const choice of choices) found.add(text.replace(everywhere, choice));
    }
  }
  for (const need of text.matchAll(/(?<=^needs[^;\n]*) \w+/gm)) replace(need, [""]);
  found.add(text.trimEnd().replace(/ \S+$/, ""));
  found.delete(text);
  return [...found];
}

/** Gives `{ text, options }`, where the text is that of a whole module. */
export function moduleOf(seed) {
  const settings = [...seed.matchAll(/^@(.*)/gm)].flatMap(([, line]) => words(line));
  const exotic = Object.entries(exoticTypes).filter(([name]) => new RegExp(`%\\w*${name}\\b`).test(seed));
  const unknowns = [...new Set(seed.match(/%some_\w+/g))].map((name) => {
    return `${name} = OpCopyObject %${name.slice(6)} %undef_${name.slice(6)}`;
  });
  const instructions = [...exotic.map(([, lines]) => lines), ...unknowns, seed.replace(/^@.*/gm, "")]
    .flatMap((lines) => lines.split(/[;\n]/).map((line) => line.trim()))
    .filter(Boolean);
  const version = settings.findLast((word) => /^1\.\d$/.test(word));
  const model = settings.findLast((word) => /^[A-Z]/.test(word));
  const targetEnv = settings.findLast((word) => /^[a-z]/.test(word));
  return { text: wholeModule(instructions, { version, model }), options: { targetEnv } };
}
