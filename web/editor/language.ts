import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Vocabulary } from "spirv-inspector";
import { glsl, glslTags } from "./glsl-language.ts";

const patterns: [RegExp, string][] = [
  [/^;.*/, "comment"],
  [/^%[^\s;"]*/, "variableName"],
  [/^Op[A-Z]\w*/, "keyword"],
  [/^!?[-+]?\.?\d[\w.+-]*/, "number"],
  [/^[A-Za-z_]\w*/, "atom"],
];

const assembly = StreamLanguage.define({
  languageData: { commentTokens: { line: ";" } },
  startState: () => ({ inString: false }),
  token(stream, state) {
    if (state.inString || stream.eat('"')) {
      stream.match(/^(\\.?|[^"\\])*/);
      state.inString = !stream.eat('"');
      return "string";
    }
    const match = patterns.find(([pattern]) => stream.match(pattern));
    if (!match) stream.next();
    return match?.[1] ?? null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "token-comment" },
  { tag: tags.keyword, class: "token-opcode" },
  { tag: tags.number, class: "token-number" },
  { tag: tags.string, class: "token-string" },
  { tag: tags.atom, class: "token-enumerant" },
]);

const glslColours = HighlightStyle.define(
  Object.entries(glslTags).map(([kind, tag]) => ({ tag, class: `token-${kind}` })),
);

/** Ids are offered from this far on each side of the cursor, so that typing in a huge text stays quick. */
const idReach = 200_000;

function idsNear({ state, pos }: CompletionContext): Completion[] {
  const text = state.sliceDoc(Math.max(0, pos - idReach), pos + idReach);
  const definitions = text.matchAll(/^[ \t]*(%\S+)[ \t]*=[ \t]*(\w+)/gm);
  return Array.from(definitions, ([, label = "", detail]) => ({ label, detail }));
}

/** Offers opcodes where an instruction starts, and ids and enumerants after it. */
function completions(vocabulary: Vocabulary) {
  const opcodes = vocabulary.opcodes.map(({ name, operands }) => ({ label: name, detail: operands }));
  const enumerants = vocabulary.enumerants.map(({ name, kind }) => ({ label: name, detail: kind }));
  const extended = vocabulary.extendedInstructions.map(({ name, set }) => ({ label: name, detail: set }));
  return (context: CompletionContext): CompletionResult | null => {
    const word = context.matchBefore(/%?\w*/);
    if (!word || (word.text === "" && !context.explicit)) return null;
    const before = context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from);
    if (before.includes(";") || before.split('"').length % 2 === 0 || /^\d/.test(word.text)) return null;
    const { from } = word;
    const startsInstruction = /^\s*(%\S+\s*=\s*)?$/.test(before);
    if (word.text.startsWith("%"))
      return startsInstruction ? null : { from, options: idsNear(context), validFor: /^%\w*$/ };
    const options = startsInstruction ? opcodes : before.includes("OpExtInst ") ? extended : enumerants;
    return { from, options, validFor: /^\w*$/ };
  };
}

/** Colours, completions and the editor's name for screen readers. */
export function languageFor(isGlsl: boolean, vocabulary: Vocabulary): Extension {
  const named = (name: string) => EditorView.contentAttributes.of({ "aria-label": name });
  if (isGlsl) return [glsl, syntaxHighlighting(glslColours), named("GLSL source")];
  const complete = assembly.data.of({ autocomplete: completions(vocabulary) });
  return [assembly, syntaxHighlighting(colours), complete, named("SPIR-V assembly")];
}
