import { edited, shader } from "../diff/shader.js";
import { expectText, openFile, replaceInEditor, showView, violations } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { ask } from "./support/examples.js";
import { expectCount, node } from "./support/graphs.js";
import { button, expectOnShow, shareLink } from "./support/workspace.js";

const browser = useBrowser();

const later = edited(["Binding 0", "Binding 2"], ["OpStore %first %doubled\n", ""], ["OpIMul", "OpISub"]);
const stripped = (text) =>
  ask(text, (module) => Buffer.from(module.transform(["strip-debug", "compact-ids"]).module.toBinary()));

const rows = (view, kind) => view.locator(`.diff-row[data-kind=${kind}]`);
const current = (view, side) => view.locator(`[data-side=${side}][aria-current]`);

async function comparing(before, after) {
  const page = await browser.open();
  await openFile(page, "old.spv", before);
  await openFile(page, "new.spv", after);
  return { page, view: await showView(page, "Compare") };
}

test("says what it needs while one module is open, and then compares an edit with what was there", async () => {
  const page = await browser.open();
  await expectText(await showView(page, "Compare"), "Nothing to compare with yet");
  await showView(page, "Overview");
  await openFile(page, "scale.spvasm", shader);
  await replaceInEditor(page, "OpIMul", "OpISub");
  const view = await showView(page, "Compare");
  await view.getByRole("combobox", { name: "Compare with" }).selectOption({ label: "scale.spvasm, before your edits" });
  await expectText(rows(view, "changed"), /%scaled = OpIMul.*%scaled = OpISub/);
  expect(await view.locator(".differs").allTextContents()).toEqual(["OpIMul", "OpISub"]);
});

test("the summary and the keys lead through the changes, and a line selects its partner", async () => {
  const { page, view } = await comparing(shader, later);
  await expectText(view.getByRole("list", { name: "Summary" }), /binding changed %data.*binding 0.*binding 2/);
  expect(await violations(page)).toEqual([]);
  await page.keyboard.press("c");
  await expectText(current(view, "after"), "Binding 2");
  await page.keyboard.press("c");
  await expectText(current(view, "before"), "OpStore %first %doubled");
  await page.keyboard.press("c");
  await expectText(current(view, "after"), "OpISub");
  await page.keyboard.press("Shift+C");
  await expectText(current(view, "before"), "OpStore %first %doubled");

  await view.locator("[data-side=before]", { hasText: "%scale = OpLoad" }).click();
  await expectText(current(view, "after"), "%scale = OpLoad");
  await view.getByRole("link", { name: "%data" }).click();
  await expectText(current(view, "after"), "%data = OpVariable");
});

test("a stripped and renumbered module has the other's names, and no change once debug information is ignored", async () => {
  const { page, view } = await comparing(shader, await stripped(shader));
  await expectText(rows(view, "removed").first(), "OpString");
  await view.getByRole("checkbox", { name: "Ignore debug information" }).check();
  await expectText(view, "No changes");

  await openFile(page, "newer.spv", await stripped(later));
  await view.getByRole("combobox", { name: "Compare with" }).selectOption({ label: "old.spv" });
  await view.getByRole("checkbox", { name: "Ignore debug information" }).check();
  await expectText(
    rows(view, "changed").last(),
    /%scaled = OpIMul %uint %value %scale.*%scaled = OpISub %uint %value %scale/,
  );
});

test("a link carries both modules and the layout, and the sides can be swapped", async () => {
  const { page, view } = await comparing(await stripped(shader), later);
  await button(view, "Show unified").click();
  await expectCount(view.locator(".diff-blank"), 0);

  const other = await browser.open({ path: await shareLink(page) });
  const shared = other.getByRole("tabpanel", { name: "Compare" });
  await expectText(rows(shared, "changed").last(), /−%scaled = OpIMul.*\+%scaled = OpISub/);
  await button(shared, "Swap the sides").click();
  await expectOnShow(other, "old.spv");
  await expectText(rows(shared, "changed").last(), /OpISub.*OpIMul/);
});

test("Blocks marks the blocks and edges that changed, and counts those that went", async () => {
  const detour = [
    "OpStore %first %doubled\nOpBranch %merge",
    "OpStore %first %doubled\nOpBranch %detour\n%detour = OpLabel\nOpBranch %merge",
  ];
  const { page, view } = await comparing(shader, edited(detour, ["%scale = OpLoad %uint %second\n", "$&OpNop\n"]));
  await view.getByRole("link", { name: "%main" }).click();
  const blocks = await showView(page, "Blocks");
  await expectText(blocks.getByTestId("block-changes"), /1 block added.*2 edges added, 1 edge removed/);
  await expectText(node(blocks, "detour"), "added");
  await expectText(node(blocks, "else"), "changed");
  expect(await node(blocks, "merge").textContent()).not.toMatch(/added|changed/);
  await button(blocks, "Stop comparing").click();
  await expectCount(blocks.getByTestId("block-changes"), 0);
});

test("problems are compared under the rules that are chosen", async () => {
  const { page, view } = await comparing(shader, edited(["Offset 4", "Offset 6"]));
  const summary = view.getByRole("list", { name: "Summary" });
  await expectText(summary, "layout");
  expect(await summary.textContent()).not.toMatch("problem");
  await (await showView(page, "Problems"))
    .getByRole("combobox", { name: "Rules" })
    .selectOption({ label: "SPIR-V and Vulkan 1.3" });
  await showView(page, "Compare");
  await expectText(summary, "problem");
});
