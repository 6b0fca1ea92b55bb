import { buttonsOf, lessons } from "../graph/course.js";
import { seeded } from "../support/random.js";
import { eventually, expectText, replaceInEditor, selectedLine, violations } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { replaceGlsl } from "./support/glsl.js";
import { expectCount, expectEdges, node } from "./support/graphs.js";
import { button, openAndEdit, switchTo } from "./support/workspace.js";

const browser = useBrowser();

async function open(title, options) {
  const page = await browser.open(options);
  await page.getByRole("button", { name: "Learn" }).click();
  const panel = page.getByRole("group", { name: "Lesson", exact: true });
  await panel.getByRole("button", { name: title }).click();
  await panel.getByRole("heading", { name: title }).waitFor();
  return { page, panel };
}

const says = (pattern) => (view) => expectText(view, pattern);
const nodeSays = (label, pattern) => (view) => expectText(node(view, label), pattern);
const verdicts = (minimal, tint) => async (view) => {
  await expectText(view.locator("[data-rule=minimal]"), minimal);
  await expectText(view.locator("[data-rule=tint]"), tint);
};
const steps = (title, sentence) => async (view) => {
  await view.getByRole("group", { name: title }).waitFor();
  await expectText(view.getByTestId("step-count"), /^1 of/);
  await expectText(view.getByTestId("step-sentence"), sentence);
};

const stepSays = (sentence) => (view) => expectText(view.getByTestId("step-sentence"), sentence);
const all =
  (...checks) =>
  async (view) => {
    for (const check of checks) await check(view);
  };
const selects = (pattern) => (view) => expectText(selectedLine(view.page()), pattern);
const hasEdges = (kind, count) => (view) => expectCount(view.locator(`[data-edge][data-kind="${kind}"]`), count);
const byteMap = (name, pattern) => (view) => expectText(view.locator(".byte-map", { hasText: name }), pattern);

