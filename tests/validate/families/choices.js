// What the families of random modules have in common. A family is a function from a source of random choices to
// `{ lines, version, model, options }`, where `lines` are for skeleton.js.
import { enumerantsOf } from "../../support/grammar.js";

export const words = (text) => text.trim().split(/\s+/);

export const models = enumerantsOf("ExecutionModel")
  .map(({ enumerant }) => enumerant)
  .filter((model) => model !== "Kernel");

/** A version of SPIR-V from 1.`oldest` on, and a Vulkan that takes it. */
export function vulkanTarget(random, oldest = 3) {
  const minor = oldest + random.below(7 - oldest);
  return { version: `1.${minor}`, options: { targetEnv: minor === 0 ? "vulkan1.0" : "vulkan1.3" } };
}

export const sometimes = (random, probability, ...lines) => (random.chance(probability) ? lines : []);

export const bound = (id) => [`OpDecorate ${id} DescriptorSet 0`, `OpDecorate ${id} Binding 0`];
