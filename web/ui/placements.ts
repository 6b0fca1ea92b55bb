import type { Placement, PlacementRule } from "spirv-inspector";
import type { Tone } from "./controls.tsx";

export const placements: Record<Placement, { tone: Tone; meaning: string }> = {
  hoisted: { tone: "amber", meaning: "Becomes a variable that is declared further out" },
  let: { tone: "accent", meaning: "Is given a name where it is defined" },
  inline: { tone: "teal", meaning: "Is written into the expression that uses it" },
  rebuilt: { tone: "violet", meaning: "Is written again at each use" },
  variable: { tone: "green", meaning: "Is a variable already" },
  unused: { tone: "neutral", meaning: "Has no use" },
};

export const rules: { value: PlacementRule; label: string; title: string }[] = [
  { value: "minimal", label: "Minimal", title: "Hoists only what must be hoisted. The WGSL follows this rule." },
  { value: "tint", label: "Tint", title: "The rule of Tint's AST-based SPIR-V reader" },
];
