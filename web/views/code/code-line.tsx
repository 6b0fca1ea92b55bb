import type { WgslSpan } from "spirv-inspector";
import { useStore } from "../../state/store.ts";
import { Badge } from "../../ui/controls.tsx";
import { highlight } from "../../ui/highlight.ts";
import { Line } from "../../ui/line.tsx";
import { Link } from "../../ui/links.tsx";
import type { Life, Program } from "./program.ts";

interface Props {
  program: Program;
  index: number;
  current: boolean;
  /** The instruction whose text stands out, if this line has some of it, and what is unsupported about the selection. */
  marked?: number;
  refusal?: string;
  life?: Life;
  /** Without an instruction, the line as a whole was chosen. */
  onChoose(index: number, instruction?: number): void;
}

function LifeMark({ life, index }: { life: Life | undefined; index: number }) {
  if (!life || index < life.first || index > life.last) return <span class="life" />;
  const roles = life.roles.get(index);
  const mark = roles && (roles.has("hoisted-declaration") ? "declared" : roles.has("assignment") ? "assigned" : "used");
  const part = index === life.first ? "first" : index === life.last ? "last" : "middle";
  return <span class="life" data-part={part} data-mark={mark} />;
}

export function CodeLine({ program, index, current, marked, refusal, life, onChoose }: Props) {
  const { selectId, hover, followed } = useStore();
  const { start, text, spans, unsupported: refusals } = program.line(index);
  const unsupported = refusal === undefined || refusals.includes(refusal) ? refusals : [...refusals, refusal];
  const hoisted = spans.find(({ role }) => role === "hoisted-declaration")?.id;
  const roles = life?.roles.get(index);

  function drawLexeme(kind: string, lexeme: string, column: number) {
    if (kind === "plain") return lexeme;
    const covers = (span: WgslSpan) => span.start <= start + column && start + column < span.end;
    const span = spans.findLast(covers);
    const inSelected = spans.some((outer) => outer.instruction === marked && covers(outer));
    const classes = `token-${kind}${inSelected ? " in-selected" : ""}`;
    const isBlank = lexeme.trim() === "";
    if (isBlank && !inSelected) return lexeme;
    if (!span || isBlank) return <span class={classes}>{lexeme}</span>;
    const { id, instruction } = span;
    if (id === undefined) {
      return (
        <span class={classes} data-instruction={instruction}>
          {lexeme}
        </span>
      );
    }
    return (
      <Link
        class={`${classes}${id === hover.value || id === followed.value ? " lit" : ""}`}
        id={id}
        noCard={program.isHoisted(id)}
        skipTab
        onFollow={() => selectId(id)}
      >
        {lexeme}
      </Link>
    );
  }

  function onClick({ target }: MouseEvent) {
    const instruction = (target as HTMLElement).dataset.instruction;
    onChoose(index, instruction === undefined ? undefined : Number(instruction));
  }

  return (
    <Line
      number={index + 1}
      current={current}
      severity={unsupported.length > 0 ? "warning" : undefined}
      title={unsupported.join("\n") || undefined}
      data={{ "data-testid": "code-line", "data-spirv-id": hoisted, "data-no-card": "", "data-marked": marked }}
      instructions={() => spans.flatMap(({ role, instruction }) => (role === "use" ? [] : instruction))}
      onClick={onClick}
    >
      <LifeMark life={life} index={index} />
      <span class="tokens">{highlight(text).map((lexeme) => drawLexeme(lexeme.kind, lexeme.text, lexeme.column))}</span>
      <span class="code-tags">
        {hoisted !== undefined && <Badge tone="amber">hoisted</Badge>}
        {roles?.has("assignment") && <Badge tone="violet">assigned</Badge>}
        {roles?.has("use") && <Badge tone="teal">used</Badge>}
        {unsupported.length > 0 && <Badge tone="red">unsupported</Badge>}
      </span>
    </Line>
  );
}
