import { PNG } from "pngjs";
import { glsl } from "../run/support.js";
import {
  downloaded,
  eventually,
  expectText,
  openExample,
  openFile,
  selectedLine,
  showView,
  violations,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { ask } from "./support/examples.js";
import { expectCount } from "./support/graphs.js";
import { button, shareLink } from "./support/workspace.js";

const browser = useBrowser();

async function openToRun(code) {
  const page = await browser.open();
  await openFile(page, "shader.spv", code);
  return [page, await showView(page, "Run")];
}

async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

async function dropOn(target, name, content) {
  const dataTransfer = await target.page().evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...new Uint8Array(content.buffer, content.byteOffset, content.byteLength)]],
  );
  await target.dispatchEvent("dragover", { dataTransfer });
  await target.dispatchEvent("drop", { dataTransfer });
}

const expectChanged = (view, values) =>
  eventually(async () =>
    expect(await view.getByTestId("run-output").locator("mark").allTextContents()).toEqual(values),
  );

const summing = glsl(
  `layout(local_size_x = 4) in;
  layout(binding = 0) buffer Data { uint data[]; };
  layout(binding = 1) uniform Settings { uint factor; };
  uint scaled(uint x) {
    return x * factor;
  }
  void main() {
    uint i = gl_LocalInvocationIndex, sum = 0;
    for (uint n = 0; n < i; n++)
      sum += scaled(n + 1);
    data[i] += sum;
  }`,
  "comp",
  ["-g"],
);

test("inputs change the tables, and go with a link, a reload and a download", async () => {
  const [page, view] = await openToRun(summing);
  await expectChanged(view, ["2", "5", "9"]);
  await enter(view.getByRole("textbox", { name: "Settings.factor" }), "10");
  await expectChanged(view, ["11", "32", "63"]);
  await enter(view.getByRole("textbox", { name: "Settings.factor" }), "-1");
  await expectText(view.getByRole("alert"), "Settings.factor is of type u32, which cannot be -1");
  await enter(view.getByRole("textbox", { name: "Settings.factor" }), "2");
  await dropOn(view.getByTestId("run-input").filter({ hasText: "Data" }), "data.bin", Uint32Array.of(7, 7, 7, 7));
  const expected = ["9", "13", "19"];
  await expectChanged(view, expected);
  expect(await violations(page)).toEqual([]);

  const { content } = await downloaded(page, () => view.getByRole("button", { name: "Download the inputs" }).click());
  const { bytes } = await ask(summing, (module) => module.run(JSON.parse(content)).outputs[0]);
  expect([...new Uint32Array(bytes.buffer)]).toEqual([7, 9, 13, 19]);
  await expectChanged(await browser.open({ path: await shareLink(page) }), expected);
  await page.reload();
  await expectChanged(page, expected);
});

test("stepping by line goes into, over and out of calls, and to breakpoints, both ways", async () => {
  const [page, view] = await openToRun(summing);
  await button(view, "Step through it").click();
  await enter(page.getByRole("spinbutton", { name: "Invocation x" }), "3");
  await view.getByRole("button", { name: "Lane 3" }).and(page.locator("[aria-current]")).waitFor();
  await page.getByRole("radio", { name: "Line", exact: true }).check();
  const source = await showView(page, "Source");
  const running = source.locator("[data-testid=source-line][data-running]");
  const line = (text) => source.getByTestId("source-line").filter({ hasText: text });
  const move = async (name, expected) => {
    await button(page, name).click();
    await expectText(running, expected);
  };

  await line("return x").locator(".gutter").click();
  await move("Continue to a breakpoint", /return x \* factor;1$/);
  await move("Continue to a breakpoint", /return x \* factor;2$/);
  await move("Step out of this call", /sum \+= .*sum = 3/);
  await move("Step", /for .*n = 2/);
  await move("Step over calls", /sum \+= /);
  await move("Step over calls", /sum \+= .*sum = 6/);
  await move("Step back", /return x \* factor;3$/);
  await move("Go back to a breakpoint", /return x \* factor;2$/);
  await expectText(line("sum +="), /sum = 1/);
  await line("return x").locator(".gutter").click();
  await page.keyboard.press("r");
  await expectText(line("data[i]"), /data\[3\] = 9/);
  await expectText((await showView(page, "Code")).getByTestId("code-line").filter({ hasText: "data[3] = 9" }), "data");
  expect(await violations(page)).toEqual([]);
  await button(page, "Stop debugging").click();
  await expectCount(page.locator(".line-values"), 0);
});

