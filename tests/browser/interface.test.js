import { shader } from "../reflect/support.js";
import { eventually, expectText, fixture, openFile, selectedLine, showView, violations } from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { expectOnShow } from "./support/workspace.js";

const browser = useBrowser();

test("a buffer is shown as a byte map, whose rows select their instructions and which can be copied", async () => {
  const page = await browser.open({ permissions: ["clipboard-read", "clipboard-write"] });
  await openFile(page, "material.spvasm", fixture("cases/reflection/uniform-members-used.spvasm"));
  const view = await showView(page, "Interface");
  await expectText(view.getByRole("table", { name: "Descriptors" }), "25%matUNIFORM_BUFFERread");
  const member = (name) => view.getByRole("table", { name: "Members of %mat" }).getByRole("row", { name });
  await expectText(member("glow"), /^1616glow.*read$/);
  await expectText(member("turn"), /column stride 16unused$/);
  await member("rough").getByRole("cell").first().click();
  await expectText(selectedLine(page), "3 Offset 80");

  await view.getByRole("button", { name: "Copy as" }).click();
  await page.getByRole("menuitem", { name: "Rust" }).click();
  await eventually(async () =>
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("pub turn: [[f32; 4]; 3]"),
  );
  expect(await violations(page)).toEqual([]);
});

test("open stages are linked, and a problem leads into the other module", async () => {
  const page = await browser.open();
  await openFile(
    page,
    "a.vert.spv",
    shader("vert", "layout(location = 0) out vec2 given; void main() { given = vec2(1); }"),
  );
  const fragment = "layout(location = 0) in vec3 v; layout(location = 0) out vec3 o; void main() { o = v; }";
  await openFile(page, "a.frag.spv", shader("frag", fragment));
  const view = await showView(page, "Interface");
  await view.getByRole("radio", { name: "Stages" }).check();
  const problems = view.getByRole("list", { name: "Problems between the stages" });
  await expectText(problems, "takes v at location 0 as vec3<f32>, but the Vertex stage gives given as vec2<f32>");
  expect(await violations(page)).toEqual([]);

  await problems.getByRole("link", { name: "Show in a.vert.spv" }).click();
  await expectOnShow(page, "a.vert.spv");
  await expectText(selectedLine(page), /%given\s*= OpVariable/);
  await expectText(problems, "type-mismatch");
  await view.getByRole("checkbox", { name: "a.frag.spv" }).uncheck();
  await problems.waitFor({ state: "detached" });
});

test("costs are called static, and a line selects its code", async () => {
  const page = await browser.open();
  const text = "layout(location = 0) in vec4 v; layout(location = 0) out vec4 o;\nvoid main() {\no = sin(v) * v;\n}";
  await openFile(page, "wave.spv", shader("frag", text, ["-g"]));
  const view = await showView(page, "Interface");
  await view.getByRole("radio", { name: "Cost" }).check();
  await expectText(view, "Counted statically");
  await view.getByRole("table", { name: "By source line" }).getByRole("row", { name: "sin(v) * v; 2 0 0" }).click();
  await expectText(selectedLine(page), "Sin");
  expect(await violations(page)).toEqual([]);
});
