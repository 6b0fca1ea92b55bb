import type { Run } from "../../build/wasm/spirv-inspector.js";
import { declarationMethods } from "./declarations.ts";
import { type Diagnostic, diagnosticMethods } from "./diagnostics.ts";
import { SpirvError } from "./error.ts";
import type { Handle } from "./handle.ts";
import { inspectMethods } from "./inspect.ts";
import { defaultOf, type Scale } from "./run/defaults.ts";
import { RunMemory } from "./run/memory.ts";
import { type Description, linkTypes, type Port, portsOf } from "./run/ports.ts";
import { completed, type Reported, valueOfWords } from "./run/results.ts";
import { type Settings, settingsOf } from "./run/settings.ts";
import type { Invocation, RunInputs, RunRequest, RunResult, RunType } from "./run/types.ts";
import { badInput } from "./run/write.ts";

export interface RunMethods {
  /**
   * Runs an entry point on the CPU. The caller's arrays are not changed. A module with errors is refused with a
   * `SpirvError` whose code is `invalid-module`, and whose `diagnostics` are those errors.
   */
  run(request?: RunRequest): RunResult;
  /** What `run` would take for this request, with the default of each input. */
  runInputs(request?: RunRequest): RunInputs;
}

interface Prepared {
  run: Run;
  settings: Settings;
  description: Description;
  types: RunType[];
  ports: Port[];
  scale: Scale;
}

/** The machine follows any layout that the decorations give, so the loosest rules apply. */
const loosestRules = { scalarBlockLayout: true, workgroupScalarBlockLayout: true };
const errorsOf = new WeakMap<Handle, Diagnostic[]>();

function requireValid(handle: Handle): void {
  const errors =
    errorsOf.get(handle) ??
    diagnosticMethods(handle)
      .diagnostics(loosestRules)
      .filter(({ severity }) => severity === "error");
  errorsOf.set(handle, errors);
  const [first] = errors;
  if (!first) return;
  const count = errors.length === 1 ? "an error." : `${errors.length} errors. The first:`;
  const error = new SpirvError("invalid-module", `The module cannot run, since it has ${count} ${first.message}`, {
    ids: first.ids,
  });
  throw Object.assign(error, { diagnostics: structuredClone(errors) });
}

function withRun<T>(handle: Handle, request: RunRequest, use: (prepared: Prepared) => T): T {
  requireValid(handle);
  const settings = settingsOf(declarationMethods(handle).entryPoints(), request);
  const { entryPoint, model, extent, numbers, specialization } = settings;
  const run = handle.call<Run>((core, module) =>
    core.startRun(module, entryPoint, numbers, specialization, specialization.length / 2),
  );
  try {
    const description = handle.json<Description>((core, module) => core.describeRun(module, run));
    const types = linkTypes(description.types);
    const invocations = extent.map((count, axis) => count * (description.workgroupSize[axis] as number)) as Invocation;
    return use({
      run,
      settings,
      description,
      types,
      ports: portsOf(description, types, settings),
      scale: { model, extent: invocations },
    });
  } finally {
    run.delete();
  }
}

function execute(handle: Handle, request: RunRequest, { run, description, ports, scale }: Prepared): RunResult {
  if (request.trace && !description.hasTraced)
    throw badInput("trace", `names [${request.trace.join(", ")}], which is no invocation of this run`);
  const memory = handle.call((core) => new RunMemory(core, run, ports, scale, request));
  const coverage = description.ports.find(({ kind }) => kind === "coverage")?.region;
  if (coverage) handle.call(() => memory.allocate("The picture", coverage, scale.extent[0] * scale.extent[1] * 4));
  const advance = () => handle.call((core) => core.advanceRun(run));
  for (let done = advance(); done >= 0; done = advance()) request.onProgress?.(done / description.groups);

  const { instruction } = inspectMethods(handle);
  const reported = completed(
    handle.json<Reported>((core, module) => core.runResults(module, run)),
    (index) => {
      const { file, line, text } = instruction(index).statedSource ?? {};
      return file === undefined || line === undefined ? undefined : { file, line, ...(text !== undefined && { text }) };
    },
  );
  const covered = coverage ? new Uint8Array(new Uint32Array(memory.copyOf(coverage).buffer)) : undefined;
  return { ...reported, buffers: memory.buffers(), outputs: memory.outputs(covered), ...(covered && { covered }) };
}

function inputsOf(request: RunRequest, { settings, description, types, ports, scale }: Prepared): RunInputs {
  const { entryPoint, model, shape } = settings;
  const { workgroupSize } = description;
  const inputs = ports
    .filter(({ shown }) => shown.kind !== "output")
    .map((port) => ({ ...port.shown, default: defaultOf(port, scale) }));
  const specialization = description.specialization.map(({ specId, name, type: index, words }) => {
    const type = types[index] as RunType;
    return { specId, name, type, default: valueOfWords(type, words) };
  });
  const isExact = ({ default: value }: { default: unknown }) => typeof value === "boolean" || Number.isFinite(value);
  const defaults = Object.fromEntries(
    specialization.filter(isExact).map(({ specId, default: value }) => [specId, value as number]),
  );
  const template = {
    ...(request.entryPoint !== undefined && { entryPoint: request.entryPoint }),
    ...shape,
    ...(model === "Kernel" && { workgroupSize }),
    ...(specialization.length > 0 && { specialization: { ...defaults, ...request.specialization } }),
    values: Object.fromEntries(inputs.map((input) => [input.name, input.default])),
  };
  return { entryPoint, model, workgroupSize, inputs, specialization, template };
}

export function runMethods(handle: Handle): RunMethods {
  return {
    run: (request = {}) => withRun(handle, request, (prepared) => execute(handle, request, prepared)),
    runInputs: (request = {}) => withRun(handle, request, (prepared) => inputsOf(request, prepared)),
  };
}
