// Back, Forward and the keys lead where the user expects.
import { expectText, openFile, searchFor, selectedLine, showView } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { exampleText } from "./support/examples.js";
import { button, expectOnShow, shareLink } from "./support/workspace.js";

const browser = useBrowser();

async function pressFor(page, key, line) {
  await page.keyboard.press(key);
  await expectText(selectedLine(page), line);
}

async function find(page, name) {
  await searchFor(page, name);
  await expectText(selectedLine(page), `%${name} =`);
}

test("Back keeps the id whose uses are being walked, and the line that an arrow key left", async () => {
  const page = await browser.open();
  await openFile(page, "root.spvasm", exampleText("hoisting"));
  await find(page, "guess");
  await pressFor(page, "u", "%ratio =");
  await pressFor(page, "u", "%both =");
  await pressFor(page, "[", "%ratio =");
  await pressFor(page, "u", "%both =");

  await find(page, "guess");
  await find(page, "ratio");
  await pressFor(page, "ArrowDown", "%both =");
  await pressFor(page, "[", "%ratio =");
  await pressFor(page, "[", "%guess =");
});

test("the browser's Back and Forward go through places and modules", async () => {
  const page = await browser.open();
  await find(page, "positions");
  await openFile(page, "root.spvasm", exampleText("hoisting"));
  await find(page, "guess");
  await find(page, "ratio");
  await page.goBack();
  await expectText(selectedLine(page), "%guess =");
  await page.goBack();
  await selectedLine(page).waitFor({ state: "detached" });
  await page.goBack();
  await expectOnShow(page, "particles.spvasm");
  await expectText(selectedLine(page), "%positions =");
  await page.goForward();
  await expectOnShow(page, "root.spvasm");
});

test("a picked problem, and the second of two lines with one id, survive a link", async () => {
  const page = await browser.open();
  await openFile(
    page,
    "twice.spvasm",
    exampleText("hoisting").replace("%both =", "%ratio = OpFNegate %float %guess\n%both ="),
  );
  const view = await showView(page, "Problems");
  await view.getByRole("button", { name: "OpFNegate" }).first().click();
  await expectText(selectedLine(page), "%ratio = OpFNegate");
  const visitor = await browser.open({ path: await shareLink(page) });
  await expectText(selectedLine(visitor), "%ratio = OpFNegate");
  await expectText(visitor.locator(".problem[aria-current]"), "duplicate-id");
});

test("the keys work on arriving in Steps and in presentation mode", async () => {
  const page = await browser.open();
  const count = (await showView(page, "Steps")).getByTestId("step-count");
  await expectText(count, /^1 of/);
  await page.keyboard.press("ArrowRight");
  await expectText(count, /^2 of/);
  await button(page, "Presentation mode").click();
  await button(page, "Leave presentation mode").waitFor();
  await page.keyboard.press("PageDown");
  await expectText(count, /^3 of/);
  await page.keyboard.press("Escape");
  await button(page, "Presentation mode").waitFor();
});

test("a second module of the same name opens at its top", async () => {
  const page = await browser.open();
  await find(page, "cell_sum");
  await openFile(page, "particles.spvasm", `; Another\n${exampleText("particles")}`);
  await expectText(page.getByTestId("listing-line").first(), "OpCapability");
});
