import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { useScratchFolder } from "../support/scratch.js";
import { expectText, listingLine, replaceInEditor, selectedLine, violations } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { exampleBinary, exampleText } from "./support/examples.js";
import { servePage } from "./support/server.js";

const browser = useBrowser();
const scratch = useScratchFolder();

const notes = (body, script = "element.js") => `<!doctype html><html lang="en"><title>Notes</title>
<link rel="icon" href="data:,"><script type="module" src="${script}"></script><main><h1>Notes</h1>${body}</main>`;

function openNotes(html, options) {
  browser.server.files.set("notes.html", html);
  return browser.open({ path: "notes.html", ready: "[data-testid=listing-line]", ...options });
}

test("two elements on a page keep their own module, selection and keys", async () => {
  browser.server.files.set("root.spv", await exampleBinary("hoisting"));
  const page = await openNotes(
    notes(`<spirv-inspector id="a" src="root.spv" select="%ratio"></spirv-inspector>
      <spirv-inspector id="b" select="sum" theme="dark">${exampleText("privates")}</spirv-inspector>`),
  );
  const [a, b] = [page.locator("#a"), page.locator("#b")];
  await expectText(selectedLine(a), "%ratio =");
  await expectText(selectedLine(b), "%sum =");
  await selectedLine(a).getByRole("link", { name: "%guess" }).click();
  await page.keyboard.press("m");
  await expectText(selectedLine(a), /%\d+ = OpPhi/);
  await expectText(selectedLine(b), "%sum = OpIAdd %uint");
  expect(await violations(page)).toEqual([]);
  expect(await page.evaluate(() => [location.hash, sessionStorage.length, document.title])).toEqual(["", 0, "Notes"]);
});

test("the host's styles do not reach in, and the element's do not reach out", async () => {
  const element = `<p class="line">Text</p><spirv-inspector style="width: 700px">${exampleText("hoisting")}</spirv-inspector>`;
  const hostile =
    "<style>html { font: italic 40px/3 serif } * { color: red; letter-spacing: 9px; text-align: right } div { padding: 2em }</style>";
  const look = (page) =>
    page
      .getByTestId("listing-line")
      .first()
      .evaluate((line) => {
        const { font, color, letterSpacing, textAlign, padding } = getComputedStyle(line);
        return { font, color, letterSpacing, textAlign, padding, height: line.offsetHeight };
      });
  const plain = await openNotes(notes(element));
  expect(await look(await openNotes(notes(hostile + element)))).toEqual(await look(plain));
  expect(await plain.locator("p.line").evaluate((line) => getComputedStyle(line).display)).toBe("block");
});

test("an element follows its attributes, and survives being moved", async () => {
  browser.server.files.set("root.spv", await exampleBinary("hoisting"));
  const page = await openNotes(notes(`<spirv-inspector>${exampleText("privates")}</spirv-inspector>`));
  const element = page.locator("spirv-inspector");
  await element.evaluate((inspector) => {
    inspector.setAttribute("src", "root.spv");
    inspector.setAttribute("view", "code");
  });
  await page.getByTestId("code-line").filter({ hasText: "var next" }).waitFor();
  await element.evaluate((inspector) => {
    document.querySelector("main").prepend(inspector);
    inspector.setAttribute("view", "overview");
    inspector.setAttribute("full", "");
  });
  await expectText(page.getByRole("tabpanel", { name: "Overview" }), "1.3");
  await listingLine(page, "OpEntryPoint Fragment").waitFor();
});

test("the script may come from another origin, such as a CDN", async () => {
  const cdn = await servePage();
  try {
    const body = `<spirv-inspector full view="dependencies">${exampleText("privates")}</spirv-inspector>`;
    const page = await openNotes(notes(body, `${cdn.url}element.js`), { origins: [cdn.url] });
    await page.getByRole("tabpanel").locator("svg").getByText("next_ticket").first().waitFor();
  } finally {
    cdn.close();
  }
});

test("the guide's sample works", async () => {
  const [, sample] = /```html\n(.*?)```/s.exec(readFileSync(new URL("../../docs/guide.md", import.meta.url), "utf8"));
  browser.server.files.set("shader.spv", await exampleBinary("hoisting"));
  const page = await openNotes(notes(sample));
  await expectText(selectedLine(page), "%float = OpTypeFloat 32");
  await expectText(page.getByRole("group", { name: "Blocks", exact: true }).first(), /loop.*body.*again/);
});

test("an element can be edited, and keeps the keys typed into it from its page", async () => {
  const body = `<spirv-inspector full edit view="overview">${exampleText("hoisting")}</spirv-inspector>
    <script>addEventListener("keydown", (event) => event.key === " " && (document.title = "Next slide"))</script>`;
  const page = await openNotes(notes(body), { ready: ".cm-content" });
  await replaceInEditor(page, "OpCapability Shader", "OpCapability Shader\n");
  await page.keyboard.type("OpCapability Float64 ");
  await expectText(page.getByRole("tabpanel"), "Float64");
  expect(await page.title()).toBe("Notes");
});

test("an app can bundle the element", async () => {
  const root = scratch();
  const element = fileURLToPath(new URL("../../dist/page/element.js", import.meta.url));
  writeFileSync(join(root, "main.js"), `import ${JSON.stringify(element)};`);
  writeFileSync(
    join(root, "index.html"),
    notes(`<spirv-inspector full view="dependencies">${exampleText("privates")}</spirv-inspector>`, "./main.js"),
  );
  execFileSync(
    fileURLToPath(new URL("../../node_modules/.bin/vite", import.meta.url)),
    ["build", "--base=./", "--assetsDir=.", "--logLevel=error"],
    { cwd: root },
  );
  for (const name of readdirSync(join(root, "dist")))
    browser.server.files.set(`app/${name}`, readFileSync(join(root, "dist", name)));
  const page = await browser.open({ path: "app/index.html" });
  await page.getByRole("tabpanel").locator("svg").getByText("next_ticket").first().waitFor();
});
