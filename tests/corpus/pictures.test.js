import { load } from "spirv-inspector";
import { dependenciesOf, flowIn, inLayers, picturesOf, readingFaults } from "../graph/pictures.js";
import { corpus } from "../support/corpus.js";

/** Most of the corpus repeats a few shapes, and each is drawn once. */
function firstOfItsShape() {
  const seen = new Set();
  return (ids, links) => {
    const places = new Map(ids.map((id, index) => [id, index]));
    const shape = links.map(({ from, to, kind, when }) => [places.get(from), places.get(to), kind, when]).join();
    return !seen.has(shape) && seen.add(shape);
  };
}

const idsOf = (items) => items.map(({ id }) => id);

test("no picture has overlapping labels, or edges of different parents on one line", async () => {
  const [isNewFlow, isNewGraph] = [firstOfItsShape(), firstOfItsShape()];
  const faults = [];
  let drawn = 0;
  function check(name, drawing) {
    drawn++;
    faults.push(
      ...readingFaults(drawing)
        .slice(0, 3)
        .map((fault) => `${name}: ${fault}`),
    );
  }
  for (const { file, bytes } of corpus()) {
    const module = await load(bytes());
    for (const { id } of module.functions().filter(({ blockCount }) => blockCount > 0)) {
      const flow = await flowIn(module, id);
      if (!isNewFlow(idsOf(flow.blocks), flow.links)) continue;
      for (const [mode, drawing] of Object.entries(await picturesOf(flow))) check(`${file} %${id} ${mode}`, drawing);
    }
    const graph = await dependenciesOf(module, ({ kind }) => kind === "function" || kind === "variable");
    // The page shows a neighbourhood of a larger one.
    if (graph.nodes.length <= 70 && isNewGraph(idsOf(graph.nodes), graph.links)) check(file, inLayers(graph));
    module.dispose();
  }
  expect(faults).toEqual([]);
  expect(drawn).toBeGreaterThan(0);
});
