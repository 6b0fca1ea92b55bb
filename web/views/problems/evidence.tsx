// The lines that a problem is about: its instruction with the operand marked, the others involved, and its source.
import type { Diagnostic } from "spirv-inspector";
import { operandToken } from "../../../bindings/operand-token.ts";
import { InstructionText, Tokens } from "../../listing/tokens.tsx";
import { useQuery } from "../../state/query.ts";
import { useStore } from "../../state/store.ts";
import { usePaged } from "../../ui/paged.tsx";

export function FaultyLine({ instruction, operand }: { instruction: number; operand?: number }) {
  const mode = useStore().listingMode.value;
  const { tokens = [], marked } =
    useQuery(
      async (module) => {
        const [[line], { type }] = await Promise.all([
          module.ask("listing", { start: instruction, count: 1, mode }),
          module.ask("instruction", instruction),
        ]);
        return { tokens: line?.tokens, marked: operandToken(line?.tokens ?? [], operand, type !== undefined) };
      },
      [instruction, operand, mode],
    ).value ?? {};
  return <Tokens tokens={tokens} marked={marked} inert />;
}

export function RelatedLines({ related, name }: { related: number[]; name: string }) {
  const { selectInstruction, singlePane, showView } = useStore();
  const [shown, more] = usePaged(related, 4, name);
  async function show(index: number) {
    await selectInstruction(index);
    if (singlePane.value) showView("listing");
  }
  return (
    <div class="problem-related">
      {shown.map((index) => (
        <button key={index} type="button" class="truncate" title="Show in the listing" onClick={() => show(index)}>
          <span class="mono muted">{index}</span> <InstructionText index={index} inert />
        </button>
      ))}
      {more}
    </div>
  );
}

export function SourceLine({ instruction, source }: Required<Pick<Diagnostic, "instruction" | "source">>) {
  const text = useQuery((module) => module.ask("instruction", instruction), [instruction]).value?.statedSource?.text;
  const position = [source.file || "source", source.line, source.column].filter((part) => part !== undefined);
  return (
    <p class="problem-source truncate mono">
      <span class="muted">{position.join(":")}</span> {text?.trim()}
    </p>
  );
}
