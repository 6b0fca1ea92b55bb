import type { DiffFinding } from "spirv-inspector";
import { findingTitle, namedFinding, type SharedNames, type Side } from "../../../bindings/comparison.ts";
import { changeTones, Tally } from "../../comparing/tally.tsx";
import type { Comparison } from "../../core/protocol.ts";
import { useAsync } from "../../state/query.ts";
import { Badge } from "../../ui/controls.tsx";
import { Link } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";

interface Props {
  names: SharedNames;
  onSelect(side: Side, instruction: number): void;
}

function toneOf({ topic, kind }: DiffFinding) {
  if (topic === "problem") return kind === "added" ? "red" : "green";
  return changeTones[kind];
}

function Finding({ finding, names, onSelect }: Props & { finding: DiffFinding }) {
  const { subject, was, now } = useAsync(() => namedFinding(names, finding), [names, finding]).value ?? finding;
  const side = finding.after === undefined ? "before" : "after";
  const instruction = finding[side];
  return (
    <li>
      <Badge tone={toneOf(finding)}>{findingTitle(finding)}</Badge>{" "}
      {instruction === undefined ? subject : <Link onFollow={() => onSelect(side, instruction)}>{subject}</Link>}
      {was && <p class="muted">{now ? `was ${was}` : was}</p>}
      {now && <p class={was ? undefined : "muted"}>{was ? `now ${now}` : now}</p>}
    </li>
  );
}

/** What the changes mean to the shader's user. */
export function Summary({ diff, ...rest }: Props & { diff: Comparison }) {
  const [shown, more] = usePaged(diff.summary, 30, "summary");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <div class="scroll change-notes findings" tabIndex={0}>
      <h2>Summary</h2>
      <Tally runs={diff.runs} />
      {shown.length === 0 && (
        <p class="muted">No capability, entry point, binding, layout, function or problem differs.</p>
      )}
      <ul aria-label="Summary">
        {shown.map((finding, index) => (
          <Finding key={index} finding={finding} {...rest} />
        ))}
      </ul>
      {more}
    </div>
  );
}
