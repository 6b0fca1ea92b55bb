// How soon the page is usable, how long it ever blocks, and how much it downloads.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { servePage } from "../browser/support/server.js";
import { referenceTool } from "../support/reference.js";
import { against, median, medians, ms, printTable, times } from "./measure.js";

async function settle(page) {
  await page.waitForTimeout(300);
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"), null, { timeout: 120_000 });
}

async function freshPage(browser, url, onResponse = () => {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  context.on("response", onResponse);
  const page = await context.newPage();
  await page.goto(url);
  await page.getByTestId("listing-line").first().waitFor();
  await settle(page);
  return page;
}

/** From the picker's event to the frame that shows the file's name and its own lines, by the page's clock. */
async function timeOpening(page, file) {
  await page.evaluate((name) => {
    window.longestTask = 0;
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) window.longestTask = Math.max(window.longestTask, duration);
    }).observe({ type: "longtask" });
    const listing = () => [...document.querySelectorAll("[data-testid=listing-line]")].map((line) => line.textContent);
    const before = listing().join();
    window.opening = new Promise((resolve) => {
      const onChange = ({ timeStamp }) => {
        const isNamed = () => document.querySelector("[data-testid=file-name]")?.textContent.includes(name);
        const hasLines = () => listing().some((line) => line.includes("Op")) && listing().join() !== before;
        const look = () =>
          isNamed() && hasLines() ? resolve(performance.now() - timeStamp) : requestAnimationFrame(look);
        look();
      };
      document.addEventListener("change", onChange, { capture: true, once: true });
    });
  }, basename(file));
  await page.locator("input[type=file]").setInputFiles(file);
  return page.evaluate(() => window.opening);
}

/** Scrolls, selects and visits every view, and gives the longest task since the file was chosen. */
async function longestTask(page) {
  const lines = page.getByTestId("listing-line");
  await lines.nth(5).hover();
  for (const distance of [400, 4000, 40_000, 400_000]) {
    await page.mouse.wheel(0, distance);
    await settle(page);
    await page.mouse.down();
    await page.mouse.up();
  }
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await settle(page);
    // Some views take the listing's place.
    const count = await lines.count();
    if (count > 0) await lines.nth(Math.floor(count / 2)).click();
    await settle(page);
  }
  return page.evaluate(() => window.longestTask);
}

async function printSizes(browser, url) {
  const paths = new Set();
  const page = await freshPage(browser, url, (response) => paths.add(response.url()));
  await page.context().close();
  const gzipped = (path) => gzipSync(readFileSync(new URL(`../../dist/${path}`, import.meta.url)), { level: 9 }).length;
  const fetched = [...paths]
    .filter((path) => path.startsWith(url))
    .map((path) => path.slice(url.length) || "index.html");
  const total = (files) => files.reduce((sum, file) => sum + gzipped(`page/${file}`), 0);
  const isGraphviz = (file) => /graphviz/i.test(file);
  const kilobytes = (bytes, limit = Infinity) =>
    against(`${Math.round(bytes / 1000)} KB`, bytes <= limit * 1000, `${limit} KB`);
  printTable("Sizes, gzipped.", [
    ["Download", "Size"],
    ["The .wasm file", kilobytes(gzipped("spirv-inspector.wasm"), 600)],
    ["The page's first load, without Graphviz", kilobytes(total(fetched.filter((file) => !isGraphviz(file))), 750)],
    ["Graphviz", kilobytes(total(fetched.filter(isGraphviz)))],
  ]);
}

export async function measurePage({ files, spawner }) {
  const server = await servePage();
  const browser = await chromium.launch({ executablePath: process.env.SPIRV_CHROMIUM });
  const rows = [["Module", "To a usable listing", "Native spirv-dis", "Ratio", "Longest task"]];
  for (const file of files) {
    const openings = [];
    let longest;
    for (let run = 0; run < 5; run++) {
      const page = await freshPage(browser, server.url);
      openings.push(await timeOpening(page, file));
      longest ??= await longestTask(page);
      await page.context().close();
    }
    const [native] = await medians([() => spawner.run(referenceTool("spirv-dis"), [file, "-o", "/dev/null"])]);
    const ratio = median(openings) / native;
    const task = against(longest === 0 ? "under 50 ms" : ms(longest), longest <= 100, "100 ms");
    rows.push([basename(file), ms(median(openings)), ms(native), against(times(ratio), ratio <= 3, "3x"), task]);
  }
  printTable("The page in headless Chromium, freshly loaded each time. Medians of 5.", rows);
  await printSizes(browser, server.url);
  await browser.close();
  server.close();
}
