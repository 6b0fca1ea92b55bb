import { chains, shapes } from "../support/shapes.js";
import {
  clickThenPress,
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
import { expectCount } from "./support/graphs.js";

const browser = useBrowser();

const bar = (view, label) => view.getByRole("button", { name: `%${label}`, exact: true });
const bars = (view) => view.locator(".values-column");
const expectBars = (view, labels) => eventually(async () => expect(await bars(view).allTextContents()).toEqual(labels));

test.each(["light", "dark"])("a hoisted value's bar crosses its loop's bracket (%s)", async (colorScheme) => {
  const page = await browser.open({ colorScheme });
  await openExample(page, "A hoisted value");
  const view = page.getByRole("tabpanel", { name: "Values" });
  await expectText(view.locator("[data-rule=minimal]"), /hoisted.*used after it in %done.*declared at %entry/);

  const loop = await view.locator("[data-construct=loop]").boundingBox();
  async function side(mark) {
    const { y } = await bar(view, "next").locator(`[data-mark=${mark}]`).last().boundingBox();
    return y < loop.y ? "above" : y < loop.y + loop.height ? "inside" : "below";
  }
  expect(await Promise.all(["declared", "defined", "used"].map(side))).toEqual(["above", "inside", "below"]);
  expect(await violations(page)).toEqual([]);
});

test("values filter by placement, by name and by where the rules differ", async () => {
  const page = await browser.open();
  await searchFor(page, "density");
  const view = await showView(page, "Values");
  await view.getByRole("radio", { name: "hoisted" }).check();
  await expectBars(view, ["%cell", "%sum", "%slot", "%cell_sum", "%new_sum", "%result"]);
  await view.getByRole("searchbox").fill("%SUM");
  await expectBars(view, ["%sum", "%cell_sum", "%new_sum"]);
  await view.getByRole("searchbox").fill("");
  await view.getByRole("radio", { name: "Tint" }).check();
  await expectCount(bars(view), 9);

  await view.getByRole("radio", { name: "rules differ" }).check();
  await expectCount(bars(view), 3);
  await bar(view, "next_slot").click();
  await expectText(selectedLine(page), "%next_slot = OpIAdd");
  await expectText(view.locator("[data-rule=tint]"), /^Tint rule hoisted/);
  await expectText(view.locator("[data-rule=minimal]"), /^Minimal rule inline/);
});

test("of 100,000 values, only those on screen are in the page, and the keys reach the rest", async () => {
  const page = await browser.open();
  await openFile(page, "long.spvasm", chains.values(100_000));
  const view = await showView(page, "Values");
  await view.getByRole("radio", { name: /^all/ }).check();
  await bar(view, "v0").click();
  await page.keyboard.press("ArrowRight");
  await expectText(selectedLine(page), "%v1 = ");
  await clickThenPress(bar(view, "v4"), "ArrowRight");
  await expectText(selectedLine(page), "%v5 = ");
  await page.keyboard.press("End");
  await bar(view, "v99999").waitFor();
  expect(await bars(view).count()).toBeLessThan(40);
});

test("scrolling down a long function brings its values along", async () => {
  const page = await browser.open();
  await openFile(page, "loops.spvasm", shapes.blocks(500));
  const view = await showView(page, "Values");
  await bar(view, "i0").waitFor();
  await view.getByRole("group", { name: "Values by block" }).evaluate((chart) => chart.scrollTo({ top: 1e6 }));
  await view.locator("[data-row=done499]").waitFor();
  await bar(view, "limit499").locator("[data-mark=defined]").waitFor();
});
