import { instance } from "@viz-js/viz";
import { compileGlsl } from "../generator/compile.js";
import { chains, shapes } from "../support/shapes.js";
import {
  downloaded,
  eventually,
  expectText,
  openExample,
  openFile,
  searchFor,
  selectedLine,
  showView,
  violations,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { expectCount, expectEdges, expectNodes, exportAs, node, pickProblem } from "./support/graphs.js";

const browser = useBrowser();

async function open(options) {
  const page = await browser.open(options);
  const view = page.getByRole("tabpanel", { name: "Dependencies" });
  await node(view, "simulate").waitFor();
  return { page, view };
}

const row = (view, label) => view.getByRole("row").filter({ hasText: new RegExp(`^%${label}`) });

test("an entry point lights up what it reaches, and its unused variable is marked", async () => {
  const { view } = await open();
  await view.getByRole("combobox", { name: "Entry point" }).selectOption({ label: "reset · GLCompute" });
  await expectNodes(view, ":not(.faded)", ["reset", "set_velocity", "invocation", "velocities"]);
  await expectText(node(view, "velocities"), "written");
  await expectText(node(view, "invocation"), "read");
  await expectText(node(view, "settings"), "unused");
  await view.getByRole("combobox", { name: "Entry point" }).selectOption({ label: "Whole module" });
  await expectNodes(view, ".faded", []);
});

test.each(["light", "dark"])(
  "the table says who writes a buffer, and the calls are drawn (%s)",
  async (colorScheme) => {
    const { page, view } = await open({ colorScheme });
    await expectText(row(view, "camera"), /Uniform set 1, binding 0.*draw reads/);
    await row(view, "velocities").getByRole("button", { name: "reset writes" }).click();
    await expectText(selectedLine(page), "%velocities = OpVariable");
    await expectText(
      view.getByRole("group", { name: "Who uses %velocities" }),
      /simulate.*%simulate → %set_velocityOpStore.*reset.*%reset → %set_velocityOpStore/,
    );
    await expectEdges(view, ".bold.tone-amber", [
      "simulate > set_velocity",
      "reset > set_velocity",
      "set_velocity > velocities",
    ]);
    await expectEdges(view, ".bold.tone-teal", ["simulate > velocities"]);
    expect(await violations(page)).toEqual([]);
  },
);

test("types and constants come on request, and the selection is shared both ways", async () => {
  const { page, view } = await open();
  await expectCount(node(view, "Camera"), 0);
  await view.getByRole("checkbox", { name: "Types" }).check();
  await searchFor(page, "uniform_Camera");
  await expectNodes(view, "[aria-current]", ["uniform_Camera"]);
  await node(view, "camera").click();
  await expectText(selectedLine(page), "%camera = OpVariable");
});

test("it pans and zooms by pointer, and moves by keyboard", async () => {
  const { page, view } = await open();
  const box = () => node(view, "density").boundingBox();
  const start = await box();
  await page.mouse.move(start.x + 20, start.y + 10);
  await page.mouse.down();
  await page.mouse.move(start.x + 70, start.y + 40, { steps: 3 });
  await page.mouse.up();
  await eventually(async () => expect((await box()).x).toBeCloseTo(start.x + 50, 0));
  await page.mouse.wheel(0, -200);
  await eventually(async () => expect((await box()).width).toBeGreaterThan(start.width * 1.1));

  const graph = view.getByRole("group", { name: "Dependency graph" });
  await graph.press("0");
  await eventually(async () => expect((await box()).x).toBeCloseTo(start.x, 0));
  await node(view, "position_of").click();
  await expectText(selectedLine(page), "%position_of = OpFunction");
  await graph.press("ArrowRight");
  await expectText(selectedLine(page), "= OpVariable");
});

test("a missing variable is marked, and its problem's call path is drawn", async () => {
  const { page } = await open();
  await openExample(page, "A broken module");
  await page.getByRole("tabpanel", { name: "Problems" }).waitFor();
  await expectText(node(await showView(page, "Dependencies"), "exposure"), "missing");
  const view = await pickProblem(page, "missing-interface-variable", "Dependencies");
  await expectEdges(view, ".bold.tone-red", ["main > expose", "expose > exposure"]);
});

test("a cycle of types is drawn, although types are not on show", async () => {
  const { page } = await open();
  const types = "%a = OpTypeStruct %b\n%b = OpTypeStruct %c\n%c = OpTypeStruct %a";
  await openFile(page, "cycle.spvasm", chains.blocks(1).replace("%void =", `${types}\n%void =`));
  const view = await pickProblem(page, "dependency-cycle", "Dependencies");
  await expectEdges(view, ".bold.tone-red", ["a > b", "b > c", "c > a"]);
});

test("a large module shows a neighbourhood that expands and follows the selection", async () => {
  const { page, view } = await open();
  await openFile(page, "many.spvasm", shapes.functions(2000));
  await expectText(view, "17 of 2,002 declarations, around %main");
  await view.getByRole("button", { name: "expand %main" }).click();
  await expectText(view, "29 of 2,002");
  await searchFor(page, "f1500");
  await expectText(view, "around %f1500");
  await expectEdges(view, ".bold", ["main > f1500", "f1500 > state"]);
});

test("a layout can be cancelled and tried again", async () => {
  const { page, view } = await open();
  await openFile(page, "many.spvasm", shapes.functions(2900));
  await view.getByRole("button", { name: "Show all" }).click();
  await view.getByRole("button", { name: "Cancel" }).click();
  await view.getByRole("button", { name: "Try again" }).waitFor();
  await view.getByRole("button", { name: "Show a neighbourhood" }).click();
  await node(view, "main").waitFor();
});

test("the table pages through many entry points, to the one that uses the selected variable", async () => {
  const { page, view } = await open();
  await openFile(page, "entries.spvasm", shapes.entryPoints(300));
  await expectText(view, "1–40 of 301 variables");
  await searchFor(page, "g290");
  await expectText(
    view.getByRole("group", { name: "Who uses %g290" }),
    /^entry290writes%e290OpStore at \d+reads%e290OpLoad at \d+$/,
  );
  await row(view, "g290").getByRole("button", { name: "entry290 reads and writes" }).waitFor();
});

test("the graph exports as an SVG that stands alone, and as DOT that Graphviz reads", async () => {
  const { page, view } = await open();
  const svg = await downloaded(page, () => exportAs(view, "SVG"));
  expect(svg.name).toBe("particles.dependencies.svg");
  const text = svg.content.toString();
  expect(text).not.toMatch(/var\(|light-dark|color\(/);
  const words = await page.evaluate((source) => {
    const parsed = new DOMParser().parseFromString(source, "image/svg+xml");
    return [...parsed.querySelectorAll("parsererror, text[fill^=rgb]")].map((found) => found.textContent);
  }, text);
  expect(words).toEqual(expect.arrayContaining(["%simulate", "%camera", "written", "calls"]));

  const dot = await downloaded(page, () => exportAs(view, "DOT"));
  const { objects } = (await instance()).renderJSON(dot.content.toString());
  expect(objects).toHaveLength(await view.locator("[data-node]").count());
});

test("an anonymous block is known by its type's name", async () => {
  const { page, view } = await open();
  const source = "#version 450\nlayout(binding = 0) buffer Totals { uint sum; };\nvoid main() { sum++; }";
  await openFile(page, "anonymous.spv", compileGlsl(source));
  await expectText(row(view, "_"), /Totals.*RW/);
  await expectText(node(view, "_ (Totals)"), "written");
});