/** What must be on screen after each button of each lesson, for the sentence above the button to be true. */
const claims = {
  anatomy: {
    "See the sections": says("Size by section"),
    "See the problem": says(/%dimmed.*duplicate-id/s),
  },
  "control-flow": {
    // The merge block is the false target too.
    "See the if": all(selects("OpSelectionMerge"), async (view) =>
      expectText(
        view.page().getByRole("group", { name: "Listing" }),
        /OpSelectionMerge (%\d+) None\d+OpBranchConditional %\d+ %\d+ \1/,
      ),
    ),
    "See the loop": all(selects("OpLoopMerge"), hasEdges("back", 1), says(/position 3.*Comes from.*back/s)),
    // The default is the merge block.
    "See the switch": all(
      selects(/OpSwitch %\d+ %\d+ 0 %\d+ 1 %\d+$/),
      hasEdges("switchBreak", 3),
      hasEdges("caseFallThrough", 0),
    ),
    "See the fallthrough": all(hasEdges("caseFallThrough", 1), says(/fall ?through/i)),
  },
  layout: {
    "See the offsets": selects("Offset 0"),
    "See the padding": byteMap("%light", /04radius.*412padding1612position/),
    "Compare the two": all(
      byteMap("%light", /64 bytes.*stride 16/),
      byteMap("%copy", /36 bytes.*288weights.*stride 4/),
    ),
    "See the new layout": byteMap("%light", /48 bytes.*012position.*124radius.*1632weights/),
  },
  validation: {
    "See the instruction": all(
      selects("OpControlBarrier"),
      says(/is Device, where Vulkan needs Workgroup or Subgroup.*OpControlBarrier.*OpConstant.*VUID-/s),
    ),
    "See its source line": (view) =>
      expectText(view.locator("[data-testid=source-line][aria-current]"), "gl_ScopeDevice"),
    "Check it as SPIR-V alone": all(says("No problems found"), (view) =>
      expectText(view.page().locator(".cm-content"), "gl_ScopeDevice"),
    ),
    "See it pass": all(says("No problems found"), (view) => expectText(view.locator("option:checked"), /Vulkan 1\.1$/)),
  },
  races: {
    "Start stepping": says("4 of 4 lanes run this step"),
    "Step into the if": says(/tile\[0\] = 10.*2 of 4 lanes run this step/s),
    "See the race": says(/1 finding.*data-race.*21102312/s),
    "See the clean run": says(/No findings.*21102312/s),
  },
  "declaration-order": {
    "Step through the sort": steps("Ordering globals", "%float"),
    "Watch the stack": (view) =>
      expectText(view.getByRole("list", { name: "Stack" }), /^%weights%row_ptr%row%four%uint$/),
    async "Run the pass"(view) {
      await expectCount(view.getByRole("list", { name: "Decisions" }).getByRole("listitem"), 5);
      await expectText(view.locator(".diff-row[data-kind=moved-in]"), "%weights =");
    },
  },
  interfaces: {
    "Step through the walk": steps("Collecting an interface", "%main"),
    "See what is missing": nodeSays("gain", "missing"),
  },
  "block-order": {
    "Compare the two orders": (view) => view.getByRole("radio", { name: "Order", checked: true }).waitFor(),
    "See the construct": (view) =>
      expectEdges(view, ':not([data-kind="merge"])[data-edge]', [
        "test > dark",
        "test > bright",
        "dark > join",
        "bright > join",
      ]),
    "Step through the search": steps("Ordering blocks", "%test"),
    "See the block": nodeSays("join", /3.*unreachable|unreachable.*3/s),
  },
  dominance: {
    "See the tree": (view) => expectEdges(view, "", ["test > dark", "test > bright", "dark > join"]),
    "See it leave the if": verdicts(/rule hoisted/, /rule hoisted/),
    "See the new tree": (view) => expectEdges(view, "", ["test > dark", "test > bright", "test > join"]),
  },
  phis: {
    "See its inputs": says(/%one.*%sum|%sum.*%one/s),
    "See the assignments": says(/var a: i32;.*var b: i32;.*b = 1;.*while.*b = sum;/s),
    "See how the WGSL does it": says(/= b;.*b = sum;.*a = next_a;/s),
  },
  ssa: {
    "See the loads and stores": (view) =>
      expectText(
        view.page().getByRole("group", { name: "Listing" }),
        /OpLoad %int %x.*OpLoad %int %gain.*OpIMul.*OpStore %x/,
      ),
    "Run the pass": all(selects("OpPhi %int %int_1"), (view) =>
      expectText(view.page().getByRole("group", { name: "Listing" }), "OpIMul %int %int_1 %int_3"),
    ),
    "Place the phi": stepSays(/is in the frontier of %\d+, so it gets a phi/),
    "Watch the renaming": stepSays(/^Now rename.*%x/),
    "See one phi call for another": all(stepSays("so it gets a phi"), (view) =>
      expectText(view.getByRole("list", { name: "Phis in" }), /^(%\d+){2}$/),
    ),
    "See all three": all(selects("%x = OpPhi"), says(/hoisted ?3/)),
  },
  hoisting: {
    "See an easy one": verdicts(/rule inline/, /rule inline/),
    "See the bar": verdicts(/rule hoisted/, /rule hoisted/),
    "Step through its placement": steps("Placing a value", "%halved is defined in %body"),
    "See both verdicts": verdicts(/rule let/, /rule (let|inline)/),
    "See the phi": verdicts(/rule hoisted/, /rule hoisted/),
  },
  "private-to-local": {
    "Run the pass": says(/%countchanged/),
    "See the pass refuse": says(/%countkept.*%take/s),
  },
};

/** A wrong answer is refused, and the right one accepted. */
async function expectChecked(panel, { choices, accepted, goals }) {
  for (const isGood of [false, true]) {
    if (goals.length > 0) await button(panel, isGood ? "Edit it for me" : "Start again").click();
    if (choices.length > 0)
      await panel
        .getByRole("radio")
        .nth(choices.findIndex(({ isRight }) => isRight === isGood))
        .check();
    if (accepted.length > 0) await panel.getByRole("textbox").fill(isGood ? ` ${accepted[0]} ` : `${accepted[0]}0`);
    await panel.getByRole("button", { name: /^Check( my module)?$/ }).click();
    await expectText(panel.getByTestId("verdict"), isGood ? /^Right/ : /^Not yet/);
  }
}

