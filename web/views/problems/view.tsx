import { CircleAlert } from "lucide-preact";
import { useProblems, worstOf } from "../../state/problems.ts";
import { Badge } from "../../ui/controls.tsx";
import { formatNumber } from "../../ui/format.ts";
import { severityTones } from "../../ui/severity.tsx";
import type { View } from "../view.ts";

function Count() {
  const problems = useProblems().value ?? [];
  return problems.length > 0 && <Badge tone={severityTones[worstOf(problems)]}>{formatNumber(problems.length)}</Badge>;
}

export default {
  title: "Problems",
  summary: "What is wrong with the module, and how to repair it",
  icon: CircleAlert,
  order: 60,
  badge: Count,
  load: () => import("./problems.tsx"),
} satisfies View;
