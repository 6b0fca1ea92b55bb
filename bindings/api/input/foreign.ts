// Things that are not SPIR-V, each with the way to get SPIR-V from it.
import { SpirvError } from "../error.ts";
import { byteOrder, damaged } from "./binary.ts";

const notSpirv = (message: string) => new SpirvError("not-spirv", message);

/** By their first bytes, in hexadecimal. */
const binaries = [
  ["44584243", "a DirectX shader (DXBC or DXIL)", "Compile its source with dxc -spirv"],
  ["4243c0de", "LLVM bitcode", "Translate it: llvm-spirv FILE.bc -o FILE.spv"],
  ["4d544c42", "a Metal library", "Load the SPIR-V that it was made from"],
  ["4c4f4d53", "a SMOL-V file", "Decode it with smolv::Decode"],
  ["504b0304", "a zip archive", "Unpack it: unzip FILE"],
  ["28b52ffd", "a Zstandard file", "Unpack it: zstd -d FILE"],
  ["fd377a58", "an xz file", "Unpack it: xz -d FILE"],
  ["425a68", "a bzip2 file", "Unpack it: bzip2 -d FILE"],
] as const;

/** The refusal for bytes that are neither SPIR-V nor text. */
export function foreignBinary(bytes: Uint8Array): SpirvError {
  const start = Array.from(bytes.subarray(0, 4), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const known = binaries.find(([signature]) => start.startsWith(signature));
  if (known) return notSpirv(`This is ${known[1]}, not SPIR-V. ${known[2]}.`);
  if ("03022307".startsWith(start))
    return new SpirvError("truncated", "The module is truncated: it ends inside its first word.");
  if (/^(?:03000200|00030002)/.test(start)) return binaryAsText();
  if (/^(?:(?:[2-7].00){2}|(?:00[2-7].){2}|fffe0000|0000feff)$/.test(start)) {
    return notSpirv(
      "This is not SPIR-V. If it is text, it is UTF-32, or UTF-16 without a byte-order mark: save it as UTF-8.",
    );
  }
  const inside = bytes.findIndex(
    (byte, at) => byte === 3 && bytes[at + 1] === 2 && byteOrder(bytes.subarray(at)) !== undefined,
  );
  const advice =
    inside < 0 ? "" : ` A module seems to start at byte ${inside}. Cut it out: tail -c +${inside + 1} FILE.`;
  return notSpirv(
    `This is not SPIR-V: it starts with the bytes ${start}, not with the magic number 0x07230203.${advice}`,
  );
}

export const isBinaryAsText = (text: string) => /^\ufeff?(?:\cC\cB#\cG|\cG#\cB\cC)/.test(text);

export const binaryAsText = () =>
  damaged(
    "it has been re-encoded as text, as PowerShell's > redirect does (to UTF-16), or as reading it into a string does",
    "Have the compiler write the file itself, with -o or -Fo, and read it as bytes",
  );

/** What other tools print for a module. */
const listings = [
  [
    /^\/\/ Module Version \d|^\/\/ Id's are bound by/m,
    "glslang's -H listing",
    "Load the binary: glslang -V FILE -o FILE.spv",
  ],
  [
    /^SPIR-V \d\.\d module, <|^Capability\(\w+\);/m,
    "RenderDoc's own listing",
    "Save the shader's binary from the Pipeline State view, or choose the spirv-dis disassembly",
  ],
  [
    /^119734787 .*\r?\n\d+ [A-Z]/m,
    "the text format of llvm-spirv",
    "Convert it to a binary: llvm-spirv -to-binary FILE.spt",
  ],
  [
    /^[ \t]*spi?r?v\.module /m,
    "MLIR's SPIR-V dialect",
    "Convert it to a binary: mlir-translate --no-implicit-module --serialize-spirv FILE",
  ],
  [/^#include <metal_stdlib>/m, "Metal source", "Load the SPIR-V that it was made from"],
  [/^target triple = "/m, "LLVM IR", "Convert it to a binary: llvm-as FILE.ll, then llvm-spirv FILE.bc"],
] as const;

export function checkNotForeignListing(text: string): void {
  if (/^\s*version https:\/\/git-lfs\./.test(text)) {
    throw notSpirv("This is a Git LFS pointer, not the file that it stands for. Fetch the file: git lfs pull.");
  }
  const known = listings.find(([pattern]) => pattern.test(text));
  if (known) throw notSpirv(`This is ${known[1]}, not SPIR-V assembly. ${known[2]}.`);
}

/** The first that matches decides, so the patterns go from the most telling to the least. */
const languages = [
  [/^[ \t]*#[ \t]*version \d/m, "GLSL"],
  [/@(?:vertex|fragment|compute|group|location|builtin)\b|\bfn \w+ ?\(|\bvar</, "WGSL"],
  [/\b(?:__kernel|kernel void)\b|\bget_global_id\b/, "OpenCL C"],
  [/\bSV_\w|\[numthreads|\[shader\(|\b(?:float[234](?:x[234])?|cbuffer|Texture2D|(?:RW)?StructuredBuffer)\b/, "HLSL"],
  [/\bgl_[A-Z]|\blayout ?\(|\b(?:[iu]?vec[234]|void main)\b/, "GLSL"],
] as const;

const compilers = {
  GLSL: "glslang -V shader.frag -o shader.spv (or glslc; the extension names the stage)",
  HLSL: "dxc -spirv -T ps_6_0 -E main shader.hlsl -Fo shader.spv (-T names the stage), or slangc -target spirv for Slang",
  WGSL: "naga shader.wgsl shader.spv, or tint shader.wgsl -o shader.spv",
  "OpenCL C": "clang -c --target=spirv64 kernel.cl -o kernel.spv",
};

/** The refusal for text that holds no module. */
export function foreignText(text: string): SpirvError {
  const language = languages.find(([pattern]) => pattern.test(text))?.[1];
  if (!language) {
    return notSpirv(
      "This is not SPIR-V: it is text with no instruction, such as OpCapability Shader, and no array or hex dump that starts with the magic number 0x07230203.",
    );
  }
  return new SpirvError(
    "shader-source",
    `This is ${language} source, not SPIR-V. Compile it first: ${compilers[language]}.`,
    { language },
  );
}
