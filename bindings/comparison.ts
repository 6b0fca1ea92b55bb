// Words a comparison from the API's results. The command and the page both show it with this.
import type { DiffFinding, ListingLine } from "./api/index.ts";

export type Side = "before" | "after";

/** `differs` is set on what the other side's version of the line does not have in that place. */
export type Token = ListingLine["tokens"][number] & { differs?: boolean };

/** The two questions about a module that naming needs. The page asks them of a worker. */
export interface Labeller {
  labels(ids: number[]): string[] | Promise<string[]>;
  idOf(label: string): number | undefined | Promise<number | undefined>;
}

const isNumber = (label: string) => /^\d+$/.test(label);

/** One set of names for two modules: partners share a name, and no two others do. */
export class SharedNames {
  readonly #partners: Record<Side, Map<number, number>> = { before: new Map(), after: new Map() };
  readonly #names: Record<Side, Map<number, Promise<string>>> = { before: new Map(), after: new Map() };

  constructor(
    private readonly modules: Record<Side, Labeller>,
    ids: [before: number, after: number][],
  ) {
    for (const [before, after] of ids) {
      this.#partners.before.set(before, after);
      this.#partners.after.set(after, before);
    }
  }

  partner(side: Side, id: number): number | undefined {
    return this.#partners[side].get(id);
  }

  name(side: Side, id: number): Promise<string> {
    const name = this.#names[side].get(id) ?? this.#choose(side, id);
    this.#names[side].set(id, name);
    return name;
  }

  /**
   * A line of one side, in the shared names. A definition that changed keeps a name of its own if it has one, so that
   * the old `%uint_1` is not shown as `%uint_2 = OpConstant %uint 1`.
   */
  line(side: Side, tokens: Token[], hasChanged = false): Promise<Token[]> {
    const renamed = async (token: Token) => {
      const keepsName = hasChanged && token.kind === "result" && !isNumber(token.text.slice(1));
      if (token.id === undefined || keepsName || !token.text.startsWith("%")) return token;
      return { ...token, text: `%${await this.name(side, token.id)}` };
    };
    return Promise.all(tokens.map(renamed));
  }

  /** A sentence about one side, in the shared names. */
  async sentence(side: Side, text: string): Promise<string> {
    const renamed = async (part: string) => {
      const id = part.startsWith("%") ? await this.modules[side].idOf(part.slice(1)) : undefined;
      return id === undefined ? part : `%${await this.name(side, id)}`;
    };
    return (await Promise.all(text.split(/("(?:[^"\\]|\\.)*"|%\w+)/).map(renamed))).join("");
  }

  async #choose(side: Side, id: number): Promise<string> {
    const partner = this.partner(side, id);
    if (side === "before" && partner !== undefined) return this.name("after", partner);
    const isTaken = async (label: string) => (await this.modules.after.idOf(label)) !== undefined;
    let [label = ""] = await this.modules[side].labels([id]);
    if (side === "before") {
      // A number may be one of the later module's that is used and not defined.
      if (isNumber(label)) label += "_old";
      while (await isTaken(label)) label += "_old";
      return label;
    }
    if (partner === undefined || !isNumber(label)) return label;
    // The later module may have been stripped of the names that the earlier one has.
    const [former = ""] = await this.modules.before.labels([partner]);
    return isNumber(former) || (await isTaken(former)) ? label : former;
  }
}

/** How many items two sequences have in common at their start, and then at their end. */
function commonEnds(a: ArrayLike<string>, b: ArrayLike<string>): { start: number; end: number } {
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  let end = 0;
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return { start, end };
}

/** A string can be a whole source file, so only what is near its difference from the other is kept. */
function nearDifference(text: string, other: string): string {
  const margin = 40;
  const { start, end } = commonEnds(text, other);
  const [from, to] = [Math.max(start - margin, 0), text.length - Math.max(end - margin, 0)];
  return `${from > 0 ? '"…' : ""}${text.slice(from, to)}${to < text.length ? '…"' : ""}`;
}

/** Marks where two versions of a line differ: operand by operand, or between what they start and end with. */
export function markDifferences(before: Token[], after: Token[]): Record<Side, Token[]> {
  const textsOf = (tokens: Token[]) => tokens.map(({ text }) => text);
  const { start, end } = commonEnds(textsOf(before), textsOf(after));
  const marked = (tokens: Token[], others: Token[]) =>
    tokens.map((token, at) => {
      const other = tokens.length === others.length ? others[at] : undefined;
      const differs = other ? token.text !== other.text : at >= start && at < tokens.length - end;
      if (!differs || token.kind === "punctuation") return token;
      return {
        ...token,
        text: other?.kind === "string" ? nearDifference(token.text, other.text) : token.text,
        differs,
      };
    });
  return { before: marked(before, after), after: marked(after, before) };
}

/** A finding with its texts in the shared names. */
export async function namedFinding(names: SharedNames, finding: DiffFinding): Promise<DiffFinding> {
  const { kind, subject, was, now } = finding;
  return {
    ...finding,
    subject: await names.sentence(kind === "removed" ? "before" : "after", subject),
    was: was && (await names.sentence("before", was)),
    now: now && (await names.sentence("after", now)),
  };
}

/** What happened, such as "binding changed" or "problem went". */
export function findingTitle({ topic, kind }: DiffFinding): string {
  const problemVerb = kind === "added" ? "appeared" : "went";
  return `${topic} ${topic === "problem" ? problemVerb : kind}`;
}

export const findingDetail = ({ was, now }: DiffFinding) => [was, now].filter(Boolean).join(" → ");
