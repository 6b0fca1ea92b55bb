// Reads the grammars that SPIRV-Headers publishes, for tests that try everything in them.
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const readGrammar = (name) =>
  JSON.parse(readFileSync(join(process.env.SPIRV_TOOLCHAIN, `include/spirv/unified1/${name}.grammar.json`), "utf8"));

export const grammar = readGrammar("spirv.core");

export const enumerantsOf = (kind) => grammar.operand_kinds.find((one) => one.kind === kind).enumerants;

/** The instructions that declare a capability and an extension for an enumerant, if it needs them. */
export function declarationsFor(kind, name) {
  const { capabilities = [], extensions = [] } = enumerantsOf(kind).find(({ enumerant }) => enumerant === name);
  const declared = extensions.map((extension) => `OpExtension "${extension}"`);
  if (kind === "Capability") return [`OpCapability ${name}`, ...declared];
  const capability = capabilities.find((one) => one !== "Kernel");
  return capability ? [...declared, ...declarationsFor("Capability", capability)] : declared;
}
