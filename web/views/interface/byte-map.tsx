import { Copy } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { type HostLanguage, hostDeclaration } from "spirv-inspector";
import {
  type ByteRow,
  blockSizeText,
  byteRows,
  strideText,
  type TitledBlock,
  usageOf,
} from "../../../bindings/reflect-text.ts";
import { useStore } from "../../state/store.ts";
import { Spacer } from "../../ui/controls.tsx";
import { Menu } from "../../ui/menu.tsx";
import { Declared, InstructionLink, Notes, Row, Table, UsageBadge, usageTones } from "./rows.tsx";

const languages: [HostLanguage, string, string][] = [
  ["cpp", "C++", "Structs that assert their offsets"],
  ["rust", "Rust", "repr(C) structs that assert their offsets"],
  ["typescript", "TypeScript", "Typed arrays over a buffer"],
];

/** A strip of more members than this would be a blur. */
const mostSpans = 200;

interface Props extends TitledBlock {
  entryPoint: number | undefined;
}

/** The top-level members to scale. It repeats the table, so it is hidden from screen readers. */
function Strip({ rows, isFollowed, entryPoint }: { rows: ByteRow[] } & Omit<Props, "block" | "kind">) {
  const { selectInstruction } = useStore();
  const spans = rows.filter(({ depth, offset }) => depth === 0 && offset !== undefined);
  const known = spans.reduce((most, { offset = 0, size = 0 }) => Math.max(most, offset + size), 0);
  if (spans.length > mostSpans || known === 0) return null;
  // A runtime array has no size, and is given a share of the strip that fades out.
  const openShare = known / 4;
  const total = known + (spans.at(-1)?.size === undefined ? openShare : 0);
  return (
    <div class="byte-strip" aria-hidden="true">
      {spans.map(({ member, name, offset = 0, size }) => {
        if (!member) return null;
        const usage = isFollowed ? usageOf(member, entryPoint) : undefined;
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the table has the same links
          <span
            key={member.instruction}
            class={`tone-${usage ? usageTones[usage] : "accent"}${size === undefined ? " open-ended" : ""}`}
            style={{ left: `${(100 * offset) / total}%`, width: `${(100 * (size ?? openShare)) / total}%` }}
            title={`${name}, at ${offset}${usage ? `: ${usage}` : ""}`}
            onClick={() => selectInstruction(member.instruction)}
          >
            {name}
          </span>
        );
      })}
    </div>
  );
}

export function ByteMap({ block, kind, isFollowed, entryPoint }: Props) {
  const { notice, report } = useStore();
  const rows = useMemo(() => byteRows(block), [block]);

  async function copy(language: HostLanguage, title: string) {
    try {
      await navigator.clipboard.writeText(hostDeclaration(block.struct ?? [], language));
      notice.value = { kind: "info", title: `Copied %${block.label} as ${title}` };
    } catch (error) {
      report("Could not copy", error);
    }
  }

  function row({ depth, offset, size, member, name }: ByteRow) {
    const place = (
      <>
        <td class="number">{offset ?? "?"}</td>
        <td class="number">{size}</td>
      </>
    );
    if (!member) {
      return (
        <tr class="padding-row">
          {place}
          <td colSpan={isFollowed ? 3 : 2} class="nested" style={{ "--depth": depth }}>
            padding
          </td>
        </tr>
      );
    }
    const usage = usageOf(member, entryPoint);
    return (
      <Row instruction={member.instruction} isIdle={isFollowed && usage === "unused"}>
        {place}
        <td class="nested" style={{ "--depth": depth }}>
          <InstructionLink instruction={member.instruction}>{name}</InstructionLink>
        </td>
        <td>
          <code>{member.type}</code>
          <Notes notes={[strideText(member)].filter(Boolean)} />
        </td>
        {isFollowed && (
          <td>
            <UsageBadge usage={usage} />
          </td>
        )}
      </Row>
    );
  }

  const copies = languages.map(([language, label, detail]) => ({ label, detail, run: () => copy(language, label) }));
  return (
    <section class="byte-map">
      <header>
        <h2>
          <Declared declared={block} />
        </h2>
        <span class="muted">{[block.struct?.name, kind, blockSizeText(block)].filter(Boolean).join(" · ")}</span>
        <Spacer />
        <Menu label="Copy as" icon={Copy} items={copies} />
      </header>
      <Strip rows={rows} isFollowed={isFollowed} entryPoint={entryPoint} />
      <Table
        label={`Members of %${block.label}`}
        headings={["#Offset", "#Size", "Member", "Type", ...(isFollowed ? ["Use"] : [])]}
        items={rows}
        row={row}
      />
    </section>
  );
}
