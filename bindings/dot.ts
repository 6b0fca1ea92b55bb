// Graphviz text for the two graphs, from the API's results. The command prints it, and the page shares its quoting.
import type { Block, ControlFlow, Declaration, EdgeKind } from "./api/index.ts";

/** Graphviz reads escapes and character entities inside a quoted string, so both are defused. */
export function quoted(...lines: string[]): string {
  const escaped = lines.map((line) =>
    line
      .replace(/[\p{Cc}\p{Cf}]/gu, "\ufffd")
      .replace(/["\\]/g, "\\$&")
      .replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;")
      .replaceAll(">", "&gt;"),
  );
  return `"${escaped.join("\\n")}"`;
}

export const digraph = (name: string, lines: string[]) =>
  `digraph ${quoted(name)} {\n  node [fontname="monospace", shape=box];\n${lines.join("\n")}\n}\n`;

const shapes: Record<Declaration["kind"], string> = {
  function: "box",
  variable: "ellipse",
  constant: "plaintext",
  type: "hexagon",
  other: "note",
};

/** The given declarations, and the dependencies among them. */
export function dependenciesDot(declarations: Declaration[]): string {
  const shown = new Set(declarations.map(({ id }) => id));
  const nodes = declarations.map(({ id, kind, label, storageClass }) => {
    return `  n${id} [label=${quoted(`%${label}`, storageClass ?? kind)}, shape=${shapes[kind]}];`;
  });
  const edges = declarations.flatMap(({ id, dependencies }) =>
    dependencies.filter((other) => shown.has(other)).map((other) => `  n${id} -> n${other};`),
  );
  return digraph("dependencies", ["  rankdir=LR;", ...nodes, ...edges]);
}

const edgeStyles: Record<EdgeKind, string> = {
  forward: "solid",
  back: "bold",
  ifBreak: "solid",
  switchBreak: "dashed",
  loopBreak: "dashed",
  loopContinue: "dotted",
  caseFallThrough: "bold",
};

/** One function's blocks with their positions, its constructs as nested clusters, and its edges by kind. */
export function blocksDot(name: string, flow: ControlFlow, blocks: Block[]): string {
  const byId = new Map(blocks.map((block) => [block.id, block]));
  // At one block, an outer construct is listed before an inner one.
  const opening = new Map<number, number[]>();
  for (const [index, { kind, begin }] of flow.constructs.entries()) {
    if (kind !== "function") opening.set(begin, [...(opening.get(begin) ?? []), index]);
  }

  const lines: string[] = [];
  const openEnds: number[] = [];
  for (const [position, id] of flow.blockOrder.entries()) {
    for (; openEnds.at(-1) === id; openEnds.pop()) lines.push("  }");
    for (const index of opening.get(id) ?? []) {
      const construct = flow.constructs[index];
      lines.push(`  subgraph cluster_${index} { label="${construct?.kind}"; labeljust=l; style=rounded;`);
      openEnds.push(construct?.end ?? 0);
    }
    lines.push(`  n${id} [label=${quoted(`${position}: %${byId.get(id)?.label}`)}];`);
  }
  const stranded = blocks.filter(({ position }) => position === undefined);
  const unlisted = stranded.map(
    ({ id, label }) => `  n${id} [label=${quoted(`%${label}`, "unreachable")}, style=dashed];`,
  );
  const conditions = new Map(
    blocks.flatMap(({ id, targets }) => targets.map(({ block, when }) => [`${id} ${block}`, when])),
  );
  const edges = flow.edges.map(({ from, to, kind }) => {
    const notes = [conditions.get(`${from} ${to}`) ?? "", kind === "forward" ? "" : kind].filter(Boolean);
    return `  n${from} -> n${to} [label=${quoted(...notes)}, style=${edgeStyles[kind]}, constraint=${kind !== "back"}];`;
  });
  const neverTaken = stranded.flatMap(({ id, targets }) =>
    targets.map(({ block, when }) => {
      const label = quoted(...[when, "never taken"].filter(Boolean));
      return `  n${id} -> n${block} [label=${label}, style=dotted, arrowhead=empty];`;
    }),
  );
  return digraph(name, [...lines, ...openEnds.map(() => "  }"), ...unlisted, ...edges, ...neverTaken]);
}
