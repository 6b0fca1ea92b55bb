import { expectText, fixture, openFile, selectedLine, showView, violations } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { shareLink, switchTo } from "./support/workspace.js";

const browser = useBrowser();

async function problemsOf(name) {
  const page = await browser.open();
  await openFile(page, `${name}.spvasm`, fixture(`cases/invalid/${name}.spvasm`));
  return { page, view: await showView(page, "Problems") };
}

/** Requests for diagnostics wait from here on, until the function that this gives is called. */
async function holdBackChecks(page) {
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    const released = new Promise((resolve) => Object.assign(window, { release: resolve }));
    Worker.prototype.postMessage = function (...args) {
      if (JSON.stringify(args[0]).includes('"diagnostics"')) released.then(() => postMessage.apply(this, args));
      else postMessage.apply(this, args);
    };
  });
  return () => page.evaluate(() => window.release());
}

test("the chosen rules say what they are, and last through a reload and a link", async () => {
  const { page, view } = await problemsOf("array-stride-on-private-variable");
  await expectText(view, /No problems found.*Vulkan's rules.* are off/s);
  await view.getByRole("combobox", { name: "Rules" }).selectOption({ label: "SPIR-V and Vulkan 1.2" });
  await expectText(view.getByRole("listitem"), "VUID-StandaloneSpirv-None-10684");
  await view.getByRole("button", { name: "Options" }).click();
  await view.getByRole("checkbox", { name: "--scalar-block-layout", exact: true }).check();
  expect(await violations(page)).toEqual([]);

  const visitor = await browser.open({ path: await shareLink(page) });
  await page.reload();
  for (const one of [visitor, page]) {
    await expectText(one.getByRole("tabpanel", { name: "Problems" }), /Options \(1 on\).*VUID-StandaloneSpirv/s);
  }
});

test("a problem marks its operand, leads to the instructions involved, and is repaired", async () => {
  const { page, view } = await problemsOf("access-chain-result-type-with-line");
  await expectText(view.getByRole("listitem"), /table\.rs:41:9.*SPIR-V 3\.3/s);
  await expectText(view.locator(".at-fault"), /^%pWrapped$/);
  await view.getByRole("button", { name: "%Table = OpTypeStruct" }).click();
  await expectText(selectedLine(page), "%Table = OpTypeStruct");
  await view.getByRole("button", { name: "Fix" }).click();
  await expectText(view, /After fix-access-chains.*No problems found/s);
});

test("the listing comes first, and nothing is called free of problems until it has been checked", async () => {
  const { page, view } = await problemsOf("array-stride-on-private-variable");
  await expectText(view, "No problems found");
  const release = await holdBackChecks(page);
  await openFile(page, "sum.spvasm", fixture("cases/invalid/integer-add-of-float.spvasm"));
  await page.getByTestId("listing-line").filter({ hasText: "OpIAdd" }).waitFor();
  await expectText(await showView(page, "Problems"), "Checking");
  await release();
  await expectText(view.getByRole("heading"), "1 error");
});

test("the problems of one step are not put on the lines of the next while that is checked", async () => {
  const { page, view } = await problemsOf("access-chain-result-type-with-line");
  const markedLines = page.locator(".line[data-severity]");
  await expectText(markedLines, "OpInBoundsAccessChain");
  const release = await holdBackChecks(page);
  await view.getByRole("button", { name: "Fix" }).click();
  await expectText(view, "After fix-access-chains");
  await markedLines.waitFor({ state: "detached" });
  await view.locator("[inert] .problem").waitFor();
  await release();
  await expectText(view, "No problems found");
});

test("the message that a module has errors goes when they are on show, or the module is not", async () => {
  const page = await browser.open();
  const message = page.getByRole("alert").filter({ hasText: "has 1 error" });
  const text = fixture("cases/invalid/integer-add-of-float.spvasm");
  await openFile(page, "first.spvasm", text);
  await message.waitFor();
  await switchTo(page, "particles.spvasm");
  await message.waitFor({ state: "detached" });
  await openFile(page, "second.spvasm", text);
  await message.waitFor();
  await showView(page, "Problems");
  await message.waitFor({ state: "detached" });
});
