// What the browser keeps between visits and between tabs, and what the page says when it cannot.
import { fixtureText } from "../support/fixtures.js";
import { expectText, fixture, openFile, replaceInEditor, showView } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import {
  downloadedAssembly,
  editorOf,
  expectModules,
  expectOnShow,
  newTab,
  openAndEdit,
  switchTo,
} from "./support/workspace.js";

const browser = useBrowser();

test("edits outlive their tab, to the last key", async () => {
  const page = await browser.open();
  await openAndEdit(page, "a.spvasm", "My method");
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  const next = await newTab(page.context(), browser.server.url);
  await expectOnShow(next, "a.spvasm");
  expect(await downloadedAssembly(next)).toContain("My method");
});

test("when two tabs edit one module, both texts are kept", async () => {
  const first = await browser.open();
  await openAndEdit(first, "a.spvasm", "Our method");
  await first.reload();
  await expectText(editorOf(first), "Our method");
  const second = await newTab(first.context(), browser.server.url);
  await replaceInEditor(first, "Our method", "First method");
  await replaceInEditor(second, "Our method", "Second method");
  for (const page of [first, second, first]) await page.reload();
  await expectText(editorOf(first), "First method");
  await expectText(editorOf(second), "Second method");
  await expectModules(first, ["particles.spvasm", "a.spvasm edited", "a.spvasm edited"]);
});

/** Runs in the page. Writes to the database fail from then on, until `mendDatabase()` is called there. */
function breakDatabase() {
  const { put } = IDBObjectStore.prototype;
  window.mendDatabase = () => Object.assign(IDBObjectStore.prototype, { put });
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("", "AbortError");
  };
}

test("a closed tab's last text comes back once, though two tabs rescue it at the same time", async () => {
  const first = await browser.open();
  const openTab = () => newTab(first.context(), browser.server.url);
  const failure = (page) => page.locator(".banner", { hasText: "Your work is not being saved" });
  await openAndEdit(first, "a.spvasm", "Our method");
  await first.reload();
  await expectText(editorOf(first), "Our method");
  const closing = await openTab();
  await closing.evaluate(breakDatabase);
  await replaceInEditor(closing, "Our method", "Last method");
  await replaceInEditor(first, "Our method", "First method");
  await first.reload();
  await expectText(editorOf(first), "First method");
  closing.on("dialog", (dialog) => dialog.accept());
  await Promise.all([closing.waitForEvent("close"), closing.close({ runBeforeUnload: true })]);

  // This one reads before the other writes, and writes after it.
  const slow = await first.context().newPage();
  await slow.addInitScript(breakDatabase);
  await slow.goto(browser.server.url);
  await failure(slow).waitFor();
  const quick = await openTab();
  await quick.waitForFunction(() => !Object.keys(localStorage).some((key) => key.includes("unsaved")));
  await slow.evaluate(() => window.mendDatabase());
  await showView(slow, "Problems");
  await failure(slow).waitFor({ state: "detached" });

  await expectModules(await openTab(), ["particles.spvasm", "a.spvasm edited", "a.spvasm edited"]);
});

test.each([
  ["full", "put", "QuotaExceededError", "The browser's storage is full."],
  ["blocked", "open", "SecurityError", "The browser blocks this page's storage."],
])("storage that is %s is said plainly, and the page still works", async (_, method, error, reason) => {
  const page = await browser.open();
  await page.addInitScript(
    ([method, error]) => {
      (method === "put" ? IDBObjectStore : IDBFactory).prototype[method] = () => {
        throw new DOMException("", error);
      };
    },
    [method, error],
  );
  await page.reload();
  await openAndEdit(page, "a.spvasm", "My method");
  await expectText(page.locator(".banner", { hasText: "Your work is not being saved" }), reason);
  await page.getByRole("button", { name: "Download my text" }).waitFor();
});

test("a module that has not reached the database yet survives a reload", async () => {
  const page = await browser.open();
  await page.evaluate(breakDatabase);
  await openFile(page, "module.spv", fixture("cases/forms/module.spv"));
  await page.reload();
  await expectOnShow(page, "module.spv");
  await expectText(page.getByRole("group", { name: "Outline" }), "Fragment");
});

// The fixtures are what version 0.1.0 wrote. Never make them again: if a test fails, the page is wrong.
describe("format 1", () => {
  const written = (name) => JSON.parse(fixtureText(`format-1/${name}.json`));

  async function openWithSaved({ session, database }) {
    browser.server.files.set("blank.html", '<link rel="icon" href="data:,"><p>Blank</p>');
    const page = await browser.open({ path: "blank.html", ready: "p" });
    await page.evaluate(
      async ([session, database]) => {
        const name = "spirv-inspector-session-v1";
        if (session) sessionStorage.setItem(name, session);
        const opening = indexedDB.open(name);
        opening.onupgradeneeded = () => {
          const tabs = opening.result.createObjectStore("tabs");
          for (const [key, { bytes, ...content }] of database)
            tabs.put(bytes ? { ...content, source: Uint8Array.fromBase64(bytes) } : content, key);
        };
        await new Promise((resolve) => (opening.onsuccess = resolve));
        opening.result.close();
      },
      [session, database],
    );
    await page.goto(browser.server.url);
    return page;
  }

  async function expectEditedPipeline(page) {
    await expectOnShow(page, "tickets.spv");
    await page.getByRole("tabpanel", { name: "Values" }).waitFor();
    const steps = page.getByRole("combobox", { name: "Module on show" });
    await expectText(steps, "Original1. After private-to-local2. After remove-unused");
    await expectText(steps.locator(":checked"), "1. After private-to-local");
    await page.getByRole("radio", { name: "Tint", checked: true }).waitFor();
    await expectText(page.getByTestId("details"), "%sum = OpIAdd");
    await editorOf(page).press("Control+Home");
    await expectText(editorOf(page), "; my note");
  }

  test("a saved tab opens whole, with the modules of other tabs, and stays so", async () => {
    const page = await openWithSaved(written("edited-pipeline"));
    await expectEditedPipeline(page);
    await page.reload();
    await expectEditedPipeline(page);
    await expectModules(page, ["other.spvasm edited", "tickets.spv edited"]);
    await switchTo(page, "other.spvasm");
    expect(await downloadedAssembly(page)).toContain("Another tab's method");
  });

  test("the last keystrokes, which do not assemble, come back with their lesson", async () => {
    const page = await openWithSaved(written("unfinished-lesson"));
    await page.getByRole("heading", { name: "Phis", exact: true }).waitFor();
    expect(await downloadedAssembly(page)).toMatch(/^; last keys\n.*\nOpCapability Shade /);
  });

  test("a link opens whole", async () => {
    await expectEditedPipeline(await browser.open({ path: written("edited-pipeline").link }));
    const page = await browser.open({ path: written("unfinished-lesson").link });
    await page.getByRole("heading", { name: "Phis", exact: true }).waitFor();
    await expectText(editorOf(page), /OpCapability Shade[^r]/);
  });
});
