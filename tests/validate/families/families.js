// Families of small random modules, which try far more combinations than the cases in rules/ can spell out.
import { seeded } from "../../support/random.js";
import { wholeModule } from "../skeleton.js";
import { builtIns } from "./built-ins.js";
import { decorations } from "./decorations.js";
import { debugInformation, reflection } from "./descriptions.js";
import { flow } from "./flow.js";
import { layouts } from "./layouts.js";
import { locations } from "./locations.js";

export const families = { flow, builtIns, decorations, locations, layouts, debugInformation, reflection };

/** Gives `{ name, text, options }`. */
export function memberOf(family, seed) {
  const { lines, options, ...settings } = families[family](seeded(seed));
  return { name: `${family} ${seed}`, text: wholeModule(lines, settings), options };
}
