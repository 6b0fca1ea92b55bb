import {
  downloaded,
  dropFile,
  eventually,
  expectText,
  fixture,
  listingLine,
  openFile,
  pickFile,
  searchFor,
  selectedLine,
  showView,
} from "./support/actions.js";
import { useBrowser } from "./support/browser.js";
import { ask, exampleBinary, exampleText } from "./support/examples.js";

const browser = useBrowser();

const fileName = (page) => page.getByTestId("file-name");

test("the page opens on an example, with an outline and a listing", async () => {
  const page = await browser.open();
  await expectText(selectedLine(page), "%simulate = OpFunction");
  await expectText(
    page.getByRole("group", { name: "Outline" }),
    /Entry points.*simulate.*Functions.*%density.*Globals.*%positions/,
  );
  expect(await page.title()).toBe("particles.spvasm · SPIR-V Inspector");
});

test("long names in the outline keep in sight the part that tells them apart", async () => {
  const page = await browser.open();
  const kinds = ["char", "half", "long"];
  const name = (kind) => `copy_between_address_spaces_${kind}_with_a_stride_and_an_event`;
  const globals = kinds.map((kind) => `%${name(kind)} = OpVariable %pointer Private`);
  const text = ["%int = OpTypeInt 32 0", "%pointer = OpTypePointer Private %int", ...globals].join("\n");
  await dropFile(page, "overloads.spvasm", Buffer.from(text));
  for (const kind of kinds) {
    const row = page.getByRole("group", { name: "Outline" }).getByRole("button", { name: name(kind) });
    const inSight = await row.locator(".outline-name").evaluate((element) => {
      const isCut = (part) => part.scrollWidth > part.clientWidth;
      return [...element.childNodes].map((part) => (isCut(part) ? "…" : part.textContent)).join("");
    });
    expect(inSight).toMatch(new RegExp(`^…${kind}.*…$`));
  }
});

test("a module opens by drop, by picker and by paste", async () => {
  const page = await browser.open();
  await dropFile(page, "dropped.spv", await exampleBinary("hoisting"));
  await expectText(fileName(page), "dropped.spv");
  await listingLine(page, 'OpEntryPoint Fragment %main "main" %square %root').waitFor();

  await openFile(page, "picked.spv", await exampleBinary("privates"));
  await listingLine(page, "OpEntryPoint GLCompute %main").waitFor();

  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, exampleText("vignette"));
  await listingLine(page, 'OpString "vignette.frag"').waitFor();
});

test("each form that people have opens, and a refused one says why and leaves the open module", async () => {
  const page = await browser.open();
  for (const name of ["big-endian.spv", "dis-utf16le-bom.spvasm", "glslang-vn.h", "decimal-words.json"]) {
    await openFile(page, name, fixture(`cases/forms/${name}`));
  }
  for (const [name, content, reason] of [
    ["empty.spv", "", /empty/i],
    ["stub.spv", fixture("cases/forms/module.spv").subarray(0, 10), /truncated|short|header/i],
    ["source.hlsl", fixture("cases/forms/source.hlsl"), /dxc/],
    ["photo.png", Buffer.from("89504e470d0a1a0a0000000d4948445200000001", "hex"), /SPIR-V/],
  ]) {
    await dropFile(page, name, content);
    await expectText(page.getByRole("alert"), `Could not open ${name}`);
    expect(await page.getByRole("alert").locator("p").textContent()).toMatch(reason);
    expect(await fileName(page).textContent()).toBe("decimal-words.json");
  }
  await searchFor(page, "OpFunctionEnd");
  await expectText(selectedLine(page), "OpFunctionEnd");
});

test("a file over the limit is refused", async () => {
  const page = await browser.open();
  await page.locator("input[type=file]").evaluate((input) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(64 * 2 ** 20 + 4)], "huge.spv"));
    input.files = transfer.files;
    input.dispatchEvent(new Event("change"));
  });
  await expectText(page.getByRole("alert"), "64 MiB");
});

test("a truncated module replaces nothing until the user asks, and then is explained", async () => {
  const page = await browser.open();
  const whole = await exampleBinary("hoisting");
  await pickFile(page, "cut.spv", whole.subarray(0, whole.length - 12));
  await expectText(page.getByRole("alert"), "cut.spv is truncated");
  expect(await fileName(page).textContent()).toBe("particles.spvasm");
  await page.getByRole("button", { name: "Open what is there" }).click();
  await expectText(page.getByRole("tabpanel", { name: "Problems" }), "truncated");
});

test("downloads give the module back, as a binary and as assembly", async () => {
  const page = await browser.open();
  const binary = await exampleBinary("hoisting");
  await openFile(page, "root.frag.spv", binary);
  const save = async (item) => {
    await page.getByRole("button", { name: "Download", exact: true }).click();
    return downloaded(page, () => page.getByRole("menuitem", { name: item }).click());
  };
  expect(await save("The binary")).toEqual({ name: "root.frag.spv", content: binary });
  const text = await save("Assembly text");
  expect(text.name).toBe("root.frag.spvasm");
  expect(text.content.toString()).toBe(await ask(binary, (module) => module.disassemble()));
});

test("markup in names stays text in every view", async () => {
  const page = await browser.open();
  const markup = "<img src=x onerror=console.error(1)>";
  const text = exampleText("vignette").replaceAll('"main"', `"${markup}"`).replace("Darken", markup);
  await openFile(page, `${markup}.spvasm`, text);
  await expectText(page.getByRole("group", { name: "Outline" }), markup);
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await eventually(async () => expect(await page.locator("[aria-busy=true]").count()).toBe(0));
    expect(await page.locator("main img").count()).toBe(0);
  }
});

test("a served file is opened, and followed as it changes", async () => {
  const { files, url } = browser.server;
  const index = await (await fetch(url)).text();
  files.set("index.html", index.replace("</head>", '<meta name="spirv-inspector-file" content="live.spv"></head>'));
  files.set("file", await exampleBinary("hoisting"));
  const events = new Promise((resolve) => files.set("events", resolve));
  const page = await browser.open();
  const stream = (await events).writeHead(200, { "content-type": "text/event-stream" });
  await expectText(fileName(page), "live.spv");
  const overview = await showView(page, "Overview");
  await searchFor(page, "ratio");

  files.set("file", exampleText("hoisting").replace("%ratio = OpFDiv", "OpNop\n%ratio = OpFRem"));
  stream.write("data: changed\n\n");
  await expectText(selectedLine(page), "%ratio = OpFRem");
  expect(await overview.isVisible()).toBe(true);

  files.set("file", "");
  stream.write("data: changed\n\n");
  await expectText(page.getByRole("alert"), "Could not open the new live.spv");
  await expectText(selectedLine(page), "%ratio = OpFRem");
});
