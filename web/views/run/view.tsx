import { Play } from "lucide-preact";
import type { View } from "../view.ts";

export default {
  title: "Run",
  summary: "What it computes, step by step, and what is undefined",
  icon: Play,
  order: 95,
  load: () => import("./run.tsx"),
} satisfies View;
