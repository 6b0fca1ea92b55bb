import type { InstructionDetails } from "spirv-inspector";
import { sourceState } from "../state/source-line.ts";
import { useStore } from "../state/store.ts";
import { Link } from "../ui/links.tsx";
import { Fact } from "./fact.tsx";

export function SourceFact({ details: { instruction, source, statedSource } }: { details: InstructionDetails }) {
  const { showView, setState } = useStore();
  if (!source || !statedSource) return null;
  const { file, line, text, unmatched } = statedSource;
  function follow() {
    showView("source");
    setState(sourceState, { file: source?.file, line: source?.line }, instruction);
  }
  return (
    <Fact name="Source">
      <Link onFollow={follow}>
        {file.split(/[/\\]/).at(-1) || "line"}:{line}
      </Link>{" "}
      {unmatched ? <span class="muted">cannot be matched with the embedded text</span> : <code>{text?.trim()}</code>}
    </Fact>
  );
}
