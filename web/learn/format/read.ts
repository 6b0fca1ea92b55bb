// Reads a lesson's file: Markdown, in which some fenced blocks and two headings have a meaning.
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { Choice, Lesson, Part, Question } from "../lesson.ts";
import { applyDiff } from "./edit.ts";
import { readCheck, readSight } from "./fields.ts";
import { mistake } from "./mistake.ts";

/** A lesson is read in one task, and goes whole into links and into storage. */
const longestLesson = 100_000;

interface Block {
  token: MarkedToken;
  line: number;
  section: "text" | "question" | "answer";
  /** Of a fenced block: the first word after the fence, the words after that, and its content. */
  kind: string;
  words: string;
  content: string;
}

function blocksOf(text: string): Block[] {
  let next = 1;
  let section: Block["section"] = "text";
  return (Lexer.lex(text) as MarkedToken[]).flatMap((token) => {
    const line = next;
    next += token.raw.split("\n").length - 1;
    const heading = token.type === "heading" && token.depth === 2 && token.text.toLowerCase();
    if (heading === "question" || heading === "answer") section = heading;
    else if (token.type !== "space") {
      const { lang = "", text: content = "" } = token.type === "code" ? token : {};
      const [kind = "", ...words] = lang.split(/\s+/);
      return { token, line, section, kind, words: words.join(" "), content };
    }
    return [];
  });
}

function theOnly(blocks: Block[], wanted: string): Block | undefined {
  const [first, second] = blocks.filter(({ kind }) => kind === wanted);
  if (second) throw mistake(second.line, `A lesson has only one ${wanted} block.`);
  return first;
}

const isChoices = ({ token }: Block) => token.type === "list" && token.items.every(({ task }) => task);

const withoutBox = (tokens: Token[] = []) => tokens.filter(({ type }) => type !== "checkbox" && type !== "space");

/** The box comes before an item's first paragraph or, in a list with blank lines, inside it. */
function choiceOf({ tokens, checked }: Tokens.ListItem): Choice {
  const [first, ...remark] = withoutBox(tokens);
  return { text: withoutBox((first as Tokens.Paragraph | undefined)?.tokens), isRight: checked === true, remark };
}

function partsOf(blocks: Block[], viewNames: string[]): Part[] {
  return blocks
    .filter(({ kind }) => kind !== "module" && kind !== "start")
    .map(({ token, line, kind, words, content }) => {
      if (kind === "check") throw mistake(line, "A check block belongs under the heading ## Question.");
      if (kind !== "show") return { prose: token };
      if (!words) throw mistake(line, "Write the button's label after the word show.");
      return { label: words, sight: readSight(content, line + 1, viewNames) };
    });
}

function questionOf(blocks: Block[], source: string, viewNames: string[]): Question {
  const [check, diff] = [theOnly(blocks, "check"), theOnly(blocks, "diff")];
  const lists = blocks.filter(isChoices);
  const choices = lists.flatMap(({ token }) => (token as Tokens.List).items.map(choiceOf));
  if (lists[0] && !choices.some(({ isRight }) => isRight))
    throw mistake(lists[0].line, "Mark the right choice with [x].");
  const rest = blocks.filter((block) => ![check, diff, ...lists].includes(block));
  return {
    parts: partsOf(rest, viewNames),
    choices,
    ...readCheck(check?.content ?? "", (check?.line ?? 0) + 1),
    edited: diff && applyDiff(source, diff.content, diff.line + 1),
  };
}

/** Throws an error that names the line of the first mistake. The text's line breaks must be `\n`. */
export function readLesson(name: string, text: string, viewNames: string[]): Lesson {
  if (text.length > longestLesson) throw new Error("A lesson may have up to 100,000 characters.");
  const [title, ...blocks] = blocksOf(text);
  if (title?.token.type !== "heading") throw mistake(title?.line ?? 1, "A lesson starts with its title: # Title.");
  const summary = blocks[0]?.token.type === "blockquote" ? blocks[0].token.text : "";
  if (summary) blocks.shift();
  const [module, start] = [theOnly(blocks, "module"), theOnly(blocks, "start")];
  if (!module)
    throw new Error("A lesson needs its GLSL or assembly, in a block that starts with ```module shader.frag.");
  if (!module.words) throw mistake(module.line, "Write a file name after the word module, such as shader.frag.");
  const source = `${module.content}\n`;
  const under = (wanted: Block["section"]) => blocks.filter(({ section }) => section === wanted);
  return {
    name,
    text,
    title: title.token.text,
    summary,
    fileName: module.words,
    source,
    opening: { view: "blocks", ...(start && readSight(start.content, start.line + 1, viewNames)) },
    parts: partsOf(under("text"), viewNames),
    question: under("question").length > 0 ? questionOf(under("question"), source, viewNames) : undefined,
    answer: partsOf(under("answer"), viewNames),
  };
}
