// Which rules a module is held to. The choice is kept with the module, and goes into its links.
import type { Diagnostic, ValidationOptions } from "spirv-inspector";
import type { Core } from "../core/core.ts";
import type { RemoteModule } from "../core/remote-module.ts";
import { declareModuleSetting } from "./declared.ts";
import { listOf, text } from "./fields.ts";

export interface Rules {
  /** A target environment, or empty for SPIR-V's own rules. */
  target: string;
  /** The names of the options that are on. */
  switches: string[];
}

export const rulesSetting = declareModuleSetting<Rules>("rules", { target: text(), switches: listOf(text()) });

/** A link may name a target or an option that this version does not have, and those are left out. */
export async function optionsFor(core: Core, { target, switches }: Rules): Promise<ValidationOptions> {
  if (target === "" && switches.length === 0) return {};
  const known = await core.validationChoices();
  const on = known.switches.filter(({ name }) => switches.includes(name)).map(({ name }) => [name, true]);
  return { ...(known.targets.includes(target) && { targetEnv: target }), ...Object.fromEntries(on) };
}

/** Waits until the worker has nothing else to do, so that validation never delays the listing. */
export async function problemsOf(core: Core, module: RemoteModule, rules: Rules): Promise<Diagnostic[]> {
  const options = await optionsFor(core, rules);
  await core.quiet();
  return module.ask("diagnostics", options);
}
