import {
  details,
  downloaded,
  eventually,
  expectText,
  fixture,
  openFile,
  replaceInEditor,
  showView,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { exampleText } from "./support/examples.js";

const browser = useBrowser();

async function openHoisting() {
  const page = await browser.open();
  await openFile(page, "root.spvasm", exampleText("hoisting"));
  return page;
}

const outline = (page) => page.getByRole("group", { name: "Outline" });

test("the views follow the text, and keep the last good module while it has an error", async () => {
  const page = await openHoisting();
  const editor = await replaceInEditor(page, 'Fragment %main "main"', 'Fragment %main "newton"');
  await expectText(editor, "Newton's method");
  await expectText(outline(page), "newton");

  await replaceInEditor(page, "OpFDiv", "OpFDvi");
  await expectText(page.getByRole("status").filter({ hasText: "last text that assembled" }), "OpFDiv");
  await expectText(page.locator(".cm-lintRange-error"), /^OpFDvi$/);
  await expectText(outline(page), "newton");

  await page.keyboard.press("Control+z");
  await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });
});

test("opcodes are completed, and the cursor selects its instruction", async () => {
  const page = await openHoisting();
  await replaceInEditor(page, "OpFDiv", "O");
  await page.keyboard.type("pFRe");
  await page.getByRole("option", { name: "OpFRem" }).click();
  await expectText(details(page).getByRole("heading").first(), "%ratio = OpFRem");
  await page.keyboard.press("ArrowDown");
  await expectText(details(page).getByRole("heading").first(), "%both = OpFAdd");
});

test("a problem is underlined on its line", async () => {
  const page = await openHoisting();
  await replaceInEditor(page, "OpStore %root %next", "OpStore %root %nowhere");
  await eventually(async () =>
    expect((await page.locator(".cm-lintRange-error").allTextContents()).join("")).toContain("OpStore %root %nowhere"),
  );
});

test("looking at a binary in the editor does not change it", async () => {
  const page = await browser.open();
  const binary = fixture("cases/forms/module.spv");
  await openFile(page, "module.spv", binary);
  await page.keyboard.press("e");
  await page.locator(".cm-line", { hasText: "OpMemoryModel" }).click();
  await expectText(details(page), "OpMemoryModel");
  await page.getByRole("button", { name: "Download", exact: true }).click();
  const saved = await downloaded(page, () => page.getByRole("menuitem", { name: "The binary" }).click());
  expect(saved.content).toEqual(binary);
});

test("a reload loses no edit, even one just typed that does not assemble", async () => {
  const page = await openHoisting();
  await replaceInEditor(page, '%main "main" %square', '%main "newton" %square');
  await expectText(outline(page), "newton");
  await showView(page, "Overview");
  const editor = await replaceInEditor(page, "OpCapability Shader", "OpCapability Shade");
  await page.reload();
  await expectText(editor, /OpCapability Shade[^r].*"newton"/);
  await expectText(page.getByTestId("file-name"), "root.spvasm");
  await page.getByRole("tabpanel", { name: "Overview" }).waitFor();
  await page.reload();
  await expectText(editor, /OpCapability Shade[^r].*"newton"/);
});

test("each tab keeps its own work", async () => {
  const page = await openHoisting();
  const editor = await replaceInEditor(page, "Newton's method", "My method");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await openFile(other, "other.spvasm", exampleText("privates"));
  await other.reload();
  await expectText(other.getByTestId("file-name"), "other.spvasm");
  await page.reload();
  await expectText(editor, "My method");
});
