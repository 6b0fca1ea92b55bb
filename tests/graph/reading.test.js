import { using } from "../api/text-support.js";
import { compileGlsl } from "../generator/compile.js";
import { fixtureText } from "../support/fixtures.js";
import { faultsOf } from "./faults.js";
import { flowIn, labelFaults, page, picturesOf, readingFaults } from "./pictures.js";

const nested = compileGlsl(fixtureText("cases/control-flow/nested-loops-and-switch.frag"), [], "frag");
const flow = await using(nested, (module) => flowIn(module, module.functions()[0].id));
const { graph, dominators, order } = await picturesOf(flow);
const nodeIn = ({ nodes }, id) => nodes.find((node) => node.id === id);
const header = flow.blocks.find(({ terminator }) => terminator === "OpSwitch");

test("loops around a switch can be read in every mode", () => {
  expect([graph, dominators, order].flatMap(readingFaults)).toEqual([]);
});

test("a switch's arms stand side by side, each under its cases", () => {
  const arms = header.targets.map(({ block }) => nodeIn(graph, block)).sort((a, b) => a.x - b.x);
  expect(arms).toHaveLength(6);
  for (const [index, arm] of arms.slice(1).entries()) expect(arm.x).toBeGreaterThan(arms[index].x + arms[index].width);
  const cases = [...page.placeLabels(graph, page.noMarks())].filter(({ owner }) => owner.from === header.id);
  expect(cases.map(({ text }) => text).sort()).toEqual(["-4", "0", "1", "2, 3, 7", "5", "default"]);
  const middle = ({ x, width }) => x + width / 2;
  for (const label of cases) expect(middle(label)).toBeCloseTo(middle(nodeIn(graph, label.owner.to)));
});

test("a line that two parents share is noticed, straight or curved", () => {
  const [a, b] = [header.id, 46].map((parent) => dominators.edges.find(({ from }) => from === parent));
  const [start, end] = [a.points[0], b.points[0]];
  const curve = { curved: true, points: [start, start, end, end] };
  expect(faultsOf({ ...dominators, edges: [a, { ...b, points: a.points }] }).join()).toContain("hides");
  expect(faultsOf({ ...dominators, edges: [a, b].map((edge) => ({ ...edge, ...curve })) }).join()).toContain("hides");
});

test("a block that has no room for its number is noticed", () => {
  const [first, second] = graph.nodes;
  const crowded = { ...graph, nodes: [first, { ...second, y: first.y + first.height }] };
  expect([...labelFaults(crowded)]).toEqual([`at ${page.leastZoom}, no name for ${second.id}`]);
});

test.each([
  ["true", "T"],
  ["10, 11, 12, 13, 14, 15, 16", "10–16"],
  ["default, 3, -1, -2, -3", "default, -3, -2, -1, 3"],
  ["1000, 2000, 3000, 4000, 5000, 6000, 6001, 6002", "1000, 2000, 3000, 4000 +4 more"],
  ["18446744073709551615", "18446744073709551615"],
])("the cases %s read as %s", (when, text) => {
  expect(page.conditionText(when)).toBe(text);
});

test("long names are not cut where they differ", () => {
  const names = ["albedo", "normal", "height"].map((part) => `material_parameters_${part}_texture_sampler_state`);
  const cut = names.map(page.shortenApart(names, 22));
  expect(cut).toEqual(["albedo", "normal", "height"].map((part) => expect.stringContaining(part)));
  expect(Math.max(...cut.map(({ length }) => length))).toBeLessThanOrEqual(22);
});

test("a long menu counts what it leaves out, and leads to it", () => {
  const items = Array.from({ length: 1000 }, (_, index) => index);
  const options = page.optionsAround(items, 500, (value) => ({ value, label: "" }));
  expect([options[0], options.at(-1)]).toEqual([
    { value: 399, label: "400 before these…" },
    { value: 600, label: "400 after these…" },
  ]);
});

test("another view's marks lie over the selection's, follow folds, and reach an export", async () => {
  const arm = header.targets[0].block;
  const overlay = {
    nodes: new Map([[arm, { tone: "green", tag: "added" }]]),
    edges: [{ from: header.dominator, to: header.id, tone: "green" }],
    meanings: { green: "added" },
  };
  const folded = await page.layOutNested(flow, ({ kind }) => kind === "switch");
  const marks = page.marksOnShow(page.overlaid(page.blockMarks(flow, header, "graph"), overlay), folded.standIn);
  expect(marks.nodes.get(header.id).tag).toBe("added");
  expect(marks.edges.findLast(({ to }) => to === header.id).tone).toBe("green");
  expect(await page.toDotFile("main", folded, marks)).toMatch(new RegExp(`"n${header.id}" \\[label=.*added`));
});
