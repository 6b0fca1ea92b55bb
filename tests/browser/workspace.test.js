// Several modules are open at once, and nothing that the user does to one loses work in another.
import {
  eventually,
  expectText,
  openExample,
  openFile,
  pickFile,
  replaceInEditor,
  showView,
  violations,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { exampleText } from "./support/examples.js";
import { expectCount } from "./support/graphs.js";
import {
  button,
  downloadedAssembly,
  editorOf,
  expectModules,
  expectOnShow,
  moduleList,
  openAndEdit,
  shareLink,
  switchTo,
} from "./support/workspace.js";

const browser = useBrowser();

test("each module keeps its text and undo history, through other modules, a reload, a link and being closed", async () => {
  const page = await browser.open();
  const link = await shareLink(page);
  const editor = await openAndEdit(page, "a.spvasm", "My method");
  const files = ["b.spvasm", "c.spvasm"].map((name) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(exampleText("privates")),
  }));
  await page.locator("input[type=file]").setInputFiles(files);
  await expectOnShow(page, "c.spvasm");
  await page.evaluate((link) => (location.hash = link), link);
  await expectOnShow(page, "particles.spvasm");
  await page.reload();
  await expectModules(page, ["particles.spvasm", "a.spvasm edited", "b.spvasm", "c.spvasm"]);

  await pickFile(page, "a.spvasm", exampleText("hoisting"));
  await expectText(editor, "My method");
  await button(await moduleList(page), "Close a.spvasm").click();
  await expectOnShow(page, "particles.spvasm");
  expect(await violations(page)).toEqual([]);
  await page.keyboard.press("Escape");
  await button(page, "Reopen").click();
  await expectText(editor, "My method");

  await button(page, "Edit").click();
  await button(page, "Edit").click();
  await editor.press("Control+z");
  await expectText(editor, "Newton's method");
  await expectModules(page, ["particles.spvasm", "a.spvasm", "b.spvasm", "c.spvasm"]);
});

test("the version before the edits opens beside them, and a link gives the text as it was typed", async () => {
  const page = await browser.open();
  await openAndEdit(page, "a.spvasm", "My method");
  await button(await moduleList(page), "Open the previous version").click();
  await expectOnShow(page, "a (previous).spvasm");
  await expectText(editorOf(page), "Newton's method");
  await switchTo(page, "a.spvasm");
  const visitor = await browser.open({ path: await shareLink(page) });
  expect(await downloadedAssembly(visitor)).toBe(exampleText("hoisting").replace("Newton's method", "My method"));
});

test("text that does not assemble is never passed off as the module on show", async () => {
  const page = await browser.open();
  await openFile(page, "a.spvasm", exampleText("hoisting"));
  await replaceInEditor(page, "OpFDiv", "OpFDvi ");
  await button(page, "Edit").click();
  await page.getByText("Your text does not assemble, so this is an older version").waitFor();
  await button(page, "Download").click();
  await page.getByRole("menuitem", { name: "The binary" }).click();
  await expectText(page.getByRole("alert"), "Nothing was downloaded");
  expect(await downloadedAssembly(page)).toContain("OpFDvi");
});

test("a repair is added once, keeps the pipeline, and outlasts a typo", async () => {
  const page = await browser.open();
  await openExample(page, "A broken module");
  const view = page.getByRole("tabpanel", { name: "Problems" });
  const steps = page.getByRole("combobox", { name: "Module on show" });
  const fix = (text) => view.getByRole("listitem").filter({ hasText: text }).getByRole("button", { name: "Fix" });
  await fix("%exposure").evaluate((element) => [element.click(), element.click()]);
  await expectText(steps, /^Original1\. After fix-interfaces$/);
  await steps.selectOption({ label: "Original" });
  await fix("%exposure").waitFor();
  await button(view, "Run every repair").click();
  const repaired = /^Original1\. After fix-interfaces2\. After [\w-]+3\. After [\w-]+$/;
  await expectText(steps, repaired);

  await button(page, "Edit").click();
  await editorOf(page).press("Control+End");
  await expectText(page.locator(".cm-content"), "OpFunctionEnd");
  // Of the example's four errors, one has no repair.
  await expectCount(view.getByRole("img", { name: "error" }), 1);
  await expectCount(page.locator(".cm-lint-marker-error"), 1);

  await replaceInEditor(page, "OpTypeVoid", "OpTypeVoid\n%hen = OpTypeStruct %egg\n%egg = OpTypeStruct %hen");
  const stopped = page.getByText("The pipeline stops before order-globals");
  await stopped.waitFor();
  await page.keyboard.press("Control+z");
  await stopped.waitFor({ state: "detached" });
  await expectText(steps, repaired);
});

test("Enter after a whole id makes a new line", async () => {
  const page = await browser.open();
  await openFile(page, "a.spvasm", exampleText("hoisting"));
  await replaceInEditor(page, "OpStore %root %next", "OpStore %root ");
  await page.keyboard.type("%next");
  await page.getByRole("option", { name: "%next" }).waitFor();
  await page.keyboard.press("Enter");
  await page.keyboard.type("; below");
  expect(await downloadedAssembly(page)).toMatch(/OpStore %root %next\n\s*; below/);
});

test("the lines of a paste that were left out are named until that is dismissed", async () => {
  const page = await browser.open();
  await openFile(
    page,
    "mail.txt",
    `Does this look right to you?\n\n\`\`\`\n${exampleText("hoisting")}\`\`\`\nThanks!\n`,
  );
  const banner = page.locator(".banner", { hasText: "Part of the text was left out" });
  await expectText(banner, /Skipped line 1, before.*Does this look right.*after the module.*Thanks!/s);
  await button(banner, "Dismiss").click();
  await page.reload();
  await expectOnShow(page, "mail.txt");
  expect(await banner.count()).toBe(0);
  // The dismissal is a setting of the module, so a link carries it.
  const visitor = await browser.open({ path: await shareLink(page) });
  expect(await visitor.locator(".banner").count()).toBe(0);
});

test("an element keeps its text and view when a script sets an attribute", async () => {
  browser.server.files.set(
    "notes.html",
    `<!doctype html><link rel="icon" href="data:,"><script type="module" src="element.js"></script>
    <spirv-inspector full edit view="overview">${exampleText("hoisting")}</spirv-inspector>`,
  );
  const page = await browser.open({ path: "notes.html", ready: ".cm-content" });
  const set = (name, value) =>
    page.locator("spirv-inspector").evaluate((element, pair) => element.setAttribute(...pair), [name, value]);
  await replaceInEditor(page, "Newton's method", "My method");
  const view = await showView(page, "Blocks");
  await set("theme", "dark");
  await set("select", "ratio");
  await expectText(page.getByTestId("details"), "%ratio = OpFDiv");
  await set("state", '{"views": {"blocks": {"mode": "dominators"}}}');
  await eventually(async () => expect(await view.getByRole("radio", { name: "Dominators" }).isChecked()).toBe(true));
  expect(await downloadedAssembly(page)).toContain("My method");
});