test("Blocks shows the path so far, how often each block ran, and the active lanes", async () => {
  const [page, view] = await openToRun(summing);
  await button(view, "Step through it").click();
  await enter(page.getByRole("spinbutton", { name: "Invocation x" }), "2");
  await view.getByRole("button", { name: "Lane 2" }).and(page.locator("[aria-current]")).waitFor();
  await page.setViewportSize({ width: 1440, height: 1200 });
  const blocks = await showView(page, "Blocks");
  const expectTags = (tags) =>
    eventually(async () => expect(await blocks.locator(".graph-tag").allTextContents()).toEqual(tags));
  await expectTags(["×1"]);
  await button(page, "Continue to a breakpoint").click();
  // The lanes leave the loop one by one: the entry, header, test, body, continue target and merge block.
  await expectTags(["×1", "×3 · 2/4", "×3 · 2/4", "×2 · 2/4", "×2 · 2/4", "×1"]);
  await expectCount(blocks.locator("[data-edge].bold.tone-green"), 6);
  expect(await violations(page)).toEqual([]);
  await blocks.getByRole("button", { name: "Lane 0, active" }).click();
  await expectTags(Array(4).fill("×1"));
  await button(page, "Stop debugging").click();
  await expectCount(blocks.locator(".graph-tag", { hasText: "×" }), 0);
});

test("a finding leads to its step, and a value to the invocation that stored it", async () => {
  const page = await browser.open();
  await openExample(page, "A data race");
  const view = page.getByRole("tabpanel", { name: "Run" });
  await expectText(view.getByTestId("run-verdict"), "1 finding");
  await view.getByRole("link", { name: "Debug invocation (0, 0, 0)" }).click();
  await expectText(view.getByTestId("current-step"), /OpLoad.*= 8$/);
  await expectText(selectedLine(page), /OpLoad.*8$/);
  expect(await violations(page)).toEqual([]);
  await view.getByRole("link", { name: "stored by invocation (2, 0, 0)" }).first().click();
  await expectText(view.getByTestId("current-step"), /OpStore.*tile\[2\] = 8$/);
  await view.getByRole("link", { name: "made at step" }).last().click();
  await expectText(view.getByTestId("current-step"), /OpIAdd.*= 8$/);
  await button(page, "Back").click();
  await button(page, "Back").click();
  await expectText(view.getByTestId("current-step"), /OpLoad.*= 8$/);
});

test("a dropped picture is the texture, and a click debugs that pixel", async () => {
  const [page, view] = await openToRun(
    glsl(
      `layout(binding = 0) uniform sampler2D photo; layout(location = 0) in vec2 uv; layout(location = 0) out vec4 colour;
      void main() { colour = texelFetch(photo, ivec2(uv.x * 2, 0), 0); }`,
      "frag",
    ),
  );
  const data = Buffer.from([255, 0, 0, 255, 0, 0, 255, 255]);
  await dropOn(
    view.getByTestId("run-input").filter({ hasText: "photo" }),
    "photo.png",
    PNG.sync.write(Object.assign(new PNG({ width: 2, height: 1 }), { data })),
  );
  const canvas = view.locator("canvas");
  await eventually(async () =>
    expect(await canvas.evaluate((element) => [...element.getContext("2d").getImageData(127, 9, 2, 1).data])).toEqual([
      ...data,
    ]),
  );
  await canvas.click({ position: { x: 200.5, y: 10.5 } });
  await expectText(view.getByRole("table", { name: "Variables" }), /colour\(0, 0, 1, 1\)/);
  expect(Math.abs((await page.getByRole("spinbutton", { name: "Pixel x" }).inputValue()) - 200)).toBeLessThan(2);
  expect(await violations(page)).toEqual([]);
});

test("an endless run meets its limit, or can be cancelled", async () => {
  const [page, view] = await openToRun(
    glsl("layout(binding = 0) buffer Data { uint x; }; void main() { while (x == 2) x = 2; }"),
  );
  await enter(view.getByRole("textbox", { name: "Most steps" }), "1000");
  await enter(view.getByRole("textbox", { name: "Data.x" }), "2");
  await expectText(view.getByTestId("run-verdict"), "did not finish");
  await enter(view.getByRole("textbox", { name: "Most steps" }), "1e15");
  await button(page, "Cancel").click();
  await view.getByText("Cancelled").waitFor();
  await enter(view.getByRole("textbox", { name: "Data.x" }), "1");
  await expectText(view.getByTestId("run-verdict"), "No findings");
});

test("a module with errors says so", async () => {
  const page = await browser.open();
  await openExample(page, "A broken module");
  await button(await showView(page, "Run"), "Show the problems").click();
  await page.getByRole("tabpanel", { name: "Problems" }).waitFor();
});

test("the page of a table that is on show goes with a link, and every column can be reached", async () => {
  const members = Array.from({ length: 34 }, (_, index) => `uint m${index};`).join(" ");
  const [page, view] = await openToRun(
    glsl(
      `struct Wide { ${members} }; layout(binding = 0) buffer Data { Wide data[40]; }; void main() { data[0].m0 = 7; }`,
    ),
  );
  await button(view, "Later elements").click();
  await button(view.getByTestId("run-output"), "Show more (2 left)").click();
  const shared = (await browser.open({ path: await shareLink(page) })).getByTestId("run-output");
  await expectText(shared.getByRole("rowheader").first(), /^16$/);
  await expectText(shared.getByRole("columnheader").last(), "m33");
});
