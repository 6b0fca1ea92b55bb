import {
  details,
  dropFile,
  expectText,
  openExample,
  openFile,
  searchFor,
  selectedLine,
  showView,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { exampleBinary } from "./support/examples.js";

const browser = useBrowser();

test("which entry points write this buffer, and through which calls?", async () => {
  const page = await browser.open();
  await searchFor(page, "positions");
  const fact = (name) => details(page).locator(`dt:text-is("${name}") + dd`);
  await expectText(fact("Written by"), /^simulate GLCompute%simulate → %advanceOpStore at \d+$/);
  await expectText(fact("Read by"), /simulate.*draw Fragment%draw → %position_ofOpLoad at \d+$/);
  await fact("Written by").getByRole("link", { name: "%advance" }).click();
  await expectText(selectedLine(page), "%advance = OpFunction");
});

test("what does this nested loop do, and where does this phi's value come from?", async () => {
  const page = await browser.open();
  await searchFor(page, "cell_sum");
  await expectText(details(page), "%sum when arriving from %cell_body%new_sum when arriving from %slot_continue");
  await expectText(await showView(page, "Blocks"), /cell_loop.*slot_loop/);
  const code = await showView(page, "Code");
  await expectText(code, /(loop|while).*(loop|while).*distance\(/);
  await details(page).getByRole("link", { name: "%new_sum" }).first().click();
  await expectText(selectedLine(page), "%new_sum = OpPhi %float %added %near %cell_sum %slot_body");
});

test("why is this value hoisted, and would Tint hoist it?", async () => {
  const page = await browser.open();
  await openExample(page, "A hoisted value");
  await expectText(details(page), /Placement\s*hoisted.*%loop.*%done.*In Tint\s*hoisted/);
  await expectText(page.getByRole("tabpanel", { name: "Values" }), /next/);
});

test("why is my compiler's output invalid, and what does the repair change?", async () => {
  const page = await browser.open();
  await dropFile(page, "out.spv", await exampleBinary("broken"));
  await page.getByRole("button", { name: "Show problems" }).click();
  const view = page.getByRole("tabpanel", { name: "Problems" });
  await expectText(view.getByRole("heading"), "4 errors");
  const missing = view.getByRole("listitem").filter({ hasText: "%exposure" });
  await expectText(missing, "%main → %expose → %exposure");
  await missing.getByRole("button", { name: "OpEntryPoint" }).click();
  await selectedLine(page).getByRole("img", { name: "error" }).waitFor();

  await missing.getByRole("button", { name: "Fix" }).click();
  await expectText(view.getByRole("heading"), "3 errors");
  await view.getByRole("button", { name: "See what changed" }).click();
  await expectText(page.locator(".diff-row[data-kind=changed] .differs"), /^%exposure$/);

  await showView(page, "Problems");
  await view.getByRole("button", { name: "Run every repair" }).click();
  await expectText(view.getByRole("heading"), /^1 error$/);
  await expectText(view.getByRole("listitem"), "%brighter");
  await view.getByRole("button", { name: "Show on the graph" }).click();
  await expectText(page.getByRole("tabpanel", { name: "Blocks" }), "brighten");
});

test("which source line made this instruction?", async () => {
  const page = await browser.open();
  await openFile(page, "vignette.spv", await exampleBinary("vignette"));
  await searchFor(page, "OpImageSampleImplicitLod");
  await details(page).getByRole("link", { name: "vignette.frag:12" }).click();
  await expectText(page.locator("[data-testid=source-line][aria-current]"), "vec4 texel = texture(scene, uv);");
  await page.getByTestId("source-line").filter({ hasText: "discard" }).click();
  await expectText(page.getByRole("group", { name: "Instructions from this line" }), "OpKill");
  await expectText(details(page), "vignette.frag:14");
});
