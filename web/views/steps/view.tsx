import { Footprints } from "lucide-preact";
import type { View } from "../view.ts";

export default {
  title: "Steps",
  summary: "The core's algorithms, one step at a time",
  icon: Footprints,
  order: 90,
  load: () => import("./steps.tsx"),
} satisfies View;
