/** Something that a key or the search can do. */
export interface Command {
  label: string;
  group: "Module" | "Move" | "Debug" | "Show";
  /** As `KeyboardEvent.key` spells them, after `Mod+` for Ctrl or Command and `Alt+`. */
  keys?: string[];
  run(): void;
}
