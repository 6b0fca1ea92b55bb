import { SpirvError } from "../error.ts";
import type { ReflectMethods } from "../reflect.ts";
import { linkBindings, type PipelineBinding } from "./link-bindings.ts";
import { linkPushConstants, type PushConstantRange } from "./link-buffers.ts";
import { linkLocations, type StageConnection } from "./link-locations.ts";
import type { LinkProblem, Report, Stage } from "./stage.ts";
import type { ModuleInterface } from "./types.ts";

export interface StageToLink {
  /** A module, or what its `reflect` gave. */
  module: ReflectMethods | ModuleInterface;
  /** A name, an index or several indexes. Without it, all of the module's entry points take part. */
  entryPoint?: string | number | number[];
}

export interface LinkedStages {
  /** The errors come first. */
  problems: LinkProblem[];
  /** In the order of the pipeline. `stage` is an index into those that were given. */
  stages: { stage: number; entryPoint: string; model: string }[];
  /** Which output feeds which input. */
  connections: StageConnection[];
  /** What a pipeline layout has to hold, which is all that some stage's code names. */
  layout: { bindings: PipelineBinding[]; pushConstantRanges: PushConstantRange[] };
}

const vertexStages = ["Vertex", "TessellationControl", "TessellationEvaluation", "Geometry"];
const meshStages = ["TaskEXT", "TaskNV", "MeshEXT", "MeshNV"];
const graphicsStages = [...vertexStages, ...meshStages, "Fragment"];

const isGraphics = ({ entryPoint }: Stage) => graphicsStages.includes(entryPoint.model);
const isRayTracing = ({ entryPoint }: Stage) =>
  /^(RayGeneration|Intersection|AnyHit|ClosestHit|Miss|Callable)/.test(entryPoint.model);
const placeInPipeline = ({ entryPoint }: Stage) => graphicsStages.indexOf(entryPoint.model);

function stagesOf({ module, entryPoint: wanted }: StageToLink, given: number): Stage[] {
  const reflection = module && "reflect" in module ? module.reflect({ costs: false }) : module;
  if (!reflection?.entryPoints) throw new SpirvError("bad-argument", `Stage ${given} has no module.`);
  const indexes = new Set([wanted].flat());
  const stages = reflection.entryPoints
    .map((entryPoint, index) => ({ given, reflection, entryPoint, index, title: `the ${entryPoint.model} stage` }))
    .filter(({ entryPoint, index }) => wanted === undefined || wanted === entryPoint.name || indexes.has(index));
  if (stages.length > 0) return stages;
  const known = reflection.entryPoints.slice(0, 8).map(({ name }) => JSON.stringify(name));
  const lack = known.length === 0 ? "" : ` ${JSON.stringify(wanted)}. It has ${known.join(", ")}`;
  throw new SpirvError("no-such-entry-point", `The module of stage ${given} has no entry point${lack}.`);
}

/** Reports the first reason why no pipeline can hold all of these stages, if there is one. */
function formOnePipeline(stages: Stage[], report: Report): boolean {
  const first = (...models: string[]) => stages.find(({ entryPoint }) => models.includes(entryPoint.model));
  const refuse = (code: string, message: string, ...about: Stage[]) => {
    report("error", code, message, ...about.map((stage): [Stage, Stage["entryPoint"]] => [stage, stage.entryPoint]));
    return false;
  };
  for (const [at, stage] of stages.entries()) {
    const before = stages[at - 1];
    if (!before || (isRayTracing(before) && isRayTracing(stage))) continue;
    const { model } = stage.entryPoint;
    if (before.entryPoint.model === model) {
      return refuse("duplicate-stage", `There are two ${model} stages, and a pipeline has one.`, stage, before);
    }
    const mixesMeshes = vertexStages.includes(before.entryPoint.model) && meshStages.includes(model);
    if (mixesMeshes || !isGraphics(before) || !isGraphics(stage)) {
      return refuse("incompatible-stages", `No pipeline has both ${before.title} and ${stage.title}.`, stage, before);
    }
  }
  const control = first("TessellationControl");
  const evaluation = first("TessellationEvaluation");
  const gaps = [
    ["TessellationControl", first("Vertex"), control, evaluation],
    ["TessellationEvaluation", control, evaluation, first("Geometry", "Fragment")],
    ["mesh", first("TaskEXT", "TaskNV"), first("MeshEXT", "MeshNV"), first("Fragment")],
  ] as const;
  for (const [model, before, between, after] of gaps) {
    if (before && !between && after) {
      return refuse("missing-stage", `A ${model} stage must come between ${before.title} and ${after.title}.`, after);
    }
  }
  return true;
}

/** Whether these stages fit together in one Vulkan pipeline, and the layout that they share. Any order will do. */
export function linkStages(given: StageToLink[]): LinkedStages {
  if (!Array.isArray(given) || given.some((stage) => typeof stage?.module !== "object"))
    throw new SpirvError("bad-argument", "The stages must be an array of { module }.");
  const stages = given.flatMap(stagesOf).sort((a, b) => placeInPipeline(a) - placeInPipeline(b));
  const problems: LinkProblem[] = [];
  const report: Report = (severity, code, message, ...about) => {
    const places = about.map(([stage, { instruction }]) => ({ stage: stage.given, instruction }));
    problems.push({ severity, code, message: message.charAt(0).toUpperCase() + message.slice(1), places });
  };

  const isPipeline = formOnePipeline(stages, report);
  const connections = stages.flatMap((consumer, at) => {
    const producer = stages[at - 1];
    return isPipeline && producer && isGraphics(consumer) ? linkLocations(producer, consumer, report) : [];
  });
  const sharing = isPipeline ? stages : [];
  const layout = { bindings: linkBindings(sharing, report), pushConstantRanges: linkPushConstants(sharing, report) };
  for (const stage of sharing.filter(({ reflection }) => !reflection.complete)) {
    const message = `${stage.title} could not be followed in full, so these results may be wrong.`;
    report("warning", "incomplete", message, [stage, stage.entryPoint]);
  }
  return {
    problems: problems.sort((a, b) => Number(a.severity === "warning") - Number(b.severity === "warning")),
    stages: stages.map(({ given: stage, entryPoint: { name, model } }) => ({ stage, entryPoint: name, model })),
    connections,
    layout,
  };
}
