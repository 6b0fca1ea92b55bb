const sources = import.meta.glob<string>("../**/*.css", { eager: true, query: "?inline", import: "default" });

/** Every .css file under web/, for a document or a shadow root to adopt. The shared ones are layered beneath the rest. */
export function createSheet(): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(["@layer base, controls;", ...Object.values(sources)].join("\n"));
  return sheet;
}
