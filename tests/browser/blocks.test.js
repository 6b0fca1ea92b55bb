import { fixtureText } from "../support/fixtures.js";
import { shapes } from "../support/shapes.js";
import { moduleText } from "../support/structured.js";
import {
  clickThenPress,
  downloaded,
  eventually,
  expectText,
  openFile,
  searchFor,
  selectedLine,
  showView,
  violations,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { expectCount, expectEdges, expectNodes, exportAs, node, pickProblem } from "./support/graphs.js";

const browser = useBrowser();

/** The first example's nested loops, or a module of the test's own. */
async function open(text, options) {
  const page = await browser.open(options);
  await (text ? openFile(page, "test.spvasm", text) : searchFor(page, "density"));
  const view = await showView(page, "Blocks");
  await view.locator("[data-node]").first().waitFor();
  return { page, view };
}

const block = (label, targets = [], merge = []) => {
  const opcode = ["OpReturn", "OpBranch", "OpBranchConditional"][targets.length];
  return { label, opcode, targets, merge };
};

test("blocks have their positions, constructs their regions, and edges their kinds", async () => {
  // Only what is on screen is drawn.
  const { page, view } = await open(undefined, { viewport: { width: 1440, height: 1300 } });
  await expectText(node(view, "slot_loop"), /^3%slot_loop/);
  await expectText(node(view, "density_end"), /^10%density_end.*OpReturnValue/);
  expect((await view.locator("[data-region]").allTextContents()).sort().join()).toBe("continue,continue,if,loop,loop");
  await expectEdges(view, "[data-kind=back]", ["slot_continue > slot_loop", "cell_continue > cell_loop"]);
  await expectText(view.getByRole("list", { name: "Legend" }), "forwardif breakbackloop continueloop break");

  await node(view, "cell_done").click();
  await expectText(selectedLine(page), "%cell_done = OpLabel");
  await expectText(view.getByRole("group", { name: "Selected block" }), /position 8.*%density_end true, loop break/);
  await page.keyboard.press("ArrowDown");
  await expectText(selectedLine(page), "%cell_continue = OpLabel");
});

test("a key that follows a click at once moves from the clicked block", async () => {
  const { page, view } = await open();
  await clickThenPress(node(view, "cell_done"), "ArrowDown");
  await expectText(selectedLine(page), "%cell_continue = OpLabel");
});

test.each(["light", "dark"])("a phi's inputs are drawn on their edges (%s)", async (colorScheme) => {
  const { page, view } = await open(undefined, { colorScheme });
  await searchFor(page, "cell_sum");
  await expectText(node(view, "cell_body"), "gives %sum");
  await expectText(node(view, "slot_continue"), "gives %new_sum");
  await expectEdges(view, ".bold", ["cell_body > slot_loop", "slot_continue > slot_loop"]);

  await view.getByRole("button", { name: "List the instructions" }).click();
  await view.locator("[data-instruction]").filter({ hasText: "%slot = OpPhi" }).click();
  await expectText(selectedLine(page), "%slot = OpPhi");
  expect(await violations(page)).toEqual([]);
});

test("constructs fold by pointer and keyboard, and unfold to show the selection", async () => {
  const { page, view } = await open();
  await view.getByRole("button", { name: "Fold the loop at %slot_loop" }).click();
  await expectText(node(view, "slot_loop"), "loop · 5 blocks");
  await expectCount(node(view, "near"), 0);
  await view.getByRole("button", { name: "Fold all", exact: true }).click();
  await expectNodes(view, "", ["density_entry", "cell_loop", "density_end"]);

  await searchFor(page, "weight");
  await expectNodes(view, "[aria-current]", ["near"]);
  const graph = view.getByRole("group", { name: "Blocks of %density" });
  await graph.press("Enter");
  await expectText(node(view, "slot_body"), "if · 2 blocks");
  await graph.press("Enter");
  await expectNodes(view, "[aria-current]", ["near"]);
});

test("file order is set against structured order, and the dominators form a tree", async () => {
  const { view } = await open(moduleText([block(10, [11, 12], [13]), block(13), block(12, [13]), block(11, [13])]));
  await view.getByRole("radio", { name: "Order" }).check();
  await expectEdges(view, "[data-kind=moves]", ["13 > 13", "11 > 11"]);
  await expectText(view, "2 of 4 blocks are elsewhere in the file");
  await view.getByRole("radio", { name: "Dominators" }).check();
  await expectEdges(view, "", ["10 > 11", "10 > 12", "10 > 13"]);
});

test("an unreachable block is set apart, with its branch", async () => {
  const { view } = await open(fixtureText("cases/control-flow/unreachable-block-feeds-phi.spvasm"));
  await expectText(view.locator("[data-node].ghost"), /^–%\w+unreachable/);
  await expectCount(view.locator("[data-kind=unreachable]"), 1);
});

test("the edge of a problem is drawn, and explained once it is picked", async () => {
  const loop = [block(11, [12], [15, 14]), block(12, [13]), block(13, [12, 14]), block(14, [11, 15])];
  const { page, view } = await open(moduleText([block(10, [11]), ...loop, block(15)]));
  await expectEdges(view, ".tone-red", ["13 > 12"]);
  await pickProblem(page, "back-edge-to-non-header", "Blocks");
  await expectEdges(view, ".tone-red", ["13 > 12"]);
  await expectText(view.locator(".graph-note"), /%13.*%12/);
});

test("a function without constructs is laid out by Graphviz, or in a column when it is huge", async () => {
  const ladder = (count) => [
    ...Array.from({ length: count }, (_, index) => block(10 + index, [11 + index, 10 + count + 1])),
    block(10 + count),
    block(11 + count),
  ];
  const { page, view } = await open(moduleText(ladder(2)));
  await expectEdges(view, ":has(path[d*=C])", ["10 > 11", "10 > 13", "11 > 12", "11 > 13"]);
  await openFile(page, "huge.spvasm", moduleText(ladder(3000)));
  await node(view, "14").waitFor();
  await view.getByRole("group", { name: "Blocks of" }).press("End");
  await expectNodes(view, "[aria-current]", ["3011"]);
  expect(await view.locator("[data-node], [data-edge]").count()).toBeLessThan(100);
});

test("of 9,000 blocks, only those on screen are in the page", async () => {
  const { page, view } = await open(shapes.blocks(1300));
  await expectText(node(view, "header0"), "loop · 5 blocks");
  await searchFor(page, "arm1200");
  await expectNodes(view, "[aria-current]", ["arm1200"]);
  await view.getByRole("button", { name: "Unfold all" }).click();
  await expectCount(view.locator("[data-node].stack"), 0);
  expect(await view.locator("[data-node]").count()).toBeLessThan(60);

  const before = await node(view, "arm1200").boundingBox();
  await page.mouse.move(before.x, before.y);
  await page.mouse.wheel(0, 100);
  await eventually(async () => expect((await node(view, "arm1200").boundingBox()).y).toBeCloseTo(before.y - 100, 0));
  await page.keyboard.press("Escape");
  await view.getByRole("button", { name: "Fold all", exact: true }).click();
  await expectText(node(view, "header1200"), "loop · 5 blocks");
});

test("the export holds the whole function, not only what is on screen", async () => {
  const { page, view } = await open(shapes.blocks(20));
  await expectCount(node(view, "done19"), 0);
  const svg = await downloaded(page, () => exportAs(view, "SVG"));
  expect(svg.content.toString()).toContain(">%done19<");
  const dot = await downloaded(page, () => exportAs(view, "DOT"));
  expect([dot.name, dot.content.toString()]).toEqual(["test.main.dot", expect.stringContaining("140: %done19")]);
});
