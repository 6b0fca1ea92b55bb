// Draws a module in every way that the page does, and says what would keep a reader from reading it.
import { instance } from "@viz-js/viz";
import { faultsOf, overlapping } from "./faults.js";
import { importFromPage } from "./source.js";

export const page = await importFromPage(
  "graph/conditions.ts",
  "graph/cull.ts",
  "graph/export-dot.ts",
  "graph/labels.ts",
  "graph/layered.ts",
  "graph/line-styles.ts",
  "graph/marks.ts",
  "graph/zooms.ts",
  "ui/options-around.ts",
  "ui/shorten.ts",
  "views/blocks/dominator-layout.ts",
  "views/blocks/flow.ts",
  "views/blocks/marks.ts",
  "views/blocks/nested-layout.ts",
  "views/blocks/order-layout.ts",
  "views/blocks/unstructured.ts",
  "views/dependencies/network.ts",
  "views/dependencies/picture.ts",
);

export const graphviz = await instance();

export const inLayers = (graph) => page.fromPlain(graph, graphviz.renderString(page.toDot(graph), { format: "plain" }));

export const flowIn = (module, id) => page.indexFlow(id, module.blocks(id), module.controlFlow(id));

export async function picturesOf(flow) {
  const unstructured = page.unstructuredGraph(flow);
  return {
    graph: unstructured ? inLayers(unstructured) : await page.layOutNested(flow, () => false),
    dominators: await page.layOutDominators(flow),
    order: await page.layOutOrders(flow),
  };
}

/** The declarations that `wanted` keeps, as the Dependencies view gives them to Graphviz. */
export async function dependenciesOf(module, wanted = () => true) {
  const network = await page.indexNetwork(module.declarations());
  const ids = new Set(network.declarations.filter(wanted).map(({ id }) => id));
  return page.pictureOf(network, { functions: module.functions(), entryPoints: module.entryPoints() }, ids);
}

/** A tag on every node, as at the end of Steps, is the most text that a drawing is ever given. */
const tagged = ({ nodes }) => ({
  ...page.noMarks(),
  nodes: new Map(nodes.map(({ id }) => [id, { tone: "amber", tag: "on the stack" }])),
});

/** At no zoom do labels overlap, or a block lose its number or a region its label. Close up, no condition is lost. */
export function* labelFaults(drawing) {
  const { nodes, regions, edges } = drawing;
  for (const zoom of [1, 0.6, page.leastZoom]) {
    const labels = [...page.placeLabels(drawing, tagged(drawing), 1 / zoom)];
    for (const [a, b] of overlapping(labels)) yield `at ${zoom}, "${a.text}" overlaps "${b.text}"`;
    const numbered = nodes.filter(({ badge }) => typeof badge === "string");
    const needed =
      zoom === 1
        ? { name: nodes, region: regions, condition: edges.filter(({ when }) => when) }
        : { name: numbered, region: regions };
    for (const [role, owners] of Object.entries(needed)) {
      const placed = new Set(labels.filter((label) => label.role === role).map(({ owner }) => owner));
      for (const owner of owners.filter((owner) => !placed.has(owner))) {
        yield `at ${zoom}, no ${role} for ${owner.id ?? owner.description ?? `${owner.from} -> ${owner.to}`}`;
      }
    }
  }
}

export const readingFaults = (drawing) => [...faultsOf(drawing), ...labelFaults(drawing)];
