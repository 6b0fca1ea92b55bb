import type { Signal } from "@preact/signals";
import { examples } from "../examples/examples.ts";
import { listingModes } from "../listing/pane.tsx";
import type { Store } from "../state/store.ts";
import { views } from "../views/registry.ts";
import { downloads } from "./downloads.ts";

export interface Command {
  label: string;
  group: "Module" | "Move" | "Show";
  /** As `KeyboardEvent.key` spells them, after `Mod+` for Ctrl or Command and `Alt+`. */
  keys?: string[];
  run(): void;
}

export function toggleTheme({ theme }: Store): void {
  const dark = theme.value ? theme.value === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  theme.value = dark ? "light" : "dark";
}

export function toggleLessons({ lesson, pane }: Store): void {
  lesson.value = lesson.value === undefined ? "" : undefined;
  pane.value = lesson.value === undefined ? "listing" : "side";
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
      const problem = neighbour((await store.module.value?.ask("diagnostics")) ?? [], here(), by);
      if (problem) await store.selectProblem(problem);
    },
    async function(by: number) {
      const next = neighbour(store.module.value?.functions ?? [], here(), by);
      if (next) await store.selectInstruction(next.instruction);
    },
  };
  const keys = { use: "u", problem: "n", function: "j" };
  return (["use", "problem", "function"] as const).flatMap((noun) =>
    [1, -1].map((by) => ({
      label: `${by > 0 ? "Next" : "Previous"} ${noun}`,
      group: "Move",
      keys: [by > 0 ? keys[noun] : keys[noun].toUpperCase()],
      run: () => walks[noun](by).catch((error) => store.report(`Could not find the ${noun}`, error)),
    })),
  );
}

/** Everything that the keys and the palette can do. */
export function commands(store: Store, pickFile: () => void): Command[] {
  const toggle = (flag: Signal<boolean>) => () => (flag.value = !flag.value);
  const dialog = (name: Store["dialog"]["value"]) => () => (store.dialog.value = name);
  const inGroup = (group: Command["group"], list: (Omit<Command, "group"> | false)[]) =>
    list.flatMap((command) => (command ? [{ ...command, group }] : []));

  function edit() {
    store.editing.value = !store.editing.value;
    store.listingOpen.value = true;
    store.showView("listing");
  }
  function nextMode() {
    const at = listingModes.findIndex(({ value }) => value === store.listingMode.value);
    store.listingMode.value = listingModes[at + 1]?.value ?? "friendly";
  }

  return [
    ...inGroup("Module", [
      { label: "Open a file", keys: ["o"], run: pickFile },
      { label: "Edit the assembly", keys: ["e"], run: edit },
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
    ...inGroup("Show", [
      ...views.map(({ name, title }, index) => ({
        label: `${title} view`,
        keys: index < 9 ? [String(index + 1)] : undefined,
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
