// Stages are translated apart, and WebGPU wants one layout for a pipeline. This joins theirs.
import { SpirvError } from "../error.ts";
import type { WgslBindGroupLayout, WgslLayoutEntry } from "../wgsl-layouts.ts";

/** The same words for any two entries that one resource can serve. */
function kindOf({ buffer, sampler, texture, storageTexture }: WgslLayoutEntry): string {
  if (buffer) return `${buffer.type} buffer`;
  if (sampler) return sampler.type === "comparison" ? "comparison sampler" : "sampler";
  if (texture) {
    const texels = texture.sampleType.replace("unfilterable-", "");
    return `${texture.multisampled ? "multisampled " : ""}${texture.viewDimension} ${texels} texture`;
  }
  return `${storageTexture?.access} ${storageTexture?.viewDimension} ${storageTexture?.format} storage texture`;
}

/** A texture that can be filtered also serves a stage that only fetches, and a sampler that cannot filter suits any. */
const servesBoth = ({ sampler, texture }: WgslLayoutEntry) =>
  texture?.sampleType === "float" || sampler?.type === "non-filtering";

/**
 * Joins the `bindGroupLayouts` of stages that were translated apart into those of their pipeline. Throws
 * `binding-conflict` if no entry suits all the stages.
 */
export function mergeBindGroupLayouts(stages: WgslBindGroupLayout[][]): WgslBindGroupLayout[] {
  if (!Array.isArray(stages) || !stages.every(Array.isArray)) {
    throw new SpirvError("bad-argument", "The layouts must be an array with the bindGroupLayouts of each stage.");
  }
  const groups: Map<number, WgslLayoutEntry>[] = [];
  for (const [group, { entries }] of stages.flatMap((layouts) => [...layouts.entries()])) {
    const merged = groups[group] ?? new Map<number, WgslLayoutEntry>();
    groups[group] = merged;
    for (const entry of entries) {
      const known = merged.get(entry.binding) ?? entry;
      if (kindOf(known) !== kindOf(entry)) {
        const kinds = `"${kindOf(known)}" in one stage, and "${kindOf(entry)}" in another`;
        throw new SpirvError("binding-conflict", `Group ${group}, binding ${entry.binding} is ${kinds}.`);
      }
      const visibility = known.visibility | entry.visibility;
      merged.set(entry.binding, { ...(servesBoth(entry) ? entry : known), visibility });
    }
  }
  return groups.map((merged) => ({ entries: [...merged.values()].sort((a, b) => a.binding - b.binding) }));
}
