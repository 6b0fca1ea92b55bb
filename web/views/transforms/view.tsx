import { WandSparkles } from "lucide-preact";
import type { View } from "../view.ts";

export default {
  title: "Transforms",
  summary: "Run passes, and see what each changed and why",
  icon: WandSparkles,
  order: 50,
  isWide: ({ work }) => work.value?.steps.length !== 0,
  load: () => import("./transforms.tsx"),
} satisfies View;
