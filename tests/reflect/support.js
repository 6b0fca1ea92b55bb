import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { load } from "spirv-inspector";
import { compileGlsl } from "../generator/compile.js";

export async function reflected(input) {
  const module = await load(input);
  try {
    return module.reflect();
  } finally {
    module.dispose();
  }
}

const compiled = new Map();

/** The bytes of a shader whose text follows its `#version` line. */
export function shader(stage, body, options = []) {
  const key = JSON.stringify([stage, body, options]);
  if (!compiled.has(key)) {
    compiled.set(key, compileGlsl(`#version 460\n${body}`, ["--target-env", "vulkan1.2", ...options], stage));
  }
  return compiled.get(key);
}

/** Each member that has none of its own, as its path and what is done to it: `{ "a.b": "rw" }`. */
export const memberUses = ({ struct }, prefix = "") =>
  Object.assign(
    {},
    ...struct.members.map((member, index) => {
      const path = prefix + (member.name ?? index);
      if (member.struct) return memberUses(member, `${path}.`);
      return { [path]: (member.readBy.length > 0 ? "r" : "") + (member.writtenBy.length > 0 ? "w" : "") };
    }),
  );

/** Gives what Clang has to say of a text, which is nothing if it compiles without a warning. */
export function compileCpp(text, options) {
  const compiler = join(process.env.SPIRV_TOOLCHAIN, "bin/clang++");
  const flags = ["-std=c++20", "-Wall", "-Wextra", "-pedantic", "-x", "c++", "-", ...options];
  const { status, stderr } = spawnSync(compiler, flags, { input: text, encoding: "utf8" });
  return status === 0 ? stderr : stderr || "clang++ failed";
}

/** Several declarations in one text, each in the namespace `n` and its index. */
export const inNamespaces = (texts) =>
  [
    "#include <cstddef>\n#include <cstdint>",
    ...texts.map((text, index) => `namespace n${index} {\n${text.replace(/^#include.*/gm, "")}}`),
  ].join("\n");
