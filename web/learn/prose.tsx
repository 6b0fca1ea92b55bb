// Draws a lesson's Markdown. It makes no web link, image or HTML: what it does not know is shown as it was typed.
import type { MarkedToken, Token } from "marked";
import type { ComponentChildren } from "preact";
import { highlight, linesInComments } from "../ui/highlight.ts";
import { Sentence } from "../ui/links.tsx";

function Figure({ text, language }: { text: string; language?: string }) {
  const lines = text.split("\n");
  const inComment = linesInComments(lines);
  const isShader = /^(glsl|hlsl|slang|wgsl)$/i.test(language ?? "");
  const coloured = (line: string, index: number) =>
    highlight(line, inComment[index]).map(({ kind, text }) => <span class={`token-${kind}`}>{text}</span>);
  return (
    <figure>
      {isShader && <figcaption class="caption">In {language?.toUpperCase()}</figcaption>}
      <pre>
        {lines.map((line, index) => (
          <span>
            {isShader ? coloured(line, index) : line}
            {"\n"}
          </span>
        ))}
      </pre>
    </figure>
  );
}

function draw(token: MarkedToken, hasLinks: boolean): ComponentChildren {
  const inner = "tokens" in token && token.tokens && <Prose tokens={token.tokens} hasLinks={hasLinks} />;
  switch (token.type) {
    case "paragraph":
      return <p>{inner}</p>;
    case "heading":
      return <h3>{inner}</h3>;
    case "blockquote":
      return <blockquote>{inner}</blockquote>;
    case "strong":
      return <strong>{inner}</strong>;
    case "em":
      return <em>{inner}</em>;
    case "text":
      return inner || (hasLinks ? <Sentence text={token.text} /> : token.text);
    case "escape":
      return token.text;
    case "codespan":
      return <code class="lesson-code">{token.text}</code>;
    case "code":
      return <Figure text={token.text} language={token.lang} />;
    case "list": {
      const items = token.items.map(({ tokens }) => (
        <li>
          <Prose tokens={tokens} />
        </li>
      ));
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return <Figure text={token.raw.trimEnd()} />;
    default:
      return token.raw;
  }
}

/** Each `%label` leads to its definition, unless a click on the text means something else. */
export const Prose = ({ tokens, hasLinks = true }: { tokens: Token[]; hasLinks?: boolean }) => (
  <>{(tokens as MarkedToken[]).map((token) => draw(token, hasLinks))}</>
);
