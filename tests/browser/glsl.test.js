import { readFileSync } from "node:fs";
import { validationError } from "../support/reference.js";
import {
  downloaded,
  dropFile,
  eventually,
  expectText,
  listingLine,
  openExample,
  openFile,
  replaceInEditor,
  searchFor,
  selectedLine,
  showView,
  violations,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { ask } from "./support/examples.js";
import { glslEditor, replaceGlsl } from "./support/glsl.js";
import { button, expectOnShow, shareLink } from "./support/workspace.js";

const browser = useBrowser();

const fragment = `#version 450
layout(location = 0) in float light;
layout(location = 0) out float shade;
/* Dims the light, like
OpCapability Shader
OpMemoryModel Logical GLSL450 */
void main() {
  float dimmed = light * 0.5;
  shade = sqrt(dimmed); // × √
}
`;
const vertex = "#version 450\nlayout(location = 0) out vec2 light;\nvoid main() { light = vec2(1); }\n";

async function binaryOf(page) {
  await button(page, "Download").click();
  return (await downloaded(page, () => page.getByRole("menuitem", { name: "The binary" }).click())).content;
}

test("GLSL compiles to a valid module that holds its text, and the compiler is fetched only then", async () => {
  const fetched = [];
  const page = await browser.open();
  page.context().on("request", (request) => /glslang/.test(request.url()) && fetched.push(request.url()));
  await page.reload();
  await page.getByTestId("file-name").waitFor();
  expect(fetched).toEqual([]);

  // Longer than one instruction can hold.
  const long = fragment + `// ${"é".repeat(97)}\n`.repeat(1500);
  const savedOnWindows = Buffer.from(`\ufeff${fragment.replaceAll("\n", "\r\n")}`, "utf16le");
  for (const [name, content, text] of [
    ["dim.frag", fragment, fragment],
    ["windows.frag", savedOnWindows, fragment],
    ["marked.frag", `\ufeff${fragment}`, fragment],
    ["long.frag", long, long],
  ]) {
    await openFile(page, name, content);
    const binary = await binaryOf(page);
    expect(validationError(binary)).toBe("");
    expect(await ask(binary, (module) => module.sources())).toMatchObject([{ name, text }]);
  }
  expect(fetched).toHaveLength(1);
});

test("source lines and instructions lead to each other", async () => {
  const page = await browser.open();
  await dropFile(page, "dim.frag", fragment);
  await glslEditor(page).getByText("sqrt").click();
  await expectText(selectedLine(page), "OpLoad %float %dimmed");
  await expectText(page.locator("[data-same-line]", { hasText: "OpExtInst" }), "Sqrt");
  await listingLine(page, "OpFMul").locator(".gutter").click();
  await expectText(page.locator(".cm-activeLine"), "light * 0.5");
  await glslEditor(page).locator(".cm-line", { hasText: "out float" }).click();
  await page.keyboard.press("ArrowLeft");
  await expectText(selectedLine(page), "%shade = OpVariable");
  await page.getByRole("group", { name: "Outline" }).getByText("%light").click();
  await expectText(page.locator(".cm-activeLine"), "in float light");
  await searchFor(page, "dimmed");
  await expectText(page.locator(".cm-activeLine"), "float dimmed");
  expect(await violations(page)).toEqual([]);
});

test("an error is underlined, the views keep the last module, and the text is saved and shared", async () => {
  const page = await browser.open();
  await openFile(page, "dim.frag", fragment);
  const code = await showView(page, "Code");
  await replaceGlsl(page, "sqrt(dimmed)", "cos(dimmed)");
  await expectText(code, "cos(");
  await replaceGlsl(page, "light * 0.5", "lihgt * 0.5");

  async function expectError(shown) {
    await expectText(shown.locator(".cm-lintRange-error"), /^lihgt$/);
    await expectText(shown.locator(".editor-failure"), /undeclared identifier.*last text that compiled.*line 8/);
    await expectText(shown.getByRole("tabpanel"), "cos(");
  }
  await expectError(page);
  await expectError(await browser.open({ path: await shareLink(page) }));
  await page.reload();
  await expectError(page);
  await button(page, "Download").click();
  const saved = await downloaded(page, () => page.getByRole("menuitem", { name: "The source" }).click());
  expect([saved.name, String(saved.content)]).toEqual(["dim.frag", expect.stringContaining("lihgt * 0.5")]);
});

test("GLSL that never compiled still opens, and says why", async () => {
  const page = await browser.open();
  for (const [name, text, reason] of [
    ["bare.frag", "void main() {}", "Start the shader with #version 450"],
    ["fur.geom", vertex, "only vertex, fragment and compute"],
    ["deep.frag", `#version 450\nvoid main() { float a = 1; a = a${"+a".repeat(200_000)}; }`, "could not run"],
    ["huge.frag", fragment + " \n".repeat(250_000), "up to 500,000 characters"],
    ["typo.frag", fragment.replace("0.5;", "0.5"), /syntax error.*line 9/],
  ]) {
    await openFile(page, name, text);
    await expectText(page.locator(".editor-failure"), reason);
    await expectText(page.getByRole("tabpanel"), "does not compile yet");
  }
  await replaceGlsl(page, "0.5", "0.5;");
  await expectText(page.getByRole("tabpanel"), "shade");
});

test("the stage comes from the name, the text or the picker, and holds for a module that is not on show", async () => {
  const page = await browser.open();
  const stage = page.getByRole("combobox", { name: "Shader stage" });
  const expectStage = (label) => expectText(stage.locator("option:checked"), label);
  await openFile(page, "sum.txt", "#version 450\nlayout(local_size_x = 4) in;\nvoid main() {}");
  await expectStage("Compute");
  await openFile(page, "dim.glsl", vertex);
  await expectStage("Fragment");
  await stage.selectOption({ label: "Vertex" });
  await expectOnShow(page, "dim.vert.glsl");
  await page.reload();
  await expectText(listingLine(page, "OpEntryPoint"), "Vertex");

  await openFile(page, "dim.frag", fragment);
  const view = await showView(page, "Interface");
  await view.getByText("Stages", { exact: true }).click();
  await expectText(view, /dim\.vert\.glsl.*vec2/s);
});

test("an edit is compared with the text before it, at the same stage, and in a link too", async () => {
  const page = await browser.open();
  await openFile(page, "dim.vert", vertex);
  await replaceGlsl(page, "vec2(1)", "vec2(0.75)");
  await expectText(listingLine(page, "OpConstant %float"), "0.75");
  await expectText(await showView(page, "Compare"), "0.75");
  for (const shown of [page, await browser.open({ path: await shareLink(page) })]) {
    await expectText(shown.getByRole("tabpanel"), "0.75");
    expect(await shown.getByRole("tabpanel").textContent()).not.toContain("Fragment");
  }
});

test("GLSL pasted over assembly is compiled, and the example runs", async () => {
  const page = await browser.open();
  const editor = await replaceInEditor(page, "OpCapability", "OpCapability");
  await editor.press("Control+a");
  await page.keyboard.insertText(fragment);
  await expectText(glslEditor(page).locator(".token-type").first(), "float");
  await expectText(listingLine(page, "OpEntryPoint"), "Fragment");

  await openExample(page, "Write GLSL");
  await expectOnShow(page, "waves.frag");
  const binary = await binaryOf(page);
  expect(await ask(binary, (module) => [...module.diagnostics(), ...module.run().findings])).toEqual([]);
  const loopTest = (module) => module.instruction(module.search("OpSLessThanEqual")[0].instruction).statedSource.text;
  expect(await ask(binary, loopTest)).toContain("octave <= 3");
});

test("a compiler that did not arrive is asked for again", async () => {
  const page = await browser.open();
  await page.context().route(/glslang.*wasm/, (route) => route.fulfill({ status: 503 }), { times: 1 });
  await openFile(page, "dim.frag", fragment);
  await expectText(page.locator(".editor-failure"), "the server answered 503");
  await replaceGlsl(page, "0.5", "0.25");
  await eventually(async () => expect(await page.locator(".editor-failure").count()).toBe(0));
  browser.complaints.splice(0, Infinity, ...browser.complaints.filter((complaint) => !complaint.includes("503")));
});

test("the notices hold the compiler's licence", () => {
  const notices = readFileSync(new URL("../../dist/page/THIRD-PARTY-NOTICES.md", import.meta.url), "utf8");
  expect(/## glslang[^#]*Redistribution and use/.test(notices)).toBe(true);
});
