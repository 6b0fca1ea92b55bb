// A teacher's lesson: opened, kept, shared, embedded and served.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { command } from "../cli/run.js";
import { exampleLesson } from "../graph/course.js";
import { useScratchFolder } from "../support/scratch.js";
import { useServers } from "../support/servers.js";
import { downloaded, dropFile, expectText, openFile, selectedLine, violations } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { exampleText } from "./support/examples.js";
import { glslEditor } from "./support/glsl.js";
import { button, expectOnShow, shareLink } from "./support/workspace.js";

const browser = useBrowser();
const scratch = useScratchFolder();
const startServer = useServers();

const panelOf = (within) => within.getByRole("group", { name: "Lesson", exact: true });

test("a lesson's file opens, checks the answer, and is kept, shared and downloaded", async () => {
  const page = await browser.open();
  const panel = panelOf(page);
  await dropFile(page, "notes.txt", Buffer.from(`\ufeff${exampleLesson.replaceAll("\n", "\r\n")}`, "utf16le"));
  await button(panel, "See the blocks").click();
  await expectText(page.getByRole("tabpanel"), "4 blocks");
  await panel.getByRole("radio", { name: "OpPhi" }).check();
  await button(panel, "Check my module").click();
  await expectText(panel.getByTestId("verdict"), /^Not yet.*it needs branches.*has 1 OpBranchConditional/);
  await panel.getByRole("radio", { name: "OpSelect" }).check();
  await button(panel, "Edit it for me").click();
  await button(panel, "Check my module").click();
  await expectText(panel.getByTestId("verdict"), /^Right/);
  expect(await violations(page)).toEqual([]);

  const pupil = await browser.open({ path: await shareLink(page) });
  await page.reload();
  for (const shown of [page, pupil]) await expectText(panelOf(shown).getByTestId("verdict"), /^Right/);
  await button(pupil, "Start again").click();
  await expectText(glslEditor(pupil), "else");
  await button(pupil, "All lessons").click();
  await pupil.getByRole("button", { name: "A choice without a branch" }).click();
  const saved = await downloaded(pupil, () => button(pupil, "Download this lesson").click());
  expect([saved.name, String(saved.content)]).toEqual(["clamp.lesson.md", exampleLesson]);
});

test("its text stays text, and a mistake in it is named", async () => {
  const page = await browser.open();
  const markup = ["<b>bold</b>", "<img src=a.png>", "![picture](b.png)", "[link](c.html)", "<script>d()</script>"];
  await dropFile(page, "a.lesson.md", exampleLesson.replace("This `if`", `${markup.join("\n\n")}\n\nThis`));
  for (const text of markup) await expectText(panelOf(page), text);
  expect(await panelOf(page).locator("b, img, script, a:not(.id)").count()).toBe(0);

  await dropFile(page, "a.lesson.md", exampleLesson.replace("view: blocks", "view: blokcs"));
  await expectText(page.getByRole("alert"), /Line 22: There is no view called blokcs/);
  await openFile(page, "report.md", `# A bug\n\n\`\`\`\n${exampleText("hoisting")}\`\`\`\n`);
});

test("the command serves a lesson, and follows it as it is written", async () => {
  const path = join(scratch(), "mine.lesson.md");
  writeFileSync(path, exampleLesson);
  const url = await startServer(process.execPath, [command, path, "--port", "0"]);
  const page = await browser.open({ origins: [url] });
  await page.goto(url);
  await expectText(panelOf(page), "four blocks");
  writeFileSync(path, exampleLesson.replace("four blocks", "several blocks"));
  await expectText(panelOf(page), "several blocks");
  await expectOnShow(page, "clamp.frag");
});

function openNotes(body) {
  browser.server.files.set(
    "notes.html",
    `<!doctype html><html lang="en"><meta charset="utf-8"><title>Notes</title><link rel="icon" href="data:,">
    <script type="module" src="element.js"></script><main><h1>Notes</h1>${body}</main>`,
  );
  return browser.open({ path: "notes.html", ready: ".inspector" });
}

test("the manual's elements show GLSL and lessons", async () => {
  const manual = readFileSync(new URL("../../docs/teaching.md", import.meta.url), "utf8");
  browser.server.files.set("select.lesson.md", exampleLesson);
  const indented = `<script type="text/plain">\n${exampleLesson.replace(/^/gm, "      ")}</script>`;
  const page = await openNotes(`${/```html\n(.*?)```/s.exec(manual)[1]}<spirv-inspector>${indented}</spirv-inspector>`);
  const [glsl, builtIn, fetched, inline] = await page.locator("spirv-inspector").all();
  await expectText(selectedLine(glsl), "OpLoad %float %light");
  await expectText(glslEditor(glsl), "light < 0.5");
  await expectText(panelOf(builtIn), "Divergence and a data race");
  await expectText(builtIn.getByRole("tabpanel"), "data-race");
  for (const element of [fetched, inline]) await expectText(element.getByRole("tabpanel"), "4 blocks");
});

test("an element shows GLSL from a URL in each of the newer views, and follows its stage", async () => {
  const source = "#version 450\nlayout(binding = 3) buffer B { int n; } b;\nvoid main() { b.n = 1234; }";
  browser.server.files.set("count.glsl", source);
  const page = await openNotes('<spirv-inspector src="count.glsl" stage="compute" view="run"></spirv-inspector>');
  const element = page.locator("spirv-inspector");
  const shown = element.locator(".inspector");
  const set = (attributes) =>
    element.evaluate((node, all) => {
      for (const [name, value] of Object.entries(all)) node.setAttribute(name, value);
    }, attributes);
  await expectText(shown, /GLCompute.*1234/s);
  await set({ view: "interface" });
  await expectText(shown, "set 0, binding 3");
  await set({ view: "compare", passes: "strip-debug" });
  await expectText(shown, "OpName");
  await set({ view: "listing", passes: "", stage: "vertex" });
  await expectText(shown, "OpEntryPoint Vertex");
  await set({ stage: "pixel" });
  await expectText(shown.getByRole("alert"), "must be vertex, fragment or compute");
});
