import { ArrowLeftRight, ArrowRight, Equal, GitCompareArrows } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Change } from "spirv-inspector";
import type { Side } from "../../../bindings/comparison.ts";
import { Diff } from "../../comparing/diff.tsx";
import { sharedNames } from "../../comparing/names.ts";
import type { Cursor } from "../../comparing/stretches.ts";
import { type Compared, useComparison, useCounterparts } from "../../comparing/use-comparison.ts";
import { comparedWith, comparingSetting, distinctName } from "../../state/comparing.ts";
import { declareViewState } from "../../state/declared.ts";
import { optional, whole } from "../../state/fields.ts";
import { useDeclared, useStore, useWork } from "../../state/store.ts";
import { Button, Checkbox, Select, Spacer, Toolbar } from "../../ui/controls.tsx";
import { Split } from "../../ui/split.tsx";
import { Await, Empty } from "../../ui/states.tsx";
import { Summary } from "./summary.tsx";

/** About one counterpart. A removed instruction is not in the module on show, so the selection cannot stand for it. */
const removedState = declareViewState("removed", {
  picked: optional(whole()),
  /** The selection at that time. The pick lapses when it moves. */
  selected: optional(whole()),
});

function partnerOf(runs: Change[], instruction: number): number | undefined {
  const run = runs.find(
    ({ before, count }) => before !== undefined && before <= instruction && instruction < before + count,
  );
  return run?.after === undefined ? undefined : run.after + instruction - (run.before ?? 0);
}

function Changes({ compared, subject }: { compared: Compared; subject: string }) {
  const store = useStore();
  const { runs } = compared.diff;
  const isRaw = store.listingMode.value === "raw";
  const names = useMemo(() => sharedNames(compared), [compared]);
  const lineNames = useMemo(() => (isRaw ? sharedNames(compared, true) : names), [names, isRaw]);
  const [removed, setRemoved] = useDeclared(removedState, subject);
  const selected = store.selection.value?.instruction;
  const onShow: Cursor | undefined = selected === undefined ? undefined : { side: "after", instruction: selected };
  const cursor: Cursor | undefined =
    removed.picked !== undefined && removed.selected === selected
      ? { side: "before", instruction: removed.picked }
      : onShow;

  async function select(side: Side, instruction: number, replace?: boolean) {
    const partner = side === "after" ? instruction : partnerOf(runs, instruction);
    if (partner === undefined) return setRemoved({ picked: instruction, selected });
    await store.selectInstruction(partner, { replace });
    setRemoved({ picked: undefined, selected: undefined });
  }

  const vertical = store.width.value < 900 * store.scale.value || store.editing.value;
  const lines = (
    <Diff modules={compared} runs={runs} names={lineNames} subject={subject} cursor={cursor} onSelect={select} />
  );
  return (
    <Split
      key={vertical}
      vertical={vertical}
      panes={[
        {
          name: "summary",
          share: vertical ? 32 : 26,
          content: <Summary diff={compared.diff} names={names} onSelect={select} />,
        },
        { name: "comparison", share: vertical ? 68 : 74, content: lines },
      ]}
    />
  );
}

export default function Compare() {
  const store = useStore();
  const work = useWork();
  const { all, chosen } = useCounterparts();
  const [{ ignoreDebug }, set] = useDeclared(comparingSetting);
  const comparison = useComparison();
  const likeliest = all[0]?.key;
  useLayoutEffect(() => {
    if (!chosen && likeliest) set({ against: likeliest });
  }, [chosen?.key, likeliest, work.id]);

  if (!chosen) {
    return (
      <Empty icon={GitCompareArrows} title="Nothing to compare with yet">
        Open, drop or paste a second module. Or edit this one, to compare it with what it was.
      </Empty>
    );
  }

  const swap = () =>
    store.showModule(chosen.key, (other) => ({
      ...other,
      screen: {
        ...other.screen,
        view: "compare",
        pane: "view",
        settings: comparedWith(work.id, other.screen.settings),
      },
    }));
  const name = store.active.value && distinctName(store.active.value, store.modules.value);
  const step = work.steps[work.shown - 1];
  return (
    <>
      <Toolbar>
        <Select
          label="Compare with"
          value={chosen.key}
          options={all.map(({ key, name }) => ({ value: key, label: name }))}
          onChange={(against) => set({ against })}
        />
        <ArrowRight class="muted" aria-hidden="true" />
        <strong class="truncate">{step ? `${name}, after ${step.pass}` : name}</strong>
        {store.modules.value.some(({ id }) => id === chosen.key) && (
          <Button label="Swap the sides" icon={ArrowLeftRight} iconOnly onClick={swap} />
        )}
        <Spacer />
        <Checkbox
          label="Ignore debug information"
          checked={ignoreDebug}
          onChange={(checked) => set({ ignoreDebug: checked })}
        />
      </Toolbar>
      <Await query={comparison}>
        {(compared) =>
          compared?.diff.same ? (
            <Empty icon={Equal} title="No changes">
              The two differ at most in {ignoreDebug && "debug information, "}the numbers of their ids and the order of
              their declarations.
            </Empty>
          ) : (
            compared && <Changes key={compared.before.key} compared={compared} subject={chosen.name} />
          )
        }
      </Await>
    </>
  );
}
