import type { Diagnostic, InstructionDetails } from "spirv-inspector";
import type { RemoteModule } from "../core/remote-module.ts";
import { type Field, flag, listOf, oneOf, optional, shape, text, type ValuesOf, whole } from "./fields.ts";
import { instructionAtLine } from "./text.ts";

const problemField: Field<Diagnostic> = shape<Diagnostic>({
  severity: oneOf(["error", "warning"]),
  code: text(),
  message: text(),
  ids: listOf(whole()),
  instruction: optional(whole()),
  function: optional(whole()),
  block: optional(whole()),
  edge: optional(shape({ from: whole(), to: whole() })),
  path: optional(listOf(whole())),
});

export const bookmarkFields = {
  /** An id's label or number, or an opcode for its first use. It wins over an `instruction` that does not define it. */
  select: optional(text()),
  instruction: optional(whole()),
  /** A line of the module's text, which stands for its first instruction if nothing else is selected. */
  line: optional(whole()),
  /** A function's label or name, or the name of an entry point. */
  function: optional(text()),
  /** An index into the entry points. */
  entryPoint: optional(whole()),
  /** Set when the user has chosen no entry point. Otherwise an absent one stands for the first. */
  wholeModule: optional(flag()),
  /** The id whose uses the user is going through. */
  followed: optional(whole()),
  problem: optional(problemField),
};

/** Where the user is, in terms that survive a reload or a link. */
export type Bookmark = Partial<ValuesOf<typeof bookmarkFields>>;

/** What still holds of a bookmark in another version of its module, whose ids may have other numbers. */
export const loosened = <Mark extends Bookmark>(mark: Mark): Mark => ({
  ...mark,
  followed: undefined,
  problem: undefined,
});

/** A bookmark, found in one module. */
export interface Place extends Pick<Bookmark, "entryPoint" | "followed" | "problem"> {
  selection?: InstructionDetails;
  functionId?: number;
}

const bare = (label: string) => label.replace(/^%/, "");

async function findSelected(module: RemoteModule, select: string) {
  const id = await module.ask("idOf", bare(select));
  if (id !== undefined) return module.ask("definition", id);
  if (!/^Op[A-Z]/.test(select)) return undefined;
  return (await module.ask("search", select)).find(({ kind }) => kind === "opcode")?.instruction;
}

async function findInstruction(module: RemoteModule, { select, line, ...bookmark }: Bookmark) {
  const instruction =
    bookmark.instruction ?? (line && (await instructionAtLine(module, line))) ?? Number.POSITIVE_INFINITY;
  const atIndex = instruction < module.instructionCount ? await module.ask("instruction", instruction) : undefined;
  // A broken module may define one id twice.
  if (select === undefined || atIndex?.label === bare(select)) return atIndex;
  const index = await findSelected(module, select);
  return index === undefined ? atIndex : module.ask("instruction", index);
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
    entryPoint: length > 0 && !bookmark.wholeModule ? entryPoint : undefined,
    followed: bookmark.followed,
    problem: bookmark.problem,
  };
}
