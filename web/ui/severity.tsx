import { CircleX, TriangleAlert } from "lucide-preact";
import type { Diagnostic } from "spirv-inspector";

export function SeverityIcon({ severity }: { severity: Diagnostic["severity"] }) {
  const Icon = severity === "error" ? CircleX : TriangleAlert;
  return <Icon role="img" aria-label={severity} color={severity === "error" ? "var(--red)" : "var(--amber)"} />;
}
