import { fixtureText } from "../support/fixtures.js";
import { shapes } from "../support/shapes.js";
import { downloaded, eventually, expectText, openFile, searchFor, selectedLine, showView } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { ask, exampleText } from "./support/examples.js";

const browser = useBrowser();

const codeLine = (page, text) => page.getByTestId("code-line").filter({ hasText: text });

test("the code and the listing select each other", async () => {
  const page = await browser.open();
  await openFile(page, "root.spvasm", exampleText("hoisting"));
  await showView(page, "Code");
  await searchFor(page, "OpStore");
  await expectText(page.locator("[data-testid=code-line][aria-current]"), /root.* = next;/);
  await codeLine(page, "abs(").getByText("abs", { exact: true }).click();
  await expectText(selectedLine(page), "FAbs");
});

test("long code opens at the selected line, and every row around it is filled in", async () => {
  const page = await browser.open();
  const stem = "long_name_".repeat(5);
  const text = shapes.blocks(200).replace("%void =", `OpName %state "${stem}"\n%void =`);
  await openFile(page, "loops.spvasm", text);
  await searchFor(page, "next150");
  await expectText(selectedLine(page), "%next150 =");
  const view = await showView(page, "Code");
  const { code } = await ask(text, (module) => module.toWgsl());
  const lines = code.split("\n");
  await view.locator("[data-testid=code-line][aria-current]").waitFor();
  await eventually(async () => {
    const rows = await view
      .locator("[data-index]")
      .evaluateAll((found) =>
        found.map((row) => [Number(row.dataset.index), row.querySelector(".tokens")?.textContent]),
      );
    expect(rows[0][0]).toBeGreaterThan(lines.length / 2);
    expect(rows).toEqual(rows.map(([index]) => [index, lines[index]]));
  });
});

test("hovering a hoisted var draws its assignments and uses, and says why", async () => {
  const page = await browser.open();
  await openFile(page, "root.spvasm", exampleText("hoisting"));
  const view = await showView(page, "Code");
  await expectText(codeLine(page, "var next"), "hoisted");
  await codeLine(page, "var next").hover();
  await expectText(codeLine(page, /^\d+\s*next = /), "assigned");
  await expectText(codeLine(page, /root.* = next;/), "used");
  await expectText(view.getByRole("status"), /%next is hoisted.*%loop.*%done/);
});

test("the code can be copied and saved, and its bindings are listed", async () => {
  const page = await browser.open({ permissions: ["clipboard-read", "clipboard-write"] });
  await openFile(page, "vignette.spvasm", exampleText("vignette"));
  const view = await showView(page, "Code");
  const { code } = await ask(exampleText("vignette"), (module) => module.toWgsl());
  await view.getByRole("button", { name: "Copy" }).click();
  await eventually(async () => expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(code));
  const saved = await downloaded(page, () => view.getByRole("button", { name: "Download" }).click());
  expect([saved.name, saved.content.toString()]).toEqual(["vignette.wgsl", code]);
  await view.getByRole("button", { name: "Bindings" }).click();
  await expectText(view.getByRole("table"), /texture.*%scene.*sampler.*%scene/);
});

test("what WGSL cannot express is listed, and its lines are flagged", async () => {
  const page = await browser.open();
  const text = exampleText("hoisting").replace("OpStore %root %next", "OpStore %root %next\nOpEmitVertex");
  await openFile(page, "geometry.spvasm", text);
  const view = await showView(page, "Code");
  await expectText(codeLine(page, "EmitVertex"), "unsupported");
  await view.getByRole("list", { name: "cannot express" }).getByRole("link").click();
  await expectText(selectedLine(page), "OpEmitVertex");
});

test("the options offer the features and constants that matter, and change the code", async () => {
  const page = await browser.open();
  await openFile(page, "blend.spvasm", fixtureText("cases/wgsl/dual-source-blend-outputs.spvasm"));
  const view = await showView(page, "Code");
  await expectText(view.getByRole("list", { name: "cannot express" }), "dual-source-blending");
  await view.getByRole("button", { name: "Options" }).click();
  await view.getByRole("checkbox", { name: "dual-source-blending" }).check();
  await view.getByText("Complete WGSL").waitFor();

  await openFile(page, "shared.spvasm", fixtureText("cases/wgsl/shared-array-sized-by-workgroup-size.spvasm"));
  await showView(page, "Code");
  await expectText(codeLine(page, "var<workgroup>"), "array<u32, 1>");
  if (!(await view.getByLabel("Constant 0").isVisible())) await view.getByRole("button", { name: "Options" }).click();
  await view.getByLabel("Constant 0").fill("16");
  await view.getByLabel("Constant 0").press("Enter");
  await expectText(codeLine(page, "var<workgroup>"), "array<u32, 16>");
});
