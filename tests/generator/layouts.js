// Seeded GLSL that copies between buffers of every layout, whole and part by part, with indices known only at run time.
import { seeded } from "../support/random.js";
import { leaves, memberList, mostWords, partOf, partTypes, randomType, struct } from "./types.js";

/** A way into a value that stops at any depth. `zero` is a variable, so half of the indices are dynamic. */
function randomPath(random, type) {
  const parts = partTypes(type);
  if (parts.length === 0 || random.chance(0.25)) return "";
  const index = random.below(parts.length);
  const step = partOf("", type, type.members || random.chance(0.5) ? index : `zero + ${index}`);
  return step + randomPath(random, parts[index]);
}

/** Gives `{ source, buffers }`. */
export function generateCopies(seed) {
  const random = seeded(seed);
  const structs = [];
  for (const name of ["Inner", "Middle", "Outer"]) {
    structs.push(
      struct(
        name,
        Array.from({ length: 2 + random.below(3) }, () => randomType(random, structs, 2)),
      ),
    );
  }
  const block = struct("Block", [randomType(random, structs), structs[2], randomType(random, structs, 2)]);
  const declare = (binding, keyword, name) => {
    const packing = random.pick(["std140", "std430", "scalar", "scalar"]);
    const major = random.pick(["column_major", "row_major"]);
    const offset = random.pick(["", "", "layout(offset = 32) "]);
    return `layout(binding = ${binding}, ${packing}, ${major}) ${keyword} Block${binding} { ${offset}${memberList(block.members)} } ${name};`;
  };
  const copies = Array.from({ length: 8 }, () => {
    const member = random.below(block.members.length);
    const path = `.m${member}${randomPath(random, block.members[member])}`;
    return `target${path} = ${random.pick(["settings", "inputs"])}${path};`;
  });
  const last = random.pick(leaves("", block)).text;
  const source = `#version 450
#extension GL_EXT_scalar_block_layout : require
${structs.map(({ name, members }) => `struct ${name} { ${memberList(members)} };`).join("\n")}
${declare(0, "buffer", "target")}
${declare(1, "uniform", "settings")}
${declare(2, "readonly buffer", "inputs")}
void main() {
  int zero = int(gl_LocalInvocationIndex);
  ${copies.join("\n  ")}
  target${last} += settings${last};
}`;
  // Every word differs, and is an ordinary float too, so that one in the wrong place shows.
  const words = (start) =>
    new Uint32Array(Float32Array.from({ length: mostWords(block) + 8 }, (_, n) => start + n).buffer);
  const buffers = ["storage", "uniform", "storage"].map((kind, binding) => ({
    kind,
    words: words(1 + binding * 100000),
  }));
  return { source, buffers };
}
