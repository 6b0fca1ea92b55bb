// What a query finds, as one list of any length whose rows are fetched as they come into view.
import type { SearchHit } from "spirv-inspector";
import type { RemoteModule } from "../core/remote-module.ts";
import { useQuery } from "../state/query.ts";
import { prefixes } from "../state/search.ts";
import type { Command } from "../ui/command.ts";

export type Choice = SearchHit | Command;

const pageLength = 64;

interface Found {
  query: string;
  /** The first rows, among which are all of the commands. */
  head: Choice[];
  commandCount: number;
  count: number;
}

function matchingCommands(commands: Command[], query: string): Command[] {
  const words = query.toLowerCase().split(/\s+/);
  const matches = (label: string) =>
    words.every((word) => ` ${label.toLowerCase()}`.replaceAll(".", " ").includes(` ${word.replace(".", "")}`));
  return commands.filter(({ label }) => matches(label));
}

function matchingFunctions({ functions }: RemoteModule, query: string): SearchHit[] {
  const wanted = query.trim().replace(/^%/, "").toLowerCase();
  return functions
    .filter(({ label, name }) => `${label} ${name ?? ""}`.toLowerCase().includes(wanted))
    .map(({ id, instruction, label }) => ({ kind: "name", id, instruction, text: label }));
}

async function find(module: RemoteModule, commands: Command[], query: string): Promise<Found> {
  const whole = (head: Choice[]) => ({ query, head, commandCount: 0, count: head.length });
  if (query.startsWith(prefixes.functions)) return whole(matchingFunctions(module, query.slice(1)));
  if (query === "" || query.startsWith(prefixes.commands)) return whole(matchingCommands(commands, query.slice(1)));
  const hits = await module.ask("search", query, { limit: pageLength });
  const hitCount = hits.length < pageLength ? hits.length : await module.ask("countHits", query);
  // What the module calls so comes before a command that happens to have the word.
  const isWeak = ({ kind, text }: SearchHit) => kind !== "name" && kind !== "id" && text !== query;
  const weak = hits.findIndex(isWeak);
  const matching = matchingCommands(commands, query);
  const head = (hits as Choice[]).toSpliced(weak < 0 ? hits.length : weak, 0, ...matching);
  return { query, head, commandCount: matching.length, count: hitCount + matching.length };
}

/** `around` is a row whose neighbours are wanted too. */
export function useResults(commands: Command[], query: string, around: number) {
  const found = useQuery((module) => find(module, commands, query), [query]);
  const { head = [], count = 0, commandCount = 0 } = found.value ?? {};
  const first = Math.max(head.length, (Math.floor(around / pageLength) - 1) * pageLength);
  const isFar = around + pageLength / 2 >= head.length && first < count;
  const rest = useQuery(
    async (module) => {
      const options = { start: first - commandCount, limit: 3 * pageLength };
      const hits = isFar && found.value ? await module.ask("search", found.value.query, options) : [];
      return { of: found.value, first, hits };
    },
    [found.value, first, isFar],
  );
  const far = rest.value?.of === found.value ? rest.value : undefined;
  return {
    count,
    /** Whether these are still the results of an earlier query. */
    pending: found.pending,
    error: found.error,
    at: (row: number): Choice | undefined => head[row] ?? far?.hits[row - far.first],
  };
}
