import {
  eventually,
  openExample,
  openFile,
  pickFile,
  replaceInEditor,
  searchFor,
  showView,
  violations,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { exampleText } from "./support/examples.js";

const browser = useBrowser();

async function violationsInEachTab(page) {
  const found = await violations(page);
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    const name = await tab.textContent();
    found.push(...(await violations(page, "[role=tabpanel]")).map((violation) => `${name}: ${violation}`));
  }
  return found;
}

describe.each(["light", "dark"])("in the %s theme, axe finds nothing", (colorScheme) => {
  test("in any view of a module with problems, source and a pipeline", async () => {
    const page = await browser.open({ colorScheme });
    await openFile(page, "vignette.spvasm", exampleText("vignette").replace('"main" %uv %colour', '"main" %uv %uv'));
    await (await showView(page, "Transforms")).getByRole("button", { name: /^private-to-local/ }).click();
    await page.getByRole("heading", { name: "private-to-local" }).waitFor();
    await searchFor(page, "OpImageSampleImplicitLod");
    expect(await violationsInEachTab(page)).toEqual([]);
  });

  test("in a comparison, the dialogs, a message or the editor", async () => {
    const page = await browser.open({ colorScheme });
    await openExample(page, "Private to local");
    await page.locator(".differs").first().waitFor();
    await pickFile(page, "empty.spv", "");
    await page.getByRole("alert").waitFor();
    expect(await violations(page)).toEqual([]);
    await showView(page, "Overview");
    for (const name of ["Search", "Keyboard shortcuts", "Share"]) {
      await page.getByRole("button", { name, exact: true }).click();
      await page.getByRole("dialog").waitFor();
      expect(await violations(page, "dialog")).toEqual([]);
      await page.keyboard.press("Escape");
    }
    await replaceInEditor(page, "OpCapability Shader", "OpCapability Shade ");
    await page.getByText("last text that assembled").waitFor();
    expect(await violations(page)).toEqual([]);
  });
});

test("the theme follows the system until it is switched, and then is remembered", async () => {
  const page = await browser.open({ colorScheme: "dark" });
  const red = () =>
    page.locator(".inspector").evaluate((root) => Number(/\d+/.exec(getComputedStyle(root).backgroundColor)));
  expect(await red()).toBeLessThan(64);
  await page.getByRole("button", { name: "Light or dark theme" }).click();
  await page.reload();
  await eventually(async () => expect(await red()).toBeGreaterThan(192));
});

test("presentation mode has large type and one view", async () => {
  const page = await browser.open();
  const overview = await showView(page, "Overview");
  const size = () => overview.evaluate((pane) => Number.parseFloat(getComputedStyle(pane).fontSize));
  const normal = await size();
  await page.getByRole("button", { name: "Presentation mode" }).click();
  await page.getByRole("group", { name: "Outline" }).waitFor({ state: "detached" });
  expect(await size()).toBeGreaterThan(1.4 * normal);
  expect((await overview.boundingBox()).width).toBe(1440);
  await page.keyboard.press("Escape");
  await page.getByRole("group", { name: "Listing", exact: true }).waitFor();
});

test.each([
  { width: 1024, height: 768 },
  { width: 375, height: 667 },
])("at $width by $height every tab can be reached, and no control is cut off", async (viewport) => {
  const page = await browser.open({ viewport });
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await eventually(async () => expect(await page.locator("[aria-busy=true]").count()).toBe(0));
    const cutOff = await page
      .locator(":is(header, .toolbar) > *")
      .evaluateAll((controls) =>
        controls
          .filter((control) => control.getBoundingClientRect().right > innerWidth)
          .map(({ outerHTML }) => outerHTML),
      );
    expect(cutOff).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  }
});

test("under a finger, every button, menu and field is at least 38 px high", async () => {
  const page = await browser.open({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  for (const title of ["Blocks", "Run", "Problems"]) {
    await (await showView(page, title)).locator(".toolbar .button").first().waitFor();
    const heights = await page
      .locator(":is(.button, .select, .segmented, .run-field):visible")
      .evaluateAll((controls) => controls.map((control) => control.getBoundingClientRect().height));
    expect(Math.min(...heights)).toBe(38);
  }
});
