import { renameSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expectText } from "../browser/support/actions.js";
import { useBrowser } from "../browser/support/browser.js";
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
  expect(run([fixturePath("cases/forms/source.frag")])).toMatchObject({
    status: 1,
    errors: expect.stringContaining("glslang"),
  });
  const { port } = new URL((await serveCopy("shader.spv")).url);
  expect(run(["--port", port])).toMatchObject({ status: 1, errors: `port ${port}: error: address already in use\n` });
});
