import type { ListingLine } from "spirv-inspector";
import type { RemoteModule } from "../../core/remote-module.ts";
import type { ListingMode } from "../../state/appearance.ts";
import type { Flow } from "./flow.ts";

export const largestListedFunction = 5000;
const longestLine = 72;
/** A longer block keeps half of these from its start, and half from its end. */
const mostLines = 24;

function shortened({ instruction, tokens }: ListingLine) {
  const kept: ListingLine["tokens"] = [];
  let room = longestLine;
  for (const token of tokens) {
    kept.push(token.text.length > room ? { ...token, text: `${token.text.slice(0, room)}…` } : token);
    room -= token.text.length;
    if (room < 0) break;
  }
  return { instruction, tokens: kept };
}

function abridged(lines: ListingLine[]) {
  const [cut] = lines.slice(mostLines / 2);
  if (!cut || lines.length <= mostLines + 1) return lines;
  const gap: ListingLine = { ...cut, tokens: [{ kind: "punctuation", text: `… ${lines.length - mostLines} more` }] };
  return [...lines.slice(0, mostLines / 2), gap, ...lines.slice(-mostLines / 2)];
}

/** The same flow, with each block's instructions to draw in it. */
export async function withInstructions(module: RemoteModule, flow: Flow, mode: ListingMode): Promise<Flow> {
  const [first, last] = [flow.blocks[0], flow.blocks.at(-1)];
  if (!first || !last) return flow;
  const start = first.instruction;
  const listing = await module.ask("listing", { start, count: last.instruction + last.instructionCount - start, mode });
  const lines = flow.blocks.map(({ id, instruction, instructionCount }) => {
    const body = listing.slice(instruction - start + 1, instruction - start + instructionCount);
    return [id, abridged(body).map(shortened)] as const;
  });
  return { ...flow, lines: new Map(lines) };
}
