import { chromium } from "playwright-core";
import { servePage } from "./server.js";

/**
 * Call once in a test file. Each test gets fresh browser contexts, and fails if a page logs an error, throws, or asks
 * another origin for anything.
 */
export function useBrowser() {
  let browser;
  let contexts = [];
  const session = {
    server: undefined,
    /** A test that expects a complaint takes it out of here. */
    complaints: [],

    /** Opens `path`, relative to the page, and waits for a module. Other options are Playwright's, for the context. */
    async open({ path = "", ready = "[data-testid=file-name]", origins = [], ...options } = {}) {
      const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
      contexts.push(context);
      context.setDefaultTimeout(30_000);
      const allowed = [session.server.url, ...origins].map((url) => new URL(url).origin);
      context.on("console", (message) => message.type() === "error" && session.complaints.push(message.text()));
      context.on("weberror", (error) => session.complaints.push(error.error().stack));
      context.on("request", (request) => {
        const url = new URL(request.url());
        if (url.protocol !== "data:" && !allowed.includes(url.origin)) session.complaints.push(`Requested ${url}`);
      });
      // Errors that nothing threw, such as a ResizeObserver's loop, reach only the window's listeners.
      await context.addInitScript(() =>
        addEventListener("error", ({ error, message }) => error || console.error(message)),
      );
      const page = await context.newPage();
      await page.goto(session.server.url + path);
      await page.locator(ready).first().waitFor();
      return page;
    },
  };

  beforeAll(async () => {
    session.server = await servePage();
    browser = await chromium.launch({
      executablePath: process.env.SPIRV_CHROMIUM,
      // Most people's scrollbars take up room.
      ignoreDefaultArgs: ["--hide-scrollbars"],
    });
  });
  afterEach(async () => {
    await Promise.all(contexts.map((context) => context.close()));
    contexts = [];
    session.server.files.clear();
    expect(session.complaints.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    session.server?.close();
  });
  return session;
}
