import { ChartBar } from "lucide-preact";
import type { View } from "../view.ts";

export default {
  title: "Overview",
  summary: "Version, generator, capabilities and where the bytes go",
  icon: ChartBar,
  order: 80,
  load: () => import("./overview.tsx"),
} satisfies View;
