import { passes, SpirvError } from "spirv-inspector";

const passNames = (await passes()).map(({ name }) => name);

/** A refusal is a fair answer for a broken module; any other exception is a fault. */
export function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SpirvError)) throw error;
  }
}

/** The jobs that the API can do on a whole module, by name. */
export const jobs = {
  disassemble: (module) => module.disassemble(),
  diagnostics: (module) => module.diagnostics(),
  declarations: (module) => module.declarations(),
  "entry points": (module) => module.entryPoints().map((_, index) => module.reach(index)),
  "control flow": (module) => module.functions().map(({ id }) => [module.controlFlow(id), module.blocks(id)]),
  values: (module) => module.functions().map(({ id }) => [module.values(id), module.values(id, { rule: "tint" })]),
  listing: (module) => [module.listing({ count: 100, mode: "inline" }), module.overview(), module.sources()],
  ...Object.fromEntries(passNames.map((name) => [name, (module) => module.transform([name]).module.dispose()])),
  wgsl: (module) => module.toWgsl(),
};

export function doEverything(module) {
  for (const job of Object.values(jobs)) unlessRefused(() => job(module));
}
