// npm run screenshots: regenerates docs/images from the page as it is built.
import { chromium, type Page } from "playwright-core";
import { preview } from "vite";
import { ensureChromium } from "../chromium.ts";
import { root } from "../shell.ts";

interface Picture {
  name: string;
  example: string;
  dark?: boolean;
  stage?(page: Page): Promise<unknown>;
}

const pictures: Picture[] = [
  {
    name: "overview",
    example: "Particles",
    stage: (page) =>
      page.getByRole("group", { name: "Declarations" }).getByRole("button", { name: "%positions" }).click(),
  },
  { name: "blocks", example: "Nested loops", dark: true },
  {
    name: "code",
    example: "A hoisted value",
    stage: (page) => page.getByRole("tab", { name: "Code" }).click(),
  },
  { name: "glsl", example: "Write GLSL", stage: (page) => page.locator(".cm-line", { hasText: "wave +=" }).click() },
  {
    name: "lesson",
    example: "Particles",
    async stage(page) {
      for (const name of ["Learn", "What an if", "See the loop"]) await page.getByRole("button", { name }).click();
    },
  },
  { name: "problems", example: "A broken module", stage: (page) => page.keyboard.press("n") },
  {
    name: "run",
    example: "A data race",
    stage: (page) => page.getByRole("link", { name: "Debug invocation (0, 0, 0)" }).click(),
  },
  { name: "transforms", example: "Private to local" },
];

const server = await preview({ configFile: `${root}web/vite.config.ts`, preview: { host: "127.0.0.1", port: 0 } });
const browser = await chromium.launch({ executablePath: ensureChromium() });
try {
  for (const { name, example, dark, stage } of pictures) {
    const page = await browser.newPage({
      viewport: { width: 1360, height: 780 },
      colorScheme: dark ? "dark" : "light",
    });
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await page.getByRole("button", { name: "Examples" }).click();
    await page.getByRole("menuitem", { name: example }).click();
    await page.waitForTimeout(1000);
    await stage?.(page);
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1500);
    await page.screenshot({ path: `${root}docs/images/${name}.png` });
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
}
