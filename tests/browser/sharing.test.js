import { deflateSync } from "node:zlib";
import {
  expectText,
  listingLine,
  openFile,
  replaceInEditor,
  searchFor,
  selectedLine,
  showView,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { exampleBinary, exampleText, longSum } from "./support/examples.js";
import { shareLink } from "./support/workspace.js";

const browser = useBrowser();

test("a link holds the module, the pipeline, the view and the selection", async () => {
  const page = await browser.open();
  await openFile(page, "tickets.spv", await exampleBinary("privates"));
  await (await showView(page, "Transforms")).getByRole("button", { name: /^private-to-local/ }).click();
  await page.getByRole("heading", { name: "private-to-local" }).waitFor();
  await showView(page, "Overview");
  await searchFor(page, "scratch");
  await expectText(selectedLine(page), "%scratch =");

  const visitor = await browser.open({ path: await shareLink(page) });
  await expectText(visitor.getByTestId("file-name"), "tickets.spv");
  await expectText(selectedLine(visitor), /%scratch = OpVariable .* Function/);
  await visitor.getByRole("tabpanel", { name: "Overview" }).waitFor();
});

// Links are in people's notes and slides. Never make this one again: if it fails, the page is wrong.
const versionOneLink =
  "#v1=eJxVTk1LxDAQfU23LnhQF3-B4zXInlbJr_AuHsI6KwPttDTT6iL-by-CJnYPBkLe17zJByVueW8UqIui5Ek02TjtTXqlcO_pMOlCTglWG4-PvahR2HrS2DEFMtHjXRrmHHgRE32lcIhtYk9DTIkThadnT8l4KGOz8BsF6mceC_Q0Tm0u6kSliy15Mn63peTzvHa3a6ACsEaDv7OBK8oF6sIzvkRT_Izzh7N-hbPCN4t-ug1W_3LXcHAAblCXxox3aMpbLTuz_gWHFYBvVHj4dX4ANxY_bg";

test("a link of format 1 still opens", async () => {
  const page = await browser.open({ path: versionOneLink });
  await expectText(page.getByTestId("file-name"), "tiny.spv");
  await expectText(selectedLine(page), "%main = OpFunction");
  await page.getByRole("tabpanel", { name: "Overview" }).waitFor();
});

test("an edit made after following a link survives a reload", async () => {
  const page = await browser.open({ path: versionOneLink });
  const editor = await replaceInEditor(page, "LocalSize 1", "LocalSize 64");
  await page.reload();
  await expectText(editor, "LocalSize 64");
});

const packed = (content) => `#v1=${deflateSync(content).toString("base64url")}`;

test.each([
  ["cut short", versionOneLink.slice(0, -20), "cut short"],
  ["of a later format", versionOneLink.replace("v1", "v2"), "format 2"],
  ["that unpacks to too much", packed(`{"text":true}\n${" ".repeat(2 ** 25)}`), "damaged"],
])("a link %s says so, over an example", async (_, path, reason) => {
  const page = await browser.open({ path });
  await expectText(page.getByRole("alert"), reason);
  await expectText(page.getByTestId("file-name"), "particles");
});

test("fields of a link that make no sense are ignored", async () => {
  const fields = { text: true, name: {}, view: "gone", select: 7, instruction: 1e9, entryPoint: -1, step: 5 };
  const page = await browser.open({ path: packed(`${JSON.stringify(fields)}\n${exampleText("hoisting")}`) });
  await listingLine(page, "OpEntryPoint Fragment").waitFor();
});

test("a module too large for a link says so", async () => {
  const page = await browser.open();
  await showView(page, "Overview");
  await openFile(page, "long.spvasm", longSum(30_000));
  await page.getByRole("button", { name: "Share" }).click();
  await expectText(page.getByRole("dialog"), "too large for a link");
  expect(new URL(page.url()).hash).toBe("");
});
