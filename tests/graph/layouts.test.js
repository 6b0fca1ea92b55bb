import { load } from "spirv-inspector";
import { cases } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { chains, shapes } from "../support/shapes.js";
import { moduleText, structuredBlocks, withOneEdgeMoved } from "../support/structured.js";
import { faultsOf, holds } from "./faults.js";
import { dependenciesOf, flowIn, inLayers, labelFaults, page } from "./pictures.js";

const seeds = Array.from({ length: 150 }, (_, seed) => seed);
const unfolded = () => false;
const names = (edges) => edges.map(({ from, to, kind }) => `${from} ${to} ${kind}`).sort();

async function flowOf(text) {
  const module = await load(text);
  const flow = await flowIn(module, module.functions().at(-1).id);
  module.dispose();
  return flow;
}

/** Every block and edge is drawn, and a region holds exactly the blocks of its construct. */
async function expectFaithful(flow) {
  const drawing = await page.layOutNested(flow, unfolded);
  const { blockOrder, constructs, edges } = flow.controlFlow;
  expect([...faultsOf(drawing), ...labelFaults(drawing)]).toEqual([]);
  expect(drawing.nodes.map(({ id }) => id).sort()).toEqual(flow.blocks.map(({ id }) => id).sort());
  expect(names(drawing.edges.filter(({ kind }) => kind !== "unreachable"))).toEqual(names(edges));
  for (const [key, { begin, end }] of [...constructs.entries()].slice(1)) {
    const region = drawing.regions.find((candidate) => candidate.key === key);
    const inside = drawing.nodes.filter((node) => holds(region, node)).map(({ id }) => id);
    expect(inside).toEqual(blockOrder.slice(blockOrder.indexOf(begin), end ? blockOrder.indexOf(end) : undefined));
  }
  return drawing;
}

describe("the nested layout", () => {
  test.each(cases("control-flow"))("draws $name", async ({ text }) => {
    await expectFaithful(await flowOf(text));
  });

  test("draws random structured functions, with every edge but a back edge going down", async () => {
    for (const seed of seeds) {
      const { edges } = await expectFaithful(await flowOf(moduleText(structuredBlocks(seeded(seed)))));
      const rising = edges.filter(({ points }) => points.some(({ y }, index) => y < points[index - 1]?.y));
      expect(rising.filter(({ kind }) => kind !== "back" && kind !== "unreachable")).toEqual([]);
    }
  });

  test("draws functions whose branches and merges point anywhere", async () => {
    for (const seed of seeds) {
      const random = seeded(seed);
      let blocks = structuredBlocks(random);
      for (let moves = 1 + random.below(4); moves > 0; moves--) blocks = withOneEdgeMoved(random, blocks);
      await expectFaithful(await flowOf(moduleText(blocks)));
    }
  });

  test("keeps each edge that leaves or enters a folded construct", async () => {
    for (const seed of seeds) {
      const random = seeded(seed);
      const flow = await flowOf(moduleText(structuredBlocks(random)));
      const folded = new Set(flow.spans.filter(() => random.chance(0.3)));
      const drawing = await page.layOutNested(flow, (span) => folded.has(span));
      expect(faultsOf(drawing)).toEqual([]);
      const ends = (edges) => new Set(edges.flatMap(([from, to]) => (from === to ? [] : `${from} ${to}`)));
      expect(ends(drawing.edges.map(({ from, to }) => [from, to]))).toEqual(
        ends(flow.links.map(({ from, to }) => [from, to].map(drawing.standIn))),
      );
    }
  });

  test("puts the arms of an if side by side", async () => {
    const flow = await flowOf(
      moduleText([
        { label: 10, opcode: "OpBranchConditional", targets: [11, 12], merge: [13] },
        { label: 11, opcode: "OpBranch", targets: [13], merge: [] },
        { label: 12, opcode: "OpBranch", targets: [13], merge: [] },
        { label: 13, opcode: "OpReturn", targets: [], merge: [] },
      ]),
    );
    const [, whenTrue, whenFalse] = (await page.layOutNested(flow, unfolded)).nodes;
    expect(whenTrue.y).toBe(whenFalse.y);
    expect(whenTrue.x).toBeLessThan(whenFalse.x);
  });
});

test.each([
  ["a chain of blocks", chains.blocks(15_000)],
  ["nested selections", chains.selections(10_000)],
  ["loops in a row", shapes.blocks(1500)],
])("every layout takes %s, and a window shows a small part", async (_, text) => {
  const flow = await flowOf(text);
  for (const layOut of [page.layOutNested, page.layOutDominators, page.layOutOrders]) {
    const drawing = await layOut(flow, unfolded);
    expect(drawing.nodes.length).toBeGreaterThanOrEqual(flow.blocks.length);
    const middle = drawing.nodes[drawing.nodes.length >> 1];
    const visible = page.cull(drawing, { x: middle.x - 400, y: middle.y - 400, width: 800, height: 800 });
    expect(visible.nodes).toContain(middle);
    expect(visible.nodes.length + visible.edges.length + visible.regions.length).toBeLessThan(200);
  }
});

test("the dominator tree and the two orders hold what the core says", async () => {
  for (const seed of seeds.slice(0, 50)) {
    const random = seeded(seed);
    const [entry, ...rest] = structuredBlocks(random);
    const flow = await flowOf(moduleText([entry, ...random.shuffled(rest)]));
    const [tree, orders] = [await page.layOutDominators(flow), await page.layOutOrders(flow)];
    expect([...faultsOf(tree), ...faultsOf(orders)]).toEqual([]);
    const dominated = flow.blocks.filter(({ dominator }) => dominator !== undefined);
    expect(names(tree.edges)).toEqual(dominated.map(({ id, dominator }) => `${dominator} ${id} dominates`).sort());
    const [inFile, inOrder] = orders.regions.map((column) =>
      orders.nodes
        .filter((node) => holds(column, node))
        .sort((a, b) => a.y - b.y)
        .map(({ id }) => Math.abs(id)),
    );
    expect(inFile).toEqual(flow.blocks.map(({ id }) => id));
    expect(inOrder).toEqual(flow.controlFlow.blockOrder);
  }
});

test("Graphviz places every declaration and dependency, cycles included", async () => {
  for (const { text } of [...cases("interface"), ...cases("global-order")]) {
    const module = await load(text);
    const drawing = inLayers(await dependenciesOf(module));
    expect(faultsOf(drawing)).toEqual([]);
    expect(drawing.edges.map(({ from, to }) => `${from} ${to}`).sort()).toEqual(
      module
        .declarations()
        .flatMap(({ id, dependencies }) => dependencies.map((to) => `${id} ${to}`))
        .sort(),
    );
  }
});

test("no two kinds of control-flow edge differ in colour alone", () => {
  const kinds = ["forward", "ifBreak", "back", "loopContinue", "loopBreak", "switchBreak", "caseFallThrough"];
  const looks = [...kinds, "unreachable"].map(
    (kind) => `${page.lineStyles[kind].dashes} ${page.lineStyles[kind].head}`,
  );
  expect(new Set(looks).size).toBe(looks.length);
});

test("a block that is moved out of its place is noticed", async () => {
  const drawing = await page.layOutNested(await flowOf(shapes.blocks(1)), unfolded);
  drawing.nodes[3].y -= 70;
  expect(faultsOf(drawing).join()).toMatch(/overlaps.*away from.*runs through|overlaps.*runs through.*away from/);
});
