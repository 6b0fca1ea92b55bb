import { readdirSync } from "node:fs";
import { expectText } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";

const browser = useBrowser();

test("every view has a tab in a group, all in sight, and the keys lead where they always did", async () => {
  const page = await browser.open({ viewport: { width: 1024, height: 720 } });
  const folders = readdirSync(new URL("../../web/views", import.meta.url)).filter((name) => !name.includes("."));
  const titles = await page.locator(".tab-group").getByRole("tab").allTextContents();
  expect(titles.map((title) => title.toLowerCase()).sort()).toEqual(folders.sort());
  await expectText(page.locator(".tab-group").first(), /^Start hereOverview/);
  for (const width of [1024, 1280, 1360, 1440]) {
    await page.setViewportSize({ width, height: 720 });
    const hidden = await page.getByRole("tablist").evaluate((list) => list.scrollWidth - list.clientWidth);
    expect([width, hidden]).toEqual([width, 0]);
  }

  const selected = page.getByRole("tab", { selected: true });
  const byKey = "Dependencies Blocks Values Code Transforms Problems Source Overview Steps".split(" ");
  for (const [index, title] of byKey.entries()) {
    await page.keyboard.press(String(index + 1));
    await expectText(selected, title);
  }
  await selected.press("ArrowRight");
  await expectText(selected, "Interface");
});
