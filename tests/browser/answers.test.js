// An answer is whole, or says that it is not.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fixturePath } from "../support/fixtures.js";
import { reference } from "../support/reference.js";
import { useScratchFolder } from "../support/scratch.js";
import {
  details,
  eventually,
  expectText,
  listingLine,
  openFile,
  searchFor,
  selectedLine,
  showView,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { exampleText } from "./support/examples.js";

const browser = useBrowser();
const scratch = useScratchFolder();

const repeated = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");

const library = `OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
${repeated(230, (index) => `OpMemberName %wide ${index} "field${index}"`)}
OpName %light "light"
${repeated(230, (index) => `OpMemberDecorate %wide ${index} Offset ${4 * index}`)}
%void = OpTypeVoid
%signature = OpTypeFunction %void
%float = OpTypeFloat 32
%light = OpConstant %float 1.5
%wide = OpTypeStruct ${"%float ".repeat(230)}
%pair = OpTypeVector %float 2
%lights = OpConstantComposite %pair %light %light
${repeated(400, (index) => `%job${index} = OpFunction %void None %signature\n%b${index} = OpLabel\nOpReturn\nOpFunctionEnd`)}`;

async function opened(name, content) {
  const page = await browser.open();
  await openFile(page, name, content);
  return page;
}

test("search prefers a definition to a command, counts its results and reaches the last", async () => {
  const page = await opened("library.spvasm", library);
  await searchFor(page, "light");
  await expectText(selectedLine(page), "%light = OpConstant");
  await page.keyboard.press("/");
  await page.getByRole("combobox", { name: "Search" }).fill("job");
  await expectText(page.getByRole("dialog").getByRole("status"), "400 results");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expectText(selectedLine(page), "%job399 = OpFunction");
});

test("the Function menu counts what it leaves out, and leads to it", async () => {
  const page = await opened("library.spvasm", library);
  const menu = (await showView(page, "Values")).getByRole("combobox", { name: "Function" });
  await menu.selectOption({ label: "100 after these: find among all 400…" });
  await page.getByRole("dialog").waitFor();
  await page.keyboard.type("job390\n");
  await expectText(menu.locator("option:checked"), "%job390");
});

test("a member is found in its struct, whose size and other members are all there", async () => {
  const page = await opened("library.spvasm", library);
  await searchFor(page, "field217");
  await expectText(selectedLine(page), "%wide = OpTypeStruct");
  await expectText(details(page), "230 members, 920 bytes");
  const table = details(page).getByRole("table", { name: "Struct layout" });
  await expectText(table.locator("[aria-current]"), /field217.*868/);
  for (const left of [130, 30])
    await table
      .locator("..")
      .getByRole("button", { name: `${left} left` })
      .click();
  await eventually(async () => expect(await table.locator("tbody tr").count()).toBe(230));
});

test("Code accounts for the selection, and for the rule that it follows", async () => {
  const page = await opened("root.spvasm", exampleText("hoisting"));
  await (await showView(page, "Values")).getByRole("radio", { name: "Tint" }).check();
  const view = await showView(page, "Code");
  await expectText(view, "This code follows the minimal rule");
  await searchFor(page, "next");
  await expectText(view.locator("[data-testid=code-line][aria-current]"), /^\d+\s*next = /);
  await searchFor(page, "OpMemoryModel");
  await expectText(view.getByTestId("code-account"), /OpMemoryModel.*No WGSL/);
  expect(await view.locator("[data-testid=code-line][aria-current]").count()).toBe(0);
});

test("in optimised code, Code marks a value's own text, and all panes say why it is not inline", async () => {
  const [plain, optimised] = [join(scratch(), "plain.spv"), join(scratch(), "optimised.spv")];
  reference("glslang", ["-V", "-o", plain, fixturePath("cases/control-flow/nested-loops-and-switch.frag")]);
  reference("spirv-opt", ["-O", plain, "-o", optimised]);
  const page = await opened("loops.spv", readFileSync(optimised));
  const code = await showView(page, "Code");
  for (const [id, text] of Object.entries({ 137: "v190++;", 128: "v195++;", 19: "v190++;", 179: "var v179" })) {
    await searchFor(page, `%${id}`);
    await expectText(code.locator("[data-testid=code-line][aria-current]"), text);
  }
  const reason = "WGSL can replace a part only in a variable";
  await expectText(code.getByTestId("code-account"), reason);
  await expectText(details(page), reason);
  await expectText(await showView(page, "Values"), reason);
});

test("the uses have their numbers, real ones first, and the outline's filter outlasts a reload", async () => {
  const page = await opened("library.spvasm", library);
  await searchFor(page, "light");
  await details(page).getByRole("radio", { name: "2 uses" }).check();
  await expectText(details(page), /Declarations · 1470%lights = .*Names.* · 1233OpName/);
  await page.getByLabel("Filter the outline").fill("job39");
  await page.reload();
  await eventually(async () => expect(await page.getByLabel("Filter the outline").inputValue()).toBe("job39"));
});

test("a search shows the listing if it was hidden", async () => {
  const page = await opened("library.spvasm", library);
  await page.getByRole("button", { name: "Hide the listing" }).click();
  await page.locator(".pane-listing").waitFor({ state: "detached" });
  await searchFor(page, "1.5");
  await expectText(selectedLine(page), "%light = OpConstant");
});

test.each(["-g", "-gVS"])("with glslang %s, the line after #line is quoted and shown", async (option) => {
  const output = join(scratch(), "lines.spv");
  reference("glslang", ["-V", option, "-o", output, fixturePath("cases/reflection/line-directive.frag")]);
  const page = await opened("lines.spv", readFileSync(output));
  await searchFor(page, "Sin");
  await expectText(details(page), "line-directive.frag:2 float a = sin(uv.x);");
  const link = details(page).getByRole("link", { name: "line-directive.frag:2" });
  const shown = page.locator("[data-testid=source-line][aria-current]");
  await link.click();
  await expectText(shown, "sin(uv.x)");
  await page.getByTestId("source-line").filter({ hasText: "engine prelude" }).click();
  await expectText(shown, "engine prelude");
  await link.click();
  await expectText(shown, "sin(uv.x)");
});

test("following a link at the end of a long line brings its target into sight", async () => {
  const page = await opened("library.spvasm", library);
  await searchFor(page, "wide");
  await expectText(selectedLine(page), "%wide =");
  const sideways = () => page.locator(".virtual-list", { has: selectedLine(page) }).evaluate((list) => list.scrollLeft);
  await selectedLine(page).getByRole("link").nth(60).click();
  await expectText(selectedLine(page), "%float =");
  await eventually(async () => expect(await sideways()).toBe(0));
  await page.getByRole("button", { name: "Back" }).click();
  await expectText(selectedLine(page), "%wide =");
});

test("Back leads to the line whose link was followed, though it was never selected", async () => {
  const page = await opened("library.spvasm", library);
  await searchFor(page, "job3");
  await listingLine(page, "%job4 =").getByRole("link", { name: "%signature" }).click();
  await expectText(selectedLine(page), "%signature =");
  await page.getByRole("button", { name: "Back" }).click();
  await expectText(selectedLine(page), "%job4 =");
});
