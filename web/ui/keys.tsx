const keyNames: Record<string, string> = {
  Mod: /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

/** Draws a chord, spelt as a `Command` spells it, as key caps. */
export function Keys({ keys }: { keys: string }) {
  const parts = keys.replace(/\b[A-Z]$/, "Shift+$&").split(/\+(?=.)/);
  return (
    <span class="keys">
      {parts.map((part) => (
        <kbd key={part}>{keyNames[part] ?? (part.length === 1 ? part.toUpperCase() : part)}</kbd>
      ))}
    </span>
  );
}
