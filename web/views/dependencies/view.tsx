import { Network } from "lucide-preact";
import type { View } from "../view.ts";

export default {
  title: "Dependencies",
  summary: "What each entry point reaches, reads and writes",
  icon: Network,
  order: 10,
  load: () => import("./dependencies.tsx"),
} satisfies View;
