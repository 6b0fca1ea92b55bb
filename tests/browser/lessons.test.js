import { importFromPage } from "../graph/source.js";
import { expectText, replaceInEditor, violations } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { expectCount, node } from "./support/graphs.js";

const { lessons } = await importFromPage("learn/course.ts");
const browser = useBrowser();

async function open(title, options) {
  const page = await browser.open(options);
  await page.getByRole("button", { name: "Learn" }).click();
  const panel = page.getByRole("group", { name: "Lesson", exact: true });
  await panel.getByRole("button", { name: title }).click();
  await panel.getByRole("heading", { name: title }).waitFor();
  return { page, panel };
}

test("the course can be followed from end to end, and each button shows its view", async () => {
  const { page, panel } = await open(lessons[0].title);
  async function follow(passages) {
    for (const { label, view } of passages.flatMap(({ show }) => show ?? [])) {
      await panel.getByRole("button", { name: label }).click();
      const pane = page.getByRole("tabpanel", { name: view });
      await pane.waitFor();
      await expectCount(pane.locator(".empty"), 0);
    }
  }
  for (const lesson of lessons) {
    await expectText(page.getByTestId("file-name"), `lesson-${lesson.name}.spvasm`);
    await follow(lesson.passages);
    await panel.getByRole("button", { name: "Edit it for me" }).click();
    await panel.getByText("Show the answer").click();
    await follow(lesson.answer);
    if (lesson !== lessons.at(-1)) await panel.getByRole("button", { name: "Next lesson" }).click();
  }
  await expectText(page.getByRole("tabpanel", { name: "Transforms" }), /kept.*%take/i);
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
  await expectText(page.locator("[data-rule=minimal]"), /^Minimal rule let/);
});
