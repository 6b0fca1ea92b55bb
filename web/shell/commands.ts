import type { Signal } from "@preact/signals";
import { examples } from "../examples/examples.ts";
import { toggleLessons } from "../learn/toggle.ts";
import { type Playhead, type Stride, strides } from "../state/debugging.ts";
import { problemsOf, rulesSetting } from "../state/rules.ts";
import type { Store } from "../state/store.ts";
import type { Command } from "../ui/command.ts";
import { downloads } from "../ui/downloads.ts";
import { keysOf, views } from "../views/views.ts";
import { listingModes } from "./listing-pane.tsx";

export function toggleTheme({ theme }: Store): void {
  const dark = theme.value ? theme.value === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  theme.value = dark ? "light" : "dark";
}

/** The item after or before an instruction, in a list in module order, going round at the ends. */
function neighbour<Item extends { instruction?: number }>(items: Item[], from: number | undefined, by: number) {
  return by > 0
    ? (items.find(({ instruction = -1 }) => instruction > (from ?? -1)) ?? items[0])
    : (items.findLast(({ instruction = -1 }) => instruction < (from ?? 0)) ?? items.at(-1));
}

function moves(store: Store): Command[] {
  const here = () => store.selection.value?.instruction;
  const walks = {
    async use(by: number) {
      const id = store.followed.value;
      if (id === undefined) return;
      const use = neighbour((await store.module.value?.ask("uses", id)) ?? [], here(), by);
      if (use) await store.selectUse(id, use.instruction);
    },
    async problem(by: number) {
      const module = store.module.value;
      const problems = module ? await problemsOf(store.core, module, store.stateOf(rulesSetting)) : [];
      const problem = neighbour(problems, here(), by);
      if (problem) await store.selectProblem(problem);
    },
    async function(by: number) {
      const next = neighbour(store.module.value?.functions ?? [], here(), by);
      if (next) await store.selectInstruction(next.instruction);
    },
    change: async (by: number) => store.stepThroughChanges.value?.(by),
  };
  const keys = { use: "u", problem: "n", function: "j", change: "c" };
  return (["use", "problem", "function", "change"] as const).flatMap((noun) =>
    [1, -1].map((by) => ({
      label: `${by > 0 ? "Next" : "Previous"} ${noun}`,
      group: "Move",
      keys: [by > 0 ? keys[noun] : keys[noun].toUpperCase()],
      run: () => walks[noun](by).catch((error) => store.report(`Could not find the ${noun}`, error)),
    })),
  );
}

/** With nothing being debugged, each of these leads to the Run view, where that starts. */
function debugging({ playhead, selection, showView }: Store): Command[] {
  const command = (label: string, key: string, run: (at: Playhead) => void): Command => ({
    label,
    group: "Debug",
    keys: [key],
    run: () => (playhead.value ? run(playhead.value) : showView("run")),
  });
  return [
    ...Object.entries(strides).flatMap(([stride, { forward, back, key }]) => [
      command(forward, key, (at) => at.move(stride as Stride, 1)),
      command(back, key.toUpperCase(), (at) => at.move(stride as Stride, -1)),
    ]),
    command("Set or remove a breakpoint", "b", (at) =>
      at.toggleBreakpoint(selection.value ? [selection.value.instruction] : []),
    ),
  ];
}

/** Everything that the keys and the palette can do. */
export function commands(store: Store, pickFile: () => void): Command[] {
  const toggle = (flag: Signal<boolean>) => () => (flag.value = !flag.value);
  const dialog = (name: Store["dialog"]["value"]) => () => (store.dialog.value = name);
  const inGroup = (group: Command["group"], list: (Omit<Command, "group"> | false)[]) =>
    list.flatMap((command) => (command ? [{ ...command, group }] : []));

  function edit() {
    store.editing.value = !store.editing.value;
    store.showView("listing");
  }
  function showNeighbour(by: number) {
    const all = store.modules.value;
    const next = all.at((all.findIndex(({ id }) => id === store.work.value?.id) + by) % all.length);
    if (next) void store.showModule(next.id);
  }
  function nextMode() {
    const at = listingModes.findIndex(({ value }) => value === store.listingMode.value);
    store.listingMode.value = listingModes[at + 1]?.value ?? "friendly";
  }

  return [
    ...inGroup("Module", [
      { label: "Open a file", keys: ["o"], run: pickFile },
      { label: "Next open module", keys: ["."], run: () => showNeighbour(1) },
      { label: "Previous open module", keys: [","], run: () => showNeighbour(-1) },
      { label: "Close this module", run: () => store.closeModules([store.work.value?.id ?? ""]) },
      { label: "Edit the assembly or the GLSL", keys: ["e"], run: edit },
      { label: "Undo in the editor", keys: ["Mod+z"], run: () => store.editorCommands.value?.undo() },
      { label: "Redo in the editor", keys: ["Mod+y", "Mod+Z"], run: () => store.editorCommands.value?.redo() },
      !store.embedded && { label: "Share a link", keys: ["s"], run: dialog("share") },
      ...downloads(store),
      ...examples.map((example) => ({ label: `Example: ${example.title}`, run: () => store.open(example) })),
    ]),
    ...inGroup("Move", [
      { label: "Search and commands", keys: ["/", "Mod+k"], run: dialog("palette") },
      { label: "Back", keys: ["Alt+ArrowLeft", "["], run: store.goBack },
      { label: "Forward", keys: ["Alt+ArrowRight", "]"], run: store.goForward },
    ]),
    ...moves(store),
    ...debugging(store),
    ...inGroup("Show", [
      ...views.map(({ name, title }) => ({
        label: `${title} view`,
        keys: keysOf(name),
        run: () => store.showView(name),
      })),
      { label: "Next listing mode", keys: ["m"], run: nextMode },
      { label: "Lessons", keys: ["l"], run: () => toggleLessons(store) },
      { label: "Presentation mode", keys: ["p"], run: toggle(store.presenting) },
      { label: "Light or dark theme", keys: ["t"], run: () => toggleTheme(store) },
      { label: "Keyboard shortcuts", keys: ["?"], run: dialog("keys") },
    ]),
  ];
}
