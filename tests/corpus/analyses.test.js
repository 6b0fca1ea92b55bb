import { load } from "spirv-inspector";
import { corpus } from "../support/corpus.js";

const ascending = (ids) => [...ids].sort((a, b) => a - b);
const withPlacement = (values, placement) => values.filter((value) => value.placement === placement);
const edgeRow = (edge) => [edge.from, edge.to, edge.kind];

function expectStructure(module, facts) {
  const flow = module.controlFlow(facts.id);
  if (facts.blockOrder) expect(flow.blockOrder).toEqual(facts.blockOrder);
  if (facts.constructs) expect(flow.constructs).toEqual(facts.constructs);
  if (facts.edges) expect(flow.edges.map(edgeRow)).toEqual(facts.edges);
}

function expectTintRule(values, facts) {
  if (facts.uses) expect(Object.fromEntries(values.map(({ id, uses }) => [id, uses]))).toEqual(facts.uses);
  if (!facts.tint) return;
  const hoisted = withPlacement(values, "hoisted").map(({ id, hoistTo }) => [id, hoistTo]);
  expect(Object.fromEntries(hoisted)).toEqual(facts.tint.hoisted);
  expect(ascending(withPlacement(values, "let").map(({ id }) => id))).toEqual(ascending(facts.tint.named));
}

function expectMinimalRule(module, values, facts) {
  if (!facts.escapes) return;
  const rebuilt = new Set(withPlacement(values, "rebuilt").map(({ instruction }) => instruction));
  const feedsRebuilt = (id) => module.uses(id).some(({ instruction }) => rebuilt.has(instruction));
  const escapes = new Set(facts.escapes);
  const hoisted = withPlacement(values, "hoisted").filter(
    ({ id, isPhi }) => escapes.has(id) || !(isPhi || feedsRebuilt(id)),
  );
  expect(ascending(hoisted.map(({ id }) => id))).toEqual(ascending(escapes));
}

test.each(corpus())("$file has the structure and placements of its facts", async (entry) => {
  const bytes = entry.bytes();
  const module = await load(bytes);
  expect(bytes.equals(module.toBinary())).toBe(true);

  const declared = new Set(module.declarations().map(({ id }) => id));
  for (const [index, entryPoint] of module.entryPoints().entries()) {
    const reached = new Set(module.reach(index).resources.map(({ id }) => id));
    expect(entryPoint.required.filter((id) => !reached.has(id) || !declared.has(id))).toEqual([]);
    if (entry.valid) expect(entryPoint.missing).toEqual([]);
  }

  const factsById = new Map(entry.functions?.map((facts) => [facts.id, facts]));
  for (const { id, blockCount } of module.functions()) {
    const facts = factsById.get(id) ?? { id };
    factsById.delete(id);
    expect(module.blocks(id)).toHaveLength(blockCount);
    expectStructure(module, facts);
    expectTintRule(module.values(id, { rule: "tint" }), facts);
    expectMinimalRule(module, module.values(id), facts);
  }
  expect([...factsById.keys()]).toEqual([]);
  module.dispose();
});
