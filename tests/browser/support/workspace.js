// How tests handle the list of open modules, links and the editor's text.
import { downloaded, eventually, expectText, openFile, replaceInEditor } from "./actions.js";
import { exampleText } from "./examples.js";

export const button = (within, name) => within.getByRole("button", { name, exact: true });

export const editorOf = (page) => page.getByRole("textbox", { name: "SPIR-V assembly" });

export const expectOnShow = (page, name) =>
  eventually(async () => expect(await page.getByTestId("file-name").textContent()).toBe(name));

/** Opens the hoisting example under a name, and changes a comment in it to `words`. */
export async function openAndEdit(page, name, words) {
  await openFile(page, name, exampleText("hoisting"));
  return replaceInEditor(page, "Newton's method", words);
}

export async function moduleList(page) {
  await page.getByTestId("module-list").click();
  return page.getByRole("group", { name: "Open modules" });
}

export async function switchTo(page, name) {
  await (await moduleList(page)).locator(".module-row", { hasText: name }).first().click();
  await expectText(page.getByTestId("file-name"), name);
}

/** Waits until the list has exactly these rows, each as its name and any badge. */
export async function expectModules(page, names) {
  const rows = (await moduleList(page)).locator(".module-name");
  await eventually(async () => expect((await rows.allTextContents()).map((row) => row.trim())).toEqual(names));
  await page.keyboard.press("Escape");
}

/** Gives the link's fragment. */
export async function shareLink(page) {
  await page.getByRole("button", { name: "Share" }).click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return new URL(link).hash;
}

export async function downloadedAssembly(page) {
  await button(page, "Download").click();
  return String((await downloaded(page, () => page.getByRole("menuitem", { name: "Assembly text" }).click())).content);
}

/** Another tab of the same browser, which shares its storage. */
export async function newTab(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await page.getByTestId("file-name").waitFor();
  return page;
}
