import { choice } from "../arguments.ts";
import { cpp, declareStructs, rust } from "./host-structs.ts";
import { hostStruct } from "./host-types.ts";
import { declareViews } from "./host-views.ts";
import type { StructLayout } from "./types.ts";

export type HostLanguage = "cpp" | "rust" | "typescript";

/**
 * Source text that declares reflected structs with the same layout, and the structs in them. Throws `no-layout` if the
 * module's decorations do not settle one.
 */
export function hostDeclaration(structs: StructLayout | StructLayout[], language: HostLanguage): string {
  choice(language, ["cpp", "rust", "typescript"], "language");
  const roots = [structs].flat().map(hostStruct);
  if (language === "typescript") return declareViews(roots);
  return declareStructs(roots, language === "cpp" ? cpp : rust);
}
