import type { Command } from "../ui/command.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Keys } from "../ui/keys.tsx";

/** Keys that belong to whatever has the focus. */
const localKeys = [
  { label: "Next or previous pane", keys: ["F6", "Shift+F6"] },
  { label: "Move through a list", keys: ["ArrowUp", "ArrowDown"] },
  { label: "Pick an operand in the listing", keys: ["ArrowLeft", "ArrowRight"] },
  { label: "Go to its definition", keys: ["Enter"] },
  { label: "Complete, in the editor", keys: ["Ctrl+Space"] },
  { label: "Find, in the editor", keys: ["Mod+f"] },
  { label: "Close, leave or deselect", keys: ["Escape"] },
];

const graphKeys = [
  { label: "Select the next node", keys: ["Arrows"] },
  { label: "Pan", keys: ["Shift+Arrows"] },
  { label: "Zoom in or out", keys: ["+", "-"] },
  { label: "Fit", keys: ["0"] },
  { label: "Expand, or fold a construct", keys: ["Enter"] },
  { label: "Step through an algorithm", keys: ["ArrowLeft", "ArrowRight"] },
];

export function KeysDialog({ commands }: { commands: Command[] }) {
  const inGroup = (name: string) => commands.filter(({ group, keys }) => group === name && keys);
  const sections = [
    { title: "Move", entries: inGroup("Move") },
    { title: "In a pane", entries: localKeys },
    { title: "In a graph", entries: graphKeys },
    { title: "Debug", entries: inGroup("Debug") },
    { title: "Module", entries: inGroup("Module") },
    { title: "Show", entries: inGroup("Show") },
  ];
  return (
    <Dialog title="Keyboard shortcuts">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
      <div class="dialog-body" tabIndex={0}>
        <div class="key-list">
          {sections.map(({ title, entries }) => (
            <section key={title}>
              <h3 class="caption">{title}</h3>
              <dl>
                {entries.map(({ label, keys }) => (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd>
                      {keys?.map((chord) => (
                        <Keys key={chord} keys={chord} />
                      ))}
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
