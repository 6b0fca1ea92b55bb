import { GitCompareArrows } from "lucide-preact";
import type { View } from "../view.ts";

export default {
  title: "Compare",
  summary: "What changed from another module, or from this one's previous version",
  icon: GitCompareArrows,
  order: 110,
  isWide: () => true,
  load: () => import("./compare.tsx"),
} satisfies View;
