import { load } from "spirv-inspector";

/** Loads assembly, with `id` and `names` to go between the names in its text and ids. */
export async function labelled(text) {
  const module = await load(text);
  return { module, id: (name) => module.idOf(name), names: (ids) => module.labels(ids) };
}
