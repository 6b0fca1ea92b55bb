import { Workflow } from "lucide-preact";
import type { View } from "../view.ts";

export default {
  title: "Blocks",
  summary: "A function's control flow, in structured order",
  icon: Workflow,
  order: 20,
  load: () => import("./blocks.tsx"),
} satisfies View;
