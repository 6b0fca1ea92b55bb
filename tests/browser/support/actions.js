// What a user does, and how a test waits for what follows.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as pause } from "node:timers/promises";

export const fixture = (path) => readFileSync(new URL(`../../fixtures/${path}`, import.meta.url));

/** Repeats `check` until its expectations hold. */
export async function eventually(check) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(50);
    }
  }
}

/** Waits until the text of `locator` holds a string or matches a pattern. */
export const expectText = (locator, wanted) =>
  eventually(async () => expect(await locator.textContent()).toMatch(wanted));

export const pickFile = (page, name, content) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

/** Picks a file, and waits until it is the open module. */
export async function openFile(page, name, content) {
  await pickFile(page, name, content);
  await expectText(page.getByTestId("file-name"), name);
}

export async function dropFile(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.locator("main").dispatchEvent("dragover", { dataTransfer });
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
}

export async function openExample(page, title) {
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("menuitem", { name: title }).click();
}

/** Returns the view's pane. */
export async function showView(page, title) {
  await page.getByRole("tab", { name: title }).click();
  return page.getByRole("tabpanel", { name: title });
}

/** Takes the first thing that the search finds. */
export async function searchFor(page, query) {
  await page.getByRole("button", { name: "Search", exact: true }).click();
  await page.getByRole("combobox", { name: "Search" }).fill(query);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/** Clicks and presses a key in one task, so that the worker cannot answer in between. */
export const clickThenPress = (locator, key) =>
  locator.evaluate((element, key) => {
    element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }, key);

export const selectedLine = (page) => page.locator("[data-testid=listing-line][aria-current]");

export async function downloaded(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
}

/** What axe finds wrong with the page, or a part of it, once nothing is loading. */
export async function violations(page, within = "html") {
  await eventually(async () => expect(await page.locator("[aria-busy=true]").count()).toBe(0));
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core/axe.min.js") });
  }
  return page.evaluate(async (within) => {
    const { violations } = await window.axe.run(within, { resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
  }, within);
}

export const details = (page) => page.getByTestId("details");

export const listingLine = (page, text) => page.getByTestId("listing-line").filter({ hasText: text });

/** Replaces the first `find` in an editor's text. */
export async function replaceByTyping(page, editor, find, replacement) {
  await editor.press("Control+Home");
  await page.keyboard.press("Control+f");
  await page.getByRole("textbox", { name: "Find" }).fill("");
  await page.keyboard.type(find);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await page.keyboard.insertText(replacement);
}

/** Opens the editor, and replaces the first `find` in its text by typing. */
export async function replaceInEditor(page, find, replacement) {
  const editor = page.getByRole("textbox", { name: "SPIR-V assembly" });
  const toggle = page.getByRole("button", { name: "Edit", exact: true });
  if ((await toggle.getAttribute("aria-pressed")) !== "true") await toggle.click();
  await replaceByTyping(page, editor, find, replacement);
  return editor;
}
