import { corpus } from "../support/corpus.js";

/** The valid samples that share a name, as the lists of stages that have both a vertex and a fragment shader. */
export function samplePipelines() {
  const stage = /\.(vert|tesc|tese|geom|frag)\.spv$/;
  const byStem = new Map();
  for (const module of corpus().filter(
    ({ file, valid }) => valid && file.startsWith("vulkan-samples/") && stage.test(file),
  )) {
    const stem = module.file.replace(stage, "");
    byStem.set(stem, { ...byStem.get(stem), stem, [stage.exec(module.file)[1]]: module });
  }
  return [...byStem.values()].filter(({ vert, frag }) => vert && frag);
}
