import { ChartNoAxesGantt } from "lucide-preact";
import type { View } from "../view.ts";

export default {
  title: "Values",
  summary: "Where each value lives, and why some are hoisted",
  icon: ChartNoAxesGantt,
  order: 30,
  load: () => import("./values.tsx"),
} satisfies View;