test("a module that only silences the complaint is not accepted", async () => {
  const { page, panel } = await open("Reading a validation error");
  await button(panel, "Check my module").click();
  await replaceGlsl(page, "controlBarrier", "// controlBarrier");
  await expectText(panel.getByTestId("verdict"), /^Not yet.The run has 1 finding.*no barrier between/);
  await replaceGlsl(page, "// controlBarrier", "barrier(); //");
  await expectText(panel.getByTestId("verdict"), /^Right/);
  await replaceGlsl(page, "i * 10", "i");
  await expectText(panel.getByTestId("verdict"), /result is .*1, 2, 3, 0.*should be .*10, 20, 30, 0/);

  await button(panel, "Next lesson").click();
  await button(panel, "Check my module").click();
  for (const arm of ["10 + i;", "20 + i;"]) await replaceGlsl(page, arm, `${arm} barrier();`);
  await expectText(page.getByRole("tabpanel"), "divergent-barrier");
  await expectText(panel.getByTestId("verdict"), /^Not yet.*reach this barrier together/);
});

test("each button shows what its sentence claims, in any order, and each answer is checked", async () => {
  const random = seeded(1);
  const { page, panel } = await open(lessons[0].title);
  for (const lesson of lessons) {
    await expectText(page.getByTestId("file-name"), lesson.fileName);
    const sights = buttonsOf(lesson);
    expect(Object.keys(claims[lesson.name])).toEqual(sights.map(({ label }) => label));
    await panel.getByText("Show the answer").click();
    for (const { label, sight } of random.shuffled(sights)) {
      if (random.chance(0.3)) await button(panel, "Edit it for me").click();
      await button(panel, label).click();
      await claims[lesson.name][label](page.getByRole("tabpanel", { name: sight.view }));
    }
    await expectChecked(panel, lesson.question);
    if (lesson !== lessons.at(-1)) await button(panel, "Next lesson").click();
  }
});

test("a lesson keeps the reader's edits, and leaves their own file alone", async () => {
  const page = await browser.open();
  const editor = await openAndEdit(page, "mine.spvasm", "My method");
  await button(page, "Learn").click();
  const panel = page.getByRole("group", { name: "Lesson", exact: true });
  await panel.getByRole("button", { name: lessons[0].title }).click();
  await expectText(editor, "%dimmed");
  await replaceInEditor(page, "OpCapability Shader", "OpCapability Shader ; my note");
  await button(panel, "Next lesson").click();
  await button(panel, "Previous lesson").click();
  await expectText(editor, "my note");
  await button(panel, "Edit it for me").click();
  await expectText(editor, "%dimmed %dimmed");
  await page.keyboard.press("Control+z");
  await expectText(editor, "my note");
  await switchTo(page, "mine.spvasm");
  await expectText(editor, "My method");
});

test.each(["light", "dark"])("a lesson's module is edited in place, and starts again (%s)", async (colorScheme) => {
  const { page, panel } = await open("Entry-point interfaces", { colorScheme });
  const gain = node(page.getByRole("tabpanel", { name: "Dependencies" }), "gain");
  await expectText(gain, "read");
  await replaceInEditor(page, "Version: 1.3", "Version: 1.4");
  await expectText(gain, "missing");
  await panel.getByText("Show the answer").click();
  expect(await violations(page)).toEqual([]);

  await page.reload();
  await expectText(gain, "missing");
  await panel.getByRole("button", { name: "Start again" }).click();
  await expectText(gain, "read");
});

test("on a phone, a lesson leads to its view and back", async () => {
  const { page, panel } = await open("Hoisting", { viewport: { width: 390, height: 780 } });
  await panel.getByRole("button", { name: "Edit it for me" }).click();
  await page.getByRole("tab", { name: "Lesson" }).click();
  await panel.getByRole("button", { name: "See the bar" }).click();
  await expectText(page.locator("[data-rule=minimal]"), /^Minimal rule hoisted/);
  await page.getByRole("tab", { name: "Lesson" }).click();
  await eventually(async () =>
    expect(await panel.locator(".lesson").evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0),
  );
});
