import { optimizeSequence } from "spirv-inspector";
import { generateFlow } from "../generator/flow.js";
import {
  downloaded,
  expectText,
  fixture,
  openExample,
  openFile,
  searchFor,
  selectedLine,
  showView,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { ask, exampleBinary, exampleText } from "./support/examples.js";

const browser = useBrowser();

const rows = (view, kind) => view.locator(`.diff-row[data-kind=${kind}]`);

async function addPass(page, pass) {
  await page.getByRole("button", { name: "Add a pass" }).click();
  await page.getByRole("menuitem", { name: new RegExp(`^${pass}`) }).click();
  await page.getByRole("heading", { name: pass, exact: true }).waitFor();
}

test("a step shows its decisions, and before and after with the rest folded", async () => {
  const page = await browser.open();
  await openExample(page, "Private to local");
  const view = page.getByRole("tabpanel", { name: "Transforms" });
  const decision = (name) => view.getByRole("listitem").filter({ hasText: new RegExp(`^%${name}`) });
  await expectText(decision("counter"), /kept.*%next_ticket/);
  await expectText(decision("scratch"), "changed");
  await expectText(rows(view, "changed").first(), /%counter %scratch.*%output %counter$/);
  await expectText(view.locator("[data-side=after]", { hasText: "%scratch = OpVariable" }), "Function");

  const middle = view.locator("[data-side=before]", { hasText: 'OpName %counter "counter"' });
  expect(await middle.count()).toBe(0);
  await view.getByRole("button", { name: "unchanged instructions" }).first().click();
  await middle.waitFor();

  await decision("counter").getByRole("link", { name: "%next_ticket" }).first().click();
  await expectText(view.locator("[data-side=after][aria-current]"), "%next_ticket = OpFunction");
});

test("what moved is shown where it was and where it is", async () => {
  const page = await browser.open();
  await openFile(page, "broken.spvasm", exampleText("broken"));
  const view = await showView(page, "Transforms");
  await view.getByRole("button", { name: /^order-globals/ }).click();
  await expectText(rows(view, "moved-out"), /OpType.*moved to \d+/);
  await expectText(rows(view, "moved-in"), /OpType.*moved from \d+/);
});

test("the selection follows its instruction through a pipeline, which can be stepped, undone and saved", async () => {
  const page = await browser.open();
  await openFile(page, "privates.spv", await exampleBinary("privates"));
  await searchFor(page, "sum");
  await showView(page, "Transforms");
  await addPass(page, "private-to-local");
  await addPass(page, "strip-debug");
  await addPass(page, "compact-ids");

  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("heading", { name: "strip-debug" }).waitFor();
  await page.getByRole("button", { name: "Download the result" }).click();
  const saved = await downloaded(page, () => page.getByRole("menuitem", { name: "The binary" }).click());
  const expected = await ask(
    exampleText("privates"),
    (module) => module.transform(["private-to-local", "strip-debug"]).module,
  );
  expect(saved.content).toEqual(Buffer.from(expected.toBinary()));

  await showView(page, "Overview");
  await expectText(selectedLine(page), /%\d+ = OpIAdd %uint %\d+ %\d+/);
  await page.getByRole("combobox", { name: "Module on show" }).selectOption({ label: "Original" });
  await expectText(selectedLine(page), "%sum = OpIAdd %uint %kept %second");
});

test("a pass that refuses says why, and adds no step", async () => {
  const page = await browser.open();
  await openFile(page, "cycle.spvasm", fixture("cases/global-order/true-cycle.spvasm"));
  const view = await showView(page, "Transforms");
  await view.getByRole("button", { name: /^order-globals/ }).click();
  await expectText(page.getByRole("alert"), /order-globals changed nothing.*%/);
  expect(await view.getByRole("button", { name: "Undo" }).isDisabled()).toBe(true);
});

test("optimize adds a step for each of its passes, and one Undo takes them all back", async () => {
  const page = await browser.open();
  await openFile(page, "flow.spvasm", generateFlow(3, { hasShortcuts: true }).text);
  const view = await showView(page, "Transforms");
  await view.getByRole("button", { name: /^optimize/ }).click();
  await view.getByRole("button", { name: "to-ssa", exact: true }).click();
  expect(await view.locator(".step-chip > :first-child").allTextContents()).toEqual([
    "Original",
    ...(await optimizeSequence()),
  ]);
  await expectText(view.getByRole("list", { name: "Decisions" }), /became values, with \d+ phis/);
  await view.getByRole("button", { name: "Undo" }).click();
  await view.getByRole("heading", { name: "Run a pass" }).waitFor();
});
