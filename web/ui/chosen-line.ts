import { useLayoutEffect, useState } from "preact/hooks";
import type { Declared } from "../state/declared.ts";
import { useDeclared, useStore } from "../state/store.ts";

/**
 * For a text that follows the selection, in which the user can also choose a line of their own: one that has no
 * instruction, or is not its instruction's first. The choice holds until something else is selected.
 */
export function useChosenLine<Choice>(declared: Declared<Choice>) {
  const { selection, selectInstruction, setState } = useStore();
  const subject = () => selection.value?.instruction ?? "nothing";
  const [stored, setStored] = useDeclared(declared, subject());
  useLayoutEffect(() => setStored({}), [subject()]);
  // Selecting takes a moment, in which the text must not fall back to the line that it is leaving.
  const [pending, setPending] = useState<Choice>();

  async function choose(choice: Choice, instruction?: number, replace = false) {
    setPending(choice);
    if (instruction === undefined || (await selectInstruction(instruction, { replace })))
      setState(declared, choice, subject());
    setPending((latest) => (latest === choice ? undefined : latest));
  }
  return [pending ?? stored, choose] as const;
}
