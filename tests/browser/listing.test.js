import {
  clickThenPress,
  details,
  eventually,
  expectText,
  listingLine,
  searchFor,
  selectedLine,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { ask, exampleText } from "./support/examples.js";

const browser = useBrowser();

test("an id leads to its definition, and back and forward retrace the way", async () => {
  const page = await browser.open();
  await searchFor(page, "slowed");
  await selectedLine(page).getByRole("link", { name: "%damping" }).click();
  await expectText(selectedLine(page), "%damping = OpFDiv");
  await selectedLine(page).getByRole("link", { name: "%float_1" }).click();
  await expectText(selectedLine(page), "%float_1 = OpConstant");
  await page.getByRole("button", { name: "Back" }).click();
  await expectText(selectedLine(page), "%damping =");
  await page.keyboard.press("Alt+ArrowLeft");
  await expectText(selectedLine(page), "%slowed =");
  await page.getByRole("button", { name: "Forward" }).click();
  await expectText(selectedLine(page), "%damping =");
});

test("hovering an id gives its type and how often it is used", async () => {
  const page = await browser.open();
  await searchFor(page, "drag");
  await selectedLine(page).getByRole("link", { name: "%crowding" }).hover();
  await expectText(page.getByRole("tooltip"), /%crowding = OpFunctionCall.*Type.*(float|f32).*Uses\s*[12]/);
});

test("the listing is indented by nesting, and has three modes", async () => {
  const page = await browser.open();
  await searchFor(page, "weight");
  const left = async (text) => (await listingLine(page, text).locator(".tokens").boundingBox()).x;
  expect(await left("%weight = ")).toBeGreaterThan(await left("%gap = "));
  await page.getByRole("radio", { name: "Raw ids" }).check();
  await expectText(selectedLine(page), /%\d+ = OpFSub %\d+ %\d+ %\d+$/);
  await page.getByRole("radio", { name: "Inline" }).check();
  await expectText(selectedLine(page), /%weight = OpFSub [^%]+ %gap$/);
});

test("details give decorations, a struct's layout, operands by name and uses by function", async () => {
  const page = await browser.open();
  await page.getByRole("group", { name: "Outline" }).getByRole("button", { name: "%settings" }).click();
  await expectText(details(page), /DescriptorSet 0.*Binding 0/);
  await expectText(details(page), /Storage ?Class\s*Uniform/i);
  const member = details(page).getByRole("row", { name: "cell_size" }).getByRole("cell");
  expect((await member.allTextContents()).slice(2)).toEqual(["8", "4"]);
  await details(page).getByRole("radio", { name: "uses" }).check();
  const uses = details(page).getByRole("group", { name: "Uses" });
  await expectText(uses, /%density · 2.*%cells_ptr.*%size_ptr.*%advance · 1.*%time_ptr/);
  await uses.getByRole("button", { name: "%time_ptr" }).click();
  await expectText(selectedLine(page), "%time_ptr = OpAccessChain");
});

test("a key straight after a click moves from the clicked line", async () => {
  const page = await browser.open();
  await searchFor(page, "slowed");
  await expectText(selectedLine(page), "%slowed =");
  await clickThenPress(listingLine(page, "%crowding ="), "ArrowDown");
  await expectText(selectedLine(page), "%drag =");
});

test("the keyboard alone searches, moves, follows an operand and walks its uses", async () => {
  const page = await browser.open();
  await page.keyboard.press("/");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.type("crowding\n");
  await expectText(selectedLine(page), "%crowding =");
  for (const [keys, line] of [
    [["ArrowDown"], "%drag ="],
    [["ArrowLeft", "ArrowLeft", "Enter"], "%float_1 = OpConstant"],
    [["u"], "%drag ="],
    [["u"], "%damping ="],
    [["j"], "%density = OpFunction"],
    [["End"], "OpFunctionEnd"],
  ]) {
    for (const key of keys) await page.keyboard.press(key);
    await expectText(selectedLine(page), line);
  }
  await page.keyboard.press("?");
  await expectText(page.getByRole("dialog", { name: "Keyboard shortcuts" }), /Next use.*Go to its definition/);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
});

test("the palette finds ids by number and opcodes, and runs commands", async () => {
  const page = await browser.open();
  await searchFor(page, `%${await ask(exampleText("particles"), (module) => module.idOf("gap"))}`);
  await expectText(selectedLine(page), "%gap =");
  await searchFor(page, "OpMatrixTimesVector");
  await expectText(selectedLine(page), "%seen =");
  await searchFor(page, "> overview");
  await expectText(page.getByRole("tabpanel", { name: "Overview" }), /1\.4.*Shader.*Size by function.*%density/);
});

test("a pane's handle moves by pointer and by key", async () => {
  const page = await browser.open();
  const width = async () => (await page.getByRole("group", { name: "Outline" }).boundingBox()).width;
  const before = await width();
  const handle = page.getByRole("separator", { name: "Resize the outline" });
  const { x, y } = await handle.boundingBox();
  await page.mouse.move(x, y + 200);
  await page.mouse.down();
  await page.mouse.move(x + 100, y + 200, { steps: 4 });
  await page.mouse.up();
  await eventually(async () => expect(Math.abs((await width()) - before - 100)).toBeLessThan(4));
  await handle.press("ArrowLeft");
  await eventually(async () => expect(await width()).toBeLessThan(before + 90));
});
