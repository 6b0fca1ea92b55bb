import { FileCode } from "lucide-preact";
import type { View } from "../view.ts";

export default {
  title: "Source",
  summary: "Which source line made which instructions",
  icon: FileCode,
  order: 70,
  load: () => import("./source.tsx"),
} satisfies View;
