import { Braces } from "lucide-preact";
import type { View } from "../view.ts";

export default {
  title: "Code",
  summary: "The module as WGSL, linked to its instructions",
  icon: Braces,
  order: 40,
  load: () => import("./code.tsx"),
} satisfies View;
