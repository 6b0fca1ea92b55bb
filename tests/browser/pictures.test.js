import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { instance } from "@viz-js/viz";
import { compileGlsl, spirvOpt } from "../generator/compile.js";
import { overlapping } from "../graph/faults.js";
import { fixtureText } from "../support/fixtures.js";
import { shapes } from "../support/shapes.js";
import {
  details,
  downloaded,
  eventually,
  expectText,
  openFile,
  searchFor,
  selectedLine,
  showView,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { expectCount, expectEdges, expectNodes, exportAs, node } from "./support/graphs.js";

const browser = useBrowser();
const graphviz = await instance();
const packageFile = (name) => readFileSync(createRequire(import.meta.url).resolve(name));
await initWasm(packageFile("@resvg/resvg-wasm/index_bg.wasm"));

const nested = compileGlsl(fixtureText("cases/control-flow/nested-loops-and-switch.frag"), [], "frag");
const writers = compileGlsl(fixtureText("cases/reflection/several-writers.comp"));

async function open(module, title, options) {
  const page = await browser.open(options);
  await openFile(page, "test.spv", module);
  const view = await showView(page, title);
  await view.locator("[data-node]").first().waitFor();
  return { page, view };
}

async function chooseMode(view, name, kind) {
  await view.getByRole("radio", { name }).check();
  await view.locator(`[data-kind=${kind}]`).first().waitFor({ state: "attached" });
}

const fitGraph = (view) => view.getByRole("button", { name: "Fit the graph" }).click();

/** Measures the text as the browser has drawn it. A box is as high as its letters, without the font's leading. */
async function expectReadable(view) {
  const texts = await view.locator(".graph-canvas text").evaluateAll((found) =>
    found.map((text) => {
      const { x, y, width, height } = text.getBoundingClientRect();
      const size = Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
      return { words: text.textContent, size, x, y: y + (height - size) / 2, width, height: size };
    }),
  );
  expect(texts.length).toBeGreaterThan(3);
  expect(texts.filter(({ size }) => size < 10.98)).toEqual([]);
  expect(overlapping(texts.filter(({ words }) => words))).toEqual([]);
}

test.each([
  [1440, 900],
  [1280, 720],
  [390, 844],
])("at %d by %d, no text is under 11 px or over other text, on opening or fitted", async (width, height) => {
  const { page, view } = await open(nested, "Blocks", { viewport: { width, height } });
  async function check(pane) {
    await expectReadable(pane);
    await fitGraph(pane);
    await expectReadable(pane);
  }
  await check(view);
  await chooseMode(view, "Dominators", "dominates");
  await check(view);
  await openFile(page, "writers.spv", writers);
  const dependencies = await showView(page, "Dependencies");
  await node(dependencies, "deep_u1_").waitFor();
  await check(dependencies);
  const steps = await showView(page, "Steps");
  await steps.getByRole("combobox", { name: "Algorithm" }).selectOption({ label: "Ordering globals" });
  await steps.locator("[data-kind=needs]").first().waitFor({ state: "attached" });
  await steps.getByRole("button", { name: "Last step" }).click();
  await check(steps);
});

test("fitted, every block keeps its number and every region its label", async () => {
  const { view } = await open(nested, "Blocks");
  await fitGraph(view);
  await expectCount(view.locator(".graph-number"), 30);
  await expectCount(view.locator(".graph-region-label"), await view.locator("[data-region]").count());
});

test("a phi's tags and a switch's cases are all there, and apart", async () => {
  const { page, view } = await open(spirvOpt(nested, ["-O"]), "Blocks");
  await searchFor(page, "%198");
  await expectCount(view.locator(".graph-tag", { hasText: "gives" }), 5);
  await expectCount(view.locator(".graph-condition", { hasText: /\d|default/ }), 6);
  await expectReadable(view);
});

test("a large function has an overview to steer by, and a search comes back from afar", async () => {
  const { page, view } = await open(shapes.blocks(50), "Blocks");
  const overview = view.getByRole("img", { name: "Overview of the graph" });
  await overview.click({ position: { x: 10, y: (await overview.boundingBox()).height - 1 } });
  await node(view, "done49").waitFor();
  await fitGraph(view);
  await expectCount(view.locator(".graph-detail"), 0);
  await expectReadable(view);
  await searchFor(page, "arm20");
  await expectText(view.locator("[data-node][aria-current] .graph-detail"), /op/);
  await expectNodes(view, "[aria-current]", ["arm20"]);
});

test("every writer is listed with its calls, and painted as a writer", async () => {
  const { page, view } = await open(writers, "Dependencies");
  await node(view, "data").click();
  const sites = async (pane, kind) =>
    (await pane.locator(`[data-access=${kind}]`).allTextContents()).map((text) => text.replace(/ at \d+/, ""));
  const bump = "%main → %deep_u1_ → %bump_OpAtomicIAdd";
  for (const pane of [view, details(page)]) {
    await eventually(async () =>
      expect([await sites(pane, "writes"), await sites(pane, "reads")]).toEqual([
        ["%main → %clear_u1_OpStore", "%main → %deep_u1_ → %store_u1_f1_OpStore", bump],
        [bump],
      ]),
    );
  }
  await expectNodes(view, ".filled.tone-amber", ["clear_u1_", "store_u1_f1_", "bump_"]);
  await expectEdges(view, ".tone-teal", []);

  // Asking for an array's length reads none of it.
  await node(view, "rob").click();
  await expectNodes(view, ".filled.tone-teal", ["fetch2_u1_"]);
  await view.getByRole("link", { name: /^OpLoad at/ }).click();
  await expectText(selectedLine(page), "OpLoad");
});

async function exported(page, view) {
  const svg = await downloaded(page, () => exportAs(view, "SVG"));
  const dot = await downloaded(page, () => exportAs(view, "DOT"));
  const { objects, edges } = graphviz.renderJSON(dot.content.toString());
  const inDot = edges.map(({ tail, head }) => [tail, head].map((end) => objects[end].name.slice(1)).join(" "));
  const inSvg = [...svg.content.toString().matchAll(/data-edge="(.*?)"/g)].map(([, ends]) => ends);
  expect(inDot.sort()).toEqual(inSvg.sort());
  const onShow = await view.locator("[data-edge]").evaluateAll((found) => found.map(({ dataset }) => dataset.edge));
  expect(inSvg).toEqual(expect.arrayContaining(onShow));
  return { name: dot.name, edges: inDot };
}

test("in each mode, SVG and DOT have the edges on show", async () => {
  const { page, view } = await open(nested, "Blocks");
  const whole = await exported(page, view);
  await view.getByRole("button", { name: "Fold all", exact: true }).click();
  await expectCount(view.locator("[data-region]"), 0);
  expect((await exported(page, view)).edges.length).toBeLessThan(whole.edges.length);
  await chooseMode(view, "Dominators", "dominates");
  const tree = await exported(page, view);
  expect(tree.edges.filter((edge) => edge.startsWith("46 "))).toEqual(["46 133", "46 134"]);
  await chooseMode(view, "Order", "moves");
  const order = await exported(page, view);
  expect([whole, tree, order].map(({ name }) => name)).toEqual([
    "test.main.dot",
    "test.main.dominators.dot",
    "test.main.order.dot",
  ]);
  expect([tree.edges.length, order.edges.length]).toEqual([29, 30]);

  await openFile(page, "unreachable.spvasm", fixtureText("cases/control-flow/unreachable-block-feeds-phi.spvasm"));
  await chooseMode(await showView(page, "Blocks"), "Graph", "unreachable");
  expect((await exported(page, view)).edges).toContain("20 99");
  const dependencies = await showView(page, "Dependencies");
  await dependencies.getByRole("checkbox", { name: "Types" }).check();
  await dependencies.locator("[data-kind=needs]").first().waitFor({ state: "attached" });
  await exported(page, dependencies);
});

test("outside a browser, an SVG has its colours, and the spaces between an instruction's words", async () => {
  const { page, view } = await open(nested, "Blocks");
  await view.getByRole("button", { name: "List the instructions" }).click();
  await view.locator("[data-instruction]").first().waitFor();
  const svg = (await downloaded(page, () => exportAs(view, "SVG"))).content.toString();
  const fontBuffers = ["DejaVuSans", "DejaVuSansMono"].map((name) => packageFile(`dejavu-fonts-ttf/ttf/${name}.ttf`));
  const font = { fontBuffers, monospaceFamily: "DejaVu Sans Mono", sansSerifFamily: "DejaVu Sans" };
  const { pixels } = new Resvg(svg, { font, fitTo: { mode: "width", value: 600 } }).render();
  const dark = pixels.filter((green, at) => at % 4 === 1 && green < 160).length / (pixels.length / 4);
  expect(dark).toBeGreaterThan(0.001);
  expect(dark).toBeLessThan(0.1);

  const line = svg
    .match(/<text [^>]*>(<tspan[^>]*>[^<]*<\/tspan>)+<\/text>/g)
    .find((text) => text.includes("OpSwitch"));
  expect(line.replace(/<.*?>/g, "")).toMatch(/^OpSwitch %60 %66 0 %61/);
  const widthWith = (space) =>
    new Resvg(`${svg.split("\n")[0]}${line.replaceAll("> <", `>${space}<`)}</svg>`, { font }).getBBox().width;
  // No renderer drops a no-break space.
  expect(widthWith(" ")).toBeCloseTo(widthWith("\u00a0"), 0);
  expect(widthWith(" ")).toBeGreaterThan(widthWith("") * 1.1);
  // Resvg keeps a lone space anyway, but librsvg needs to be told.
  expect(svg).toMatch(/^<svg [^>]*xml:space="preserve"/);
});
