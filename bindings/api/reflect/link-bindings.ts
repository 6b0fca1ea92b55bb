// Merges the descriptors of several stages, and finds a binding that is declared as two things.
import { compareBuffers } from "./link-buffers.ts";
import { type LinkPlace, nameOf, type Report, type Stage } from "./stage.ts";
import type { Descriptor } from "./types.ts";

/** One `VkDescriptorSetLayoutBinding`. */
export interface PipelineBinding {
  set: number;
  binding: number;
  descriptorType: string;
  /** The greatest that a stage needs, or 0 if one leaves it open. */
  count: number;
  /** Execution models. */
  stages: string[];
  variables: (LinkPlace & { id: number; name: string })[];
}

interface Use {
  stage: Stage;
  descriptor: Descriptor;
}

/** A shader may take the image or the sampler out of a combined descriptor. */
const combinable = ["SAMPLER", "SAMPLED_IMAGE", "COMBINED_IMAGE_SAMPLER"];

function mergedType(one: string, other: string): string | undefined {
  if (one === other) return one;
  return combinable.includes(one) && combinable.includes(other) ? "COMBINED_IMAGE_SAMPLER" : undefined;
}

/** What a view has to agree with. The elements of an array may be views of different kinds. */
function viewOf({ image, count }: Descriptor): string | undefined {
  if (!image || count !== 1) return undefined;
  const { multisampled, dimension, arrayed, scalar } = image;
  return `${multisampled ? "multisampled " : ""}${dimension}${arrayed ? " array" : ""} image of ${scalar}`;
}

/** The two things that one binding is declared as, if no descriptor can be both. */
function conflictOf(one: Descriptor, other: Descriptor): [string, string] | undefined {
  if (!mergedType(one.descriptorType, other.descriptorType)) return [one.descriptorType, other.descriptorType];
  const [view, otherView] = [viewOf(one), viewOf(other)];
  if (!view || !otherView) return undefined;
  if (view !== otherView) return [`a ${view}`, `a ${otherView}`];
  const [format = "Unknown", otherFormat = "Unknown"] = [one.image?.format, other.image?.format];
  const isStated = one.descriptorType.startsWith("STORAGE") && format !== "Unknown" && otherFormat !== "Unknown";
  return isStated && format !== otherFormat ? [format, otherFormat] : undefined;
}

function check(first: Use, later: Use, areUsed: boolean, report: Report): void {
  const slot = `set ${later.descriptor.set}, binding ${later.descriptor.binding}`;
  const conflict = conflictOf(first.descriptor, later.descriptor);
  if (conflict) {
    const side = ({ stage, descriptor }: Use, kind: string) => `${kind} (${nameOf(descriptor)}) in ${stage.title}`;
    const sides = `${slot} is ${side(first, conflict[0])}, but ${side(later, conflict[1])}.`;
    const message = areUsed ? sides : `${sides} The code does not use both.`;
    const places = [later, first].map(({ stage, descriptor }): [Stage, Descriptor] => [stage, descriptor]);
    report(areUsed ? "error" : "warning", "binding-conflict", message, ...places);
  } else if (areUsed && first.stage !== later.stage && first.descriptor.count === 1) {
    compareBuffers([first.stage, first.descriptor], [later.stage, later.descriptor], slot, report);
  }
}

export function linkBindings(stages: Stage[], report: Report): PipelineBinding[] {
  const merged = new Map<string, { first: Use; binding: PipelineBinding }>();
  const keyOf = ({ set, binding }: Descriptor) => `${set}.${binding}`;
  const unused: Use[] = [];
  for (const stage of stages) {
    const uses = new Set(stage.entryPoint.uses);
    for (const descriptor of stage.reflection.resources) {
      const { id, set, binding, descriptorType, count, instruction, unbound } = descriptor;
      if (!uses.has(id)) {
        // In a module with several entry points, it may belong to another pipeline.
        if (!unbound && stage.reflection.entryPoints.length === 1) unused.push({ stage, descriptor });
        continue;
      }
      if (unbound) {
        const message = `${stage.title} uses ${nameOf(descriptor)}, which has no Binding.`;
        report("error", "missing-binding", message, [stage, descriptor]);
        continue;
      }
      const known = merged.get(keyOf(descriptor));
      if (known) check(known.first, { stage, descriptor }, true, report);
      const entry = known?.binding ?? { set, binding, descriptorType, count, stages: [], variables: [] };
      entry.descriptorType = mergedType(entry.descriptorType, descriptorType) ?? entry.descriptorType;
      entry.count = entry.count === 0 || count === 0 ? 0 : Math.max(entry.count, count);
      if (!entry.stages.includes(stage.entryPoint.model)) entry.stages.push(stage.entryPoint.model);
      entry.variables.push({ stage: stage.given, instruction, id, name: nameOf(descriptor) });
      const first = known && known.first.descriptor.descriptorType !== "SAMPLER" ? known.first : { stage, descriptor };
      merged.set(keyOf(descriptor), { first, binding: entry });
    }
  }
  const firstUnused = new Map<string, Use>();
  for (const use of unused) {
    const first = merged.get(keyOf(use.descriptor))?.first ?? firstUnused.get(keyOf(use.descriptor));
    if (!first) firstUnused.set(keyOf(use.descriptor), use);
    else if (first.stage !== use.stage) check(first, use, false, report);
  }
  return [...merged.values()].map(({ binding }) => binding).sort((a, b) => a.set - b.set || a.binding - b.binding);
}
