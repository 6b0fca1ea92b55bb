// How much room text takes. It is estimated and never measured, so that layouts need no DOM and are the same everywhere.
// The estimates hold for DejaVu, the widest of the usual fonts.

/** No text is drawn smaller than this, in pixels, at any zoom. */
export const smallestText = 11;

export const monoWidth = (text: string, size = smallestText) => text.length * size * 0.605;

const advances: [RegExp, number][] = [
  [/[ .,:·'fijlrt]/, 0.4],
  [/[a-ln-vx-z\d_]/, 0.64],
  [/[A-LN-VX-Z#+]/, 0.8],
];
const widestAdvance = 1;
const asciiAdvances = Array.from(
  { length: 256 },
  (_, code) => advances.find(([letters]) => letters.test(String.fromCharCode(code)))?.[1] ?? widestAdvance,
);

/** Of proportional text at the smallest size. */
export function smallWidth(text: string): number {
  let width = 0;
  for (let at = 0; at < text.length; at++) width += asciiAdvances[text.charCodeAt(at)] ?? widestAdvance;
  return width * smallestText;
}

export const chipHeight = 16;
export const chipWidth = (text: string) => smallWidth(text) + 10;
