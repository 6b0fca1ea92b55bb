import { renameSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expectText, replaceInEditor } from "../browser/support/actions.js";
import { useBrowser } from "../browser/support/browser.js";
import { expectOnShow, switchTo } from "../browser/support/workspace.js";
import { fixtureBytes, fixturePath } from "../support/fixtures.js";
import { useScratchFolder } from "../support/scratch.js";
import { useServers } from "../support/servers.js";
import { command, run } from "./run.js";

const scratch = useScratchFolder();
const startServer = useServers();
const browser = useBrowser();

async function serveCopy(name) {
  const path = join(scratch(), name);
  writeFileSync(path, fixtureBytes("cases/forms/module.spv"));
  writeFileSync(join(scratch(), "neighbour.txt"), "private");
  return { path, url: await startServer(process.execPath, [command, path, "--port", "0"]) };
}

/** `fetch` would tidy the path, and does not let a caller set the host. */
function statusOf(url, path, headers) {
  const { hostname, port } = new URL(url);
  return new Promise((resolve) =>
    get({ hostname, port, path, headers, agent: false }, (response) => resolve(response.resume().statusCode)),
  );
}

test("the page opens the named file, and follows it when it is replaced", async () => {
  const name = 'a "$&" <shader>.spv';
  const { path, url } = await serveCopy(name);
  const page = await browser.open({ origins: [url] });
  await page.goto(url);
  await expectText(page.getByTestId("file-name"), name);
  await expectText(page.locator("main"), "Fragment");

  writeFileSync(`${path}.new`, fixtureBytes("analysis/accesses.spvasm"));
  renameSync(`${path}.new`, path);
  await expectText(page.locator("main"), "backward");
});

test("several files open side by side, and a pipe is read once", async () => {
  const files = [fixturePath("analysis/accesses.spvasm"), fixturePath("cases/forms/module.spv")];
  const script = 'exec "$0" "$1" <(cat "$3") "$2" --port 0';
  const url = await startServer("bash", ["-c", script, process.execPath, command, ...files]);
  const page = await browser.open({ origins: [url] });
  await page.goto(url);
  await expectText(page.locator("main"), "Fragment");
  await page.reload();
  await expectText(page.locator("main"), "Fragment");
  await switchTo(page, "accesses.spvasm");
  await expectText(page.locator("main"), "backward");
  await page.reload();
  await expectOnShow(page, "accesses.spvasm");
  await expectText(page.getByTestId("module-list"), "2 open");
});

test("a file that is rewritten under edits gives a choice, and the edits are kept", async () => {
  const { path, url } = await serveCopy("shader.spv");
  const page = await browser.open({ origins: [url] });
  await page.goto(url);
  const editor = await replaceInEditor(page, "OpCapability Shader", "OpCapability Shader ; my note");
  writeFileSync(path, fixtureBytes("analysis/accesses.spvasm"));
  await page.getByText("shader.spv has changed on disk").waitFor();
  await expectText(editor, "my note");
  await page.getByRole("button", { name: "Show the new file" }).click();
  await expectText(page.getByRole("group", { name: "Outline" }), "backward");
  await switchTo(page, "shader (my edits).spv");
  await expectText(editor, "my note");
});

test("nothing but the page and the file is served, and only under a local name", async () => {
  const { url } = await serveCopy("shader.spv");
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await statusOf(url, "/file")).toBe(200);
  expect(await statusOf(url, "/element.js")).toBe(200);
  for (const path of ["/neighbour.txt", "/../cli.js", "/%2e%2e/cli.js", "/assets/../../../package.json", "/%"]) {
    expect([path, await statusOf(url, path)]).toEqual([path, 404]);
  }
  expect(await statusOf(url, "/file", { host: "elsewhere.example" })).toBe(403);
});

test("a file that does not load, or a port that is taken, is reported at once", async () => {
  expect(run([fixturePath("cases/forms/source.wgsl")])).toMatchObject({
    status: 1,
    errors: expect.stringContaining("naga"),
  });
  const { port } = new URL((await serveCopy("shader.spv")).url);
  expect(run(["--port", port])).toMatchObject({ status: 1, errors: `port ${port}: error: address already in use\n` });
});
