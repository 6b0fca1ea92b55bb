// Which module the one on show is compared with. Compare and Blocks both follow this choice.
import { stageInName, withStage } from "../../bindings/shader-stage.ts";
import type { Source } from "../core/protocol.ts";
import { declareModuleSetting, type States } from "./declared.ts";
import { flag, optional, text } from "./fields.ts";
import { currentVersion, type OpenModule, previousVersion } from "./open-module.ts";

export const comparingSetting = declareModuleSetting("comparing", {
  /** A counterpart's key. It is absent until the user compares. */
  against: optional(text()),
  ignoreDebug: flag(),
});

export interface Counterpart {
  /** The id of an open module, or a word for another version of the one on show. */
  key: string;
  name: string;
  /** Without any note. */
  fileName: string;
  source: Source;
}

/** Modules that share a name are numbered in the order of opening. */
export function distinctName(module: OpenModule, all: OpenModule[]): string {
  const namesakes = all.filter(({ name }) => name === module.name);
  return namesakes.length > 1
    ? `${module.name} (${namesakes.findIndex(({ id }) => id === module.id) + 1})`
    : module.name;
}

/** All that a module can be compared with, the likeliest first. */
export function counterpartsOf(module: OpenModule, all: OpenModule[]): Counterpart[] {
  const version = (key: string, note: string, source?: Source) =>
    source === undefined ? [] : [{ key, name: `${module.name}, ${note}`, fileName: module.name, source }];
  const others = all.filter(({ id }) => id !== module.id).sort((a, b) => b.shownAt - a.shownAt);
  return [
    ...version(
      "previous",
      module.draft === undefined ? "previous version" : "before your edits",
      previousVersion(module),
    ),
    ...others.map((other) => ({
      key: other.id,
      name: distinctName(other, all),
      fileName: other.name,
      source: currentVersion(other),
    })),
    ...version("original", "before the passes", module.passes.length > 0 ? currentVersion(module) : undefined),
  ];
}

export function chosenCounterpart(module: OpenModule, all: OpenModule[]): Counterpart | undefined {
  const against = module.screen.settings?.[comparingSetting.name]?.against;
  return counterpartsOf(module, all).find(({ key }) => key === against);
}

/** A counterpart's name in a link, where it becomes a file's. */
export function keepingStage({ name, fileName }: Counterpart): string {
  const stage = stageInName(fileName);
  return stage ? withStage(name, stage) : name;
}

export const comparedWith = (against: string, settings: States = {}): States => ({
  ...settings,
  [comparingSetting.name]: { ...settings[comparingSetting.name], against },
});
