import { load } from "spirv-inspector";
import { fixtureText } from "../support/fixtures.js";
import { chains } from "../support/shapes.js";
import { around, ifElse } from "../transform/code.js";
import { eventually, expectText, openExample, openFile, showView, violations } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { expectEdges, expectNodes, node } from "./support/graphs.js";

const browser = useBrowser();

async function choose(page, algorithm) {
  const view = await showView(page, "Steps");
  await view.getByRole("combobox", { name: "Algorithm" }).selectOption({ label: algorithm });
  await view.getByRole("group", { name: algorithm }).waitFor();
  return view;
}

const press = (view, name) => view.getByRole("button", { name }).click();

const expectList = (view, name, labels) =>
  eventually(async () =>
    expect(await view.getByRole("list", { name }).getByRole("link").allTextContents()).toEqual(
      labels.map((label) => `%${label}`),
    ),
  );

test("ordering blocks says each of the core's steps, forward and back, and ends on the core's order", async () => {
  const text = fixtureText("cases/control-flow/phi-at-merge.spvasm");
  const module = await load(text);
  const [{ id }] = module.functions();
  const steps = module.trace({ algorithm: "order-blocks", function: id });
  const page = await browser.open();
  await openFile(page, "phi.spvasm", text);
  const view = await choose(page, "Ordering blocks");
  const expectStep = async ({ sentence, node }) => {
    await expectText(view.getByTestId("step-sentence"), sentence);
    await expectNodes(view, "[aria-current]", module.labels([node]));
  };
  for (const step of steps) {
    await expectStep(step);
    await press(view, "Next step");
  }
  await expectList(view, "Order", module.labels(module.controlFlow(id).blockOrder));
  await expectList(view, "Stack", []);
  for (const step of steps.toReversed()) {
    await expectStep(step);
    await page.keyboard.press("ArrowLeft");
  }
  await expectList(view, "Order", []);
});

test.each(["light", "dark"])("collecting an interface draws its queue and its result (%s)", async (colorScheme) => {
  const page = await browser.open({ colorScheme });
  const view = await choose(page, "Collecting an interface");
  await view.getByRole("combobox", { name: "Entry point" }).selectOption({ label: "reset · GLCompute" });
  await expectList(view, "Queue", ["reset"]);
  await press(view, "Next step");
  await expectEdges(view, ".bold", ["reset > invocation"]);
  await expectText(node(view, "invocation"), "in the queue");
  await press(view, "Last step");
  await expectList(view, "Interface", ["invocation", "velocities"]);
  await expectNodes(view, ".filled", ["invocation", "velocities"]);
  expect(await violations(page)).toEqual([]);
});

test("placing the selected value is one click from the Values view, and plays to its end", async () => {
  const page = await browser.open();
  await openExample(page, "A hoisted value");
  await press(page, "Step through placing a value");
  const view = page.getByRole("tabpanel", { name: "Steps" });
  await expectText(view.getByTestId("step-sentence"), "%next is defined in %body");
  await press(view, "Play");
  await expectText(view.getByTestId("step-sentence"), 'Its placement is "hoisted"');
  await expectText(node(view, "entry"), "placed here");
});

test("ordering thousands of globals draws the stretch around the step", async () => {
  const page = await browser.open();
  await openFile(page, "types.spvasm", chains.types(5000));
  const view = await choose(page, "Ordering globals");
  await press(view, "Last step");
  await expectNodes(view, "[aria-current]", ["nested"]);
  await expectText(view.getByRole("list", { name: "Written" }), /^Show more \(4,99\d left\).*%t5000%deep%nested$/);
  expect(await view.locator("[data-node]").count()).toBeLessThan(80);
});

test("placing phis is one click from before to-ssa, and ends on the blocks that get one", async () => {
  const page = await browser.open();
  const body = `${ifElse("%c", "OpStore %v %x\nOpStore %spare %x", "OpStore %v %y")}\n%result = OpLoad %uint %v`;
  await openFile(
    page,
    "least.spvasm",
    around({ locals: "%spare = OpVariable %local Function\n%v = OpVariable %local Function", body }),
  );
  await press(await showView(page, "Transforms"), /^to-ssa/);
  await press(page, "Original");
  await press(page, "Step through placing phis");
  const view = page.getByRole("tabpanel", { name: "Steps" });
  await expectText(view.getByTestId("step-sentence"), "different values of %v meet");
  await press(view, "Next step");
  await expectList(view, "Worklist", ["yes"]);
  await press(view, "Last step");
  await expectList(view, "Phis in", ["end"]);
  expect(await violations(page)).toEqual([]);

  await view.getByRole("combobox", { name: "Variable" }).selectOption({ label: "%spare" });
  await expectText(view.getByTestId("step-sentence"), "different values of %spare meet");
  await press(view, "Last step");
  await expectList(view, "Phis in", []);
});
