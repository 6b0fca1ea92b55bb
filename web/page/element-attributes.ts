// What each attribute of `<spirv-inspector>` means, as the part of a scene that it sets.
import { isRecord } from "../state/fields.ts";
import type { Scene } from "../state/scene.ts";
import { readScreen } from "../state/screen.ts";

export type Showing = Omit<Scene, "name" | "source">;

/** Only the fields that the JSON names, so that the other attributes keep theirs. */
function readState(json = "{}"): Showing {
  const given: unknown = JSON.parse(json);
  const named = Object.entries(readScreen(given)).filter(([field]) => isRecord(given) && field in given);
  return { views: {}, ...Object.fromEntries(named) };
}

/** Later ones win. */
export const meanings: Record<string, (value?: string) => Showing> = {
  view: (value = "listing") => ({ view: value.toLowerCase(), pane: undefined }),
  select: (select) => ({
    select,
    instruction: undefined,
    function: undefined,
    followed: undefined,
    problem: undefined,
  }),
  line: (value) => ({
    line: value === undefined ? undefined : Number(value),
    ...(value !== undefined && { select: undefined, instruction: undefined }),
  }),
  function: (value) => ({ function: value }),
  passes: (value) => ({ passes: value?.match(/[\w-]+/g) ?? [], step: undefined }),
  rule: (value) => ({ rule: value === "tint" ? "tint" : "minimal" }),
  edit: (value) => ({ editing: value !== undefined }),
  state: readState,
};

export function readAttributes(element: Element, isWanted: (name: string) => boolean): Showing {
  const parts = Object.entries(meanings)
    .filter(([name]) => isWanted(name))
    .map(([name, meaning]) => meaning(element.getAttribute(name) ?? undefined));
  return Object.assign({}, ...parts);
}
