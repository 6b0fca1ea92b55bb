import { details, expectText, listingLine, openFile, searchFor, selectedLine, showView } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { ask, longSum } from "./support/examples.js";

const browser = useBrowser();

test("a million lines can be reached, with only those on screen in the DOM", async () => {
  const page = await browser.open();
  await showView(page, "Overview");
  await openFile(page, "long.spv", await ask(longSum(1_000_000), (module) => module.toBinary()));
  const listing = page.getByRole("group", { name: "Instructions" });
  await listing.evaluate((list) => list.scrollTo(0, list.scrollHeight));
  const last = listingLine(page, "OpFunctionEnd");
  await expectText(last, "1000011");
  const [row, frame] = [await last.boundingBox(), await listing.boundingBox()];
  expect(Math.abs(frame.y + frame.height - row.y - row.height)).toBeLessThan(row.height);

  await searchFor(page, "%500000");
  await selectedLine(page).getByRole("link", { name: "%uint", exact: true }).click();
  await expectText(details(page), "1,000,001 uses");
  expect(await page.locator("*").count()).toBeLessThan(2500);
});

test("long work shows progress and can be cancelled, and the page goes on", async () => {
  const page = await browser.open();
  await showView(page, "Source");
  await page.getByText("does not say where it came from").waitFor();
  await page.getByRole("group", { name: "Declarations" }).waitFor();
  // Stands in for a module that takes minutes: the translation never ends.
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      const send = postMessage;
      globalThis.postMessage = (reply) => {
        while (JSON.stringify(reply).includes('"unsupported"'));
        send(reply);
      };
    });
  }
  const code = await showView(page, "Code");
  await page.getByRole("progressbar", { name: "Translating to WGSL" }).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expectText(code, "Cancelled");
  await searchFor(page, "gap");
  await expectText(selectedLine(page), "%gap =");
  await code.getByRole("button", { name: "Try again" }).click();
  await expectText(code, "Complete WGSL");
});
