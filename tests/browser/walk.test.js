// After a seeded walk of random actions, a link and a reload show the same screen, Back retraces each jump, and typed
// text is still there. The screen is read from the DOM, so a choice that a view forgets to declare is noticed.
import { seeded } from "../support/random.js";
import { details, eventually, expectText, openFile, replaceInEditor, searchFor, showView } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { exampleText } from "./support/examples.js";
import { button, downloadedAssembly, shareLink, switchTo } from "./support/workspace.js";

const browser = useBrowser();

const seeds = Array.from({ length: Number(process.env.SPIRV_WALK_SEEDS ?? 2) }, (_, index) => index + 1);
const views = [
  "Dependencies",
  "Blocks",
  "Values",
  "Code",
  "Steps",
  "Transforms",
  "Problems",
  "Overview",
  "Interface",
  "Run",
  "Compare",
];
const modules = {
  "particles.spvasm": ["positions", "cell_sum", "new_sum", "advance", "density"],
  "root.spvasm": ["guess", "ratio", "both", "next", "body"],
};

const controls = ":is(input[type=radio], input[type=checkbox], input.filter, select)";

/** What a user would tell two screens apart by. With `within`, only the controls inside that are read. */
const screenOf = (page, within = ".inspector") =>
  page.evaluate(
    ([within, controls]) => {
      const texts = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);
      const stateOf = (control) =>
        /radio|checkbox/.test(control.type) ? control.checked : (control.selectedOptions?.[0]?.text ?? control.value);
      return {
        isBusy: document.querySelector("[aria-busy=true], [data-working]") !== null,
        module: texts("[data-testid=file-name]"),
        tab: texts(".tab-bar [role=tab][aria-selected=true]"),
        panes: [...document.querySelectorAll(".pane")].map(({ ariaLabel }) => ariaLabel),
        selected: texts("[data-testid=details] h2"),
        step: texts("[data-testid=step-count]"),
        isEditing: document.querySelector(".cm-content") !== null,
        controls: [...document.querySelectorAll(`${within} ${controls}`)].map(
          (control) => `${control.ariaLabel ?? control.closest("label")?.textContent}: ${stateOf(control)}`,
        ),
      };
    },
    [within, controls],
  );

/** The screen, once it has stood still for a few frames with nothing loading. */
const settled = (page, within) =>
  eventually(async () => {
    const screen = await screenOf(page, within);
    await page.waitForTimeout(100);
    expect(await screenOf(page, within)).toEqual({ ...screen, isBusy: false });
    expect(screen.isBusy).toBe(false);
    return screen;
  });

function createWalker(page, random) {
  const typed = Object.fromEntries(Object.keys(modules).map((name) => [name, []]));
  const onShow = () => page.getByTestId("file-name").textContent();

  async function showAnotherView() {
    const { tab } = await settled(page);
    await (await showView(page, random.pick(views.filter((title) => !tab[0].startsWith(title))))).waitFor();
  }

  async function selectAnother() {
    const { selected, panes } = await settled(page);
    if (!panes.includes("Listing")) return showAnotherView();
    const label = random.pick(modules[await onShow()].filter((name) => !selected[0]?.startsWith(`%${name} `)));
    await searchFor(page, `%${label}`);
    await expectText(details(page).getByRole("heading").first(), `%${label} =`);
  }

  async function changeControl(candidates) {
    await settled(page);
    const control = random.pick(await candidates.all());
    const type = await control?.evaluate((element) => element.type);
    if (type === "select-one")
      await control.selectOption({ index: random.below(await control.locator("option").count()) });
    else if (type === "text" || type === "search") await control.fill(random.pick(["a", "o", "s"]));
    else await control?.click();
  }

  const view = page.locator(".pane-view");
  const changeView = () => changeControl(view.locator(`${controls}:enabled, button[aria-label="Next step"]`));

  async function type() {
    if (!(await settled(page)).panes.includes("Listing")) return;
    const words = `; note ${random.word()}`;
    await replaceInEditor(page, "OpCapability Shader", `OpCapability Shader ${words}`);
    typed[await onShow()].push(words);
    if (random.chance(0.7)) await button(page, "Edit").click();
  }

  async function addPass() {
    await showView(page, "Transforms");
    await button(page, "Add a pass").click();
    const pass = random.pick(["order-globals", "order-blocks", "fix-interfaces"]);
    await page.getByRole("menuitem", { name: new RegExp(`^${pass}`) }).click();
    await page.getByRole("heading", { name: pass, exact: true }).waitFor();
  }

  return {
    typed,
    type,
    jumps: [showAnotherView, selectAnother],
    /** Changes that are part of a place, and are no jump. Back leaves alone the rule, and the options of Run and Compare. */
    adjust: () =>
      changeControl(
        view
          .locator('input[type=checkbox]:enabled, [aria-label="Picture"] input, button[aria-label="Next step"]')
          .and(page.locator(':not(:is([aria-label="Run"], [aria-label="Compare"]) *)')),
      ),
    actions: [
      ...[showAnotherView, showAnotherView, selectAnother, changeView, changeView, changeView, type, addPass],
      () => changeControl(page.locator(`:is(.tab-bar, .pane-listing .toolbar) ${controls}`)),
      () => switchTo(page, random.pick(Object.keys(modules))),
    ],
  };
}

test.each(seeds)("walk %i", async (seed) => {
  const random = seeded(seed);
  const page = await browser.open();
  await openFile(page, "root.spvasm", exampleText("hoisting"));
  const walker = createWalker(page, random);
  await walker.type();
  for (const action of random.shuffled(walker.actions)) await action();

  const left = [];
  for (let jump = 0; jump < 4; jump++) {
    await walker.adjust();
    left.push(await settled(page, ".pane-view"));
    await random.pick(walker.jumps)();
  }
  await settled(page);

  const visitor = await browser.open({ path: await shareLink(page) });
  const expectSame = () => eventually(async () => expect(await settled(visitor)).toEqual(await settled(page)));
  await expectSame();
  const ways = [() => button(page, "Back").click(), () => page.goBack()];
  if (seed % 2 === 0) {
    await page.reload();
    await expectSame();
  }
  const goBack = random.pick(ways);
  for (const screen of left.toReversed()) {
    await goBack();
    await eventually(async () => expect(await screenOf(page, ".pane-view")).toEqual(screen));
  }

  const last = await settled(page);
  await page.reload();
  await eventually(async () => expect(await screenOf(page)).toEqual(last));
  for (const [name, notes] of Object.entries(walker.typed).filter(([, notes]) => notes.length > 0)) {
    await switchTo(page, name);
    const steps = page.getByRole("combobox", { name: "Module on show" });
    if (await steps.count()) await steps.selectOption({ label: "Original" });
    await settled(page);
    const text = await downloadedAssembly(page);
    for (const note of notes) expect(text).toContain(note);
  }
});
