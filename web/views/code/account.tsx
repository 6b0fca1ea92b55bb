import { ArrowDown } from "lucide-preact";
import type { WgslExplanation } from "spirv-inspector";
import { InstructionText } from "../../listing/tokens.tsx";
import { Badge, Button } from "../../ui/controls.tsx";
import { counted } from "../../ui/format.ts";
import { Sentence } from "../../ui/links.tsx";
import { placements } from "../../ui/placements.ts";

interface Props {
  explanation: WgslExplanation;
  /** Those that are marked for it. */
  lines: number[];
  onNextLine(): void;
}

/** Says what the WGSL has for the selected instruction, or why it has nothing. */
export function Account({ explanation, lines, onNextLine }: Props) {
  const { instruction, statedBy, absence, departure, unsupported } = explanation;
  const [first = 0] = lines;
  const where = lines.length > 1 ? `On ${counted(lines.length, "line")}` : `Line ${first + 1}`;
  return (
    <div class="code-account" data-testid="code-account" aria-live="polite">
      <p class="code-account-head">
        <span class="truncate">
          <InstructionText index={instruction} />
        </span>
        <span class="code-where">{statedBy === undefined ? "No WGSL" : where}</span>
        {lines.length > 1 && <Button label="Its next line" icon={ArrowDown} iconOnly onClick={onNextLine} />}
      </p>
      <p class="code-account-reason">
        {unsupported !== undefined ? (
          <>
            <Badge tone="red">unsupported</Badge> <Sentence text={unsupported} />
          </>
        ) : departure ? (
          <>
            <Badge tone={placements[departure.placement].tone}>{departure.placement}</Badge>{" "}
            <Sentence text={`Not as the minimal rule has it: ${departure.reason}.`} />
          </>
        ) : absence !== undefined ? (
          <Sentence text={`No text of its own: ${absence}.`} />
        ) : (
          "Its text is in bold."
        )}
      </p>
    </div>
  );
}
