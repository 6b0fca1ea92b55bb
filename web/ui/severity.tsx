import { CircleX, TriangleAlert } from "lucide-preact";
import type { Diagnostic } from "spirv-inspector";

export const severityTones = { error: "red", warning: "amber" } as const;

export function SeverityIcon({ severity }: { severity: Diagnostic["severity"] }) {
  const Icon = severity === "error" ? CircleX : TriangleAlert;
  return <Icon role="img" aria-label={severity} color={`var(--${severityTones[severity]})`} />;
}
