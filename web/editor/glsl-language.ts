import { completeAnyWord } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { highlight, type Lexeme, linesInComments } from "../ui/highlight.ts";

/** By the kind of lexeme. The other kinds are left plain. */
export const glslTags = {
  comment: tags.comment,
  string: tags.string,
  attribute: tags.meta,
  number: tags.number,
  keyword: tags.keyword,
  type: tags.className,
};

/** The editor colours GLSL with the lexemes that the Source view does. */
export const glsl = StreamLanguage.define({
  languageData: { commentTokens: { line: "//" }, autocomplete: completeAnyWord },
  tokenTable: Object.fromEntries(Object.entries(glslTags).map(([kind, tag]) => [`glsl-${kind}`, tag])),
  startState: () => ({ inComment: false, lexemes: [] as Lexeme[] }),
  token(stream, state) {
    if (stream.sol()) {
      state.lexemes = highlight(stream.string, state.inComment);
      state.inComment = linesInComments([(state.inComment ? "/*" : "") + stream.string, ""])[1] ?? false;
    }
    const next = state.lexemes.findIndex(({ column }) => column > stream.pos);
    const { kind = "plain" } = state.lexemes.at(next < 0 ? -1 : next - 1) ?? {};
    stream.pos = state.lexemes[next]?.column ?? stream.string.length;
    return kind in glslTags ? `glsl-${kind}` : null;
  },
});
