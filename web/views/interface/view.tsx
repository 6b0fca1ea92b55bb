import { Plug } from "lucide-preact";
import type { View } from "../view.ts";

export default {
  title: "Interface",
  summary: "How to bind it, whether its stages fit together, and what it costs",
  icon: Plug,
  order: 100,
  load: () => import("./interface.tsx"),
} satisfies View;
