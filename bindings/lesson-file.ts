// Tells a lesson from a module, for the page and the command. A bug report in Markdown is still opened as a module.
import { plainText } from "./api/input/encoding.ts";

/** Far above the longest lesson in any encoding, so that one which is too long is still refused as a lesson. */
const mostExamined = 1_000_000;

/** The text, if the file is a lesson. */
export function lessonText(name: string, input: Uint8Array | string): string | undefined {
  if (input.length > mostExamined) return undefined;
  const text = plainText(input);
  return /\.lesson\.md$/i.test(name) || (/^\s*# /.test(text) && /^```module\b/m.test(text)) ? text : undefined;
}
