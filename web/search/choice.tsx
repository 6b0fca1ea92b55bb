import type { SearchHit } from "spirv-inspector";
import { InstructionText } from "../listing/tokens.tsx";
import { useModule } from "../state/store.ts";
import { Badge, Spacer } from "../ui/controls.tsx";
import { Keys } from "../ui/keys.tsx";
import type { Choice } from "./results.ts";

/** Where a hit is, or what matched if its line does not show that. */
function useRemark({ instruction, kind, member, isBlockName, text }: SearchHit) {
  const { functions } = useModule();
  if (member !== undefined) return `member ${text}`;
  if (isBlockName) return `block ${text}`;
  if (kind === "string") return text;
  const holder = functions.findLast((candidate) => candidate.instruction < instruction);
  return holder && instruction < holder.instruction + holder.instructionCount ? `in %${holder.label}` : undefined;
}

function Hit({ hit }: { hit: SearchHit }) {
  const remark = useRemark(hit);
  return (
    <>
      <span class="palette-kind">
        <Badge>{hit.kind === "enumerant" ? "operand" : hit.kind}</Badge>
      </span>
      <span class="truncate">
        <InstructionText index={hit.instruction} inert />
      </span>
      <Spacer />
      {remark && (
        <span class="palette-holder truncate" title={remark}>
          {remark}
        </span>
      )}
    </>
  );
}

/** What a row of the search's results holds. */
export function ChoiceText({ choice }: { choice: Choice }) {
  if (!("run" in choice)) return <Hit hit={choice} />;
  return (
    <>
      <span class="palette-kind muted">{choice.group}</span>
      {choice.label}
      <Spacer />
      {choice.keys?.[0] && <Keys keys={choice.keys[0]} />}
    </>
  );
}
