import { hostDeclaration, linkStages, passes, SpirvError } from "spirv-inspector";

const passNames = (await passes()).map(({ name }) => name);

/** What `load` may say of damaged input. A trap becomes a `SpirvError` too, so its class proves nothing. */
export const inputRefusals = [
  ...["empty", "truncated", "damaged", "bad-array", "bad-dump", "several-modules", "shader-source", "not-spirv"],
  ...["unknown-opcode", "unknown-enumerant", "unknown-extended-instruction", "missing-operand", "extra-operand"],
  ...["missing-result", "unexpected-result", "bad-literal", "untyped-literal", "illegal-id", "unterminated-string"],
  ...["syntax", "instruction-too-long", "wrong-word-count"],
];

/** What a job may say of a broken module. */
export const jobRefusals = [
  "unknown-instruction",
  "truncated",
  "interface-too-long",
  "dependency-cycle",
  "too-many-ids",
  "instruction-too-long",
];

/** A handler for `catch` that lets only those refusals pass. */
export const accepting = (codes) => (error) => {
  if (!(error instanceof SpirvError && codes.includes(error.code))) throw error;
};

export function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    return accepting(jobRefusals)(error);
  }
}

function reflectFully(module) {
  const reflection = module.reflect();
  for (const entryPoint of reflection.entryPoints.keys()) {
    if (entryPoint < 4) linkStages([{ module: reflection, entryPoint }]);
  }
  if (reflection.entryPoints.length > 1) linkStages([{ module: reflection, entryPoint: [0, 1] }]);
  const structs = [...reflection.resources, ...reflection.pushConstants].flatMap(({ struct }) => struct ?? []);
  try {
    for (const language of ["cpp", "typescript"]) hostDeclaration(structs, language);
  } catch (error) {
    accepting(["no-layout"])(error);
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
  diff: (module) => module.diff(module),
  reflect: reflectFully,
  wgsl: (module) => module.toWgsl(),
  "explained wgsl": (module) => module.instructionCount > 0 && module.explainWgsl(module.instructionCount - 1),
};

export function doEverything(module) {
  for (const job of Object.values(jobs)) unlessRefused(() => job(module));
}
