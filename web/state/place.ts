import type { InstructionDetails } from "spirv-inspector";
import type { RemoteModule } from "../core/remote-module.ts";

/** Where the user is, in terms that survive an edit, a reload or a link. */
export interface Bookmark {
  /** The label or number of the id to select. It wins over `instruction`. */
  select?: string;
  instruction?: number;
  /** A function's label or name, or the name of an entry point. */
  function?: string;
  /** An index into the entry points. */
  entryPoint?: number;
}

/** A bookmark, found in one module. */
export interface Place {
  selection?: InstructionDetails;
  functionId?: number;
  entryPoint?: number;
}

const bare = (label: string) => label.replace(/^%/, "");

async function findInstruction(module: RemoteModule, { select, instruction }: Bookmark) {
  const id = select === undefined ? undefined : await module.ask("idOf", bare(select));
  const index = (id === undefined ? undefined : await module.ask("definition", id)) ?? instruction;
  return index !== undefined && index < module.instructionCount ? module.ask("instruction", index) : undefined;
}

function findFunction({ functions, entryPoints }: RemoteModule, name: string | undefined) {
  if (name === undefined) return undefined;
  const named = functions.find((candidate) => candidate.label === bare(name) || candidate.name === name);
  return named?.id ?? entryPoints.find((entryPoint) => entryPoint.name === name)?.function;
}

/** The first entry point's function, unless that only wraps others; then the one with most to show. */
function firstFunctionToShow({ functions, entryPoints }: RemoteModule) {
  const main = functions.find(({ id }) => id === entryPoints[0]?.function);
  const largest = functions.reduce((best, next) => (best && best.blockCount >= next.blockCount ? best : next), main);
  return (main && main.blockCount > 1 ? main : largest)?.id;
}

export async function findPlace(module: RemoteModule, bookmark: Bookmark): Promise<Place> {
  const selection = await findInstruction(module, bookmark);
  const { length } = module.entryPoints;
  const entryPoint = bookmark.entryPoint !== undefined && bookmark.entryPoint < length ? bookmark.entryPoint : 0;
  return {
    selection,
    functionId: findFunction(module, bookmark.function) ?? selection?.function ?? firstFunctionToShow(module),
    entryPoint: length > 0 ? entryPoint : undefined,
  };
}
