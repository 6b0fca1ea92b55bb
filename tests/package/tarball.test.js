import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expectText } from "../browser/support/actions.js";
import { useBrowser } from "../browser/support/browser.js";
import { useServers } from "../support/servers.js";
import {
  importingProgram,
  mainJob,
  mainJobResult,
  runIn,
  tool,
  usePackedProject,
  userEnvironment,
  writeFiles,
} from "./project.js";

const project = usePackedProject();
const startServer = useServers();
const browser = useBrowser();
const serve = (program, args) => startServer(program, args, { cwd: project(), env: userEnvironment });

async function expectResultAt(url) {
  const page = await browser.open({ origins: [url] });
  await page.goto(url);
  await expectText(page.locator("body"), mainJobResult);
}

const browserProgram = (specifier) => `import { load } from "${specifier}";
const module = await load(await (await fetch("shader.spv")).arrayBuffer());
document.body.textContent = ${mainJob};`;
const html = (body) => `<!doctype html><link rel="icon" href="data:,"><body>${body}</body>`;

test("it holds the notices of what is compiled and bundled into it", () => {
  const notices = readFileSync(join(project(), "node_modules/spirv-inspector/dist/THIRD-PARTY-NOTICES.md"), "utf8");
  for (const name of [
    "SPIRV-Headers",
    "Emscripten",
    "preact",
    "comlink",
    "@codemirror/view",
    "Graphviz",
    "@viz-js/viz -",
  ]) {
    expect(notices).toContain(`## ${name}`);
  }
});

test("Node imports it", () => {
  writeFiles(project(), { "main.mjs": importingProgram });
  expect(runIn(project(), process.execPath, ["main.mjs"])).toBe(mainJobResult);
});

test("its declarations promise exactly the values that it exports", () => {
  const declarations = readFileSync(join(project(), "node_modules/spirv-inspector/dist/index.d.ts"), "utf8");
  const declared = Array.from(declarations.matchAll(/^export declare \w+ (\w+)/gm), ([, name]) => name);
  const program = 'process.stdout.write(Object.keys(require("spirv-inspector")).sort().join())';
  expect(declared.sort().join()).toBe(runIn(project(), process.execPath, ["-e", program]));
});

const requiring = `const { load } = require("spirv-inspector");
const job = async () => {
  const module = await load(require("node:fs").readFileSync("shader.spv"));
  return ${mainJob};
};`;

test("Node requires it", () => {
  writeFiles(project(), { "main.cjs": `${requiring}\njob().then((result) => process.stdout.write(result));` });
  expect(runIn(project(), process.execPath, ["main.cjs"])).toBe(mainJobResult);
});

test("a Jest test with no configuration uses it", () => {
  writeFiles(project(), {
    "job.test.js": `${requiring}\ntest("job", async () => expect(await job()).toBe("${mainJobResult}"));`,
  });
  expect(JSON.parse(runIn(project(), tool("jest"), ["--json"])).numPassedTests).toBe(1);
});

test.each(["node16", "preserve"])("strict TypeScript checks it, with module %s", (kind) => {
  const source = `import { load, SpirvError, type Module } from "spirv-inspector";
export async function job(bytes: Uint8Array): Promise<string> {
  using module: Module = await load(bytes);
  // @ts-expect-error: the types are real, not \`any\`
  module.values(1, { rule: "other" });
  return ${mainJob};
}
export const lineOf = (error: SpirvError): number | undefined => error.line;`;
  writeFiles(project(), { "typed.mts": source, "typed.cts": source });
  const options = ["--strict", "--noEmit", "--target", "es2022", "--module", kind];
  expect(runIn(project(), tool("tsc"), [...options, "typed.mts", "typed.cts"])).toBe("");
});

describe("a Vite app", () => {
  const local = ["--host", "127.0.0.1", "--port", "0"];
  beforeAll(() => {
    writeFiles(project(), {
      "index.html": html('<script type="module" src="./app.js"></script>'),
      "app.js": browserProgram("spirv-inspector"),
      "public/shader.spv": readFileSync(join(project(), "shader.spv")),
    });
  });

  test("runs in development", async () => {
    await expectResultAt(await serve(tool("vite"), local));
  });

  test("runs in production", async () => {
    runIn(project(), tool("vite"), ["build"]);
    await expectResultAt(await serve(tool("vite"), ["preview", ...local]));
  });
});

test("a plain page uses it with one script tag", async () => {
  const installed = join(project(), "node_modules/spirv-inspector/dist");
  for (const name of readdirSync(installed).filter((file) => /\.(js|wasm)$/.test(file))) {
    browser.server.files.set(`package/${name}`, readFileSync(join(installed, name)));
  }
  browser.server.files.set("shader.spv", readFileSync(join(project(), "shader.spv")));
  browser.server.files.set(
    "plain.html",
    html(`<script type="module">${browserProgram("./package/browser.js")}</script>`),
  );
  await expectResultAt(`${browser.server.url}plain.html`);
});

test("npx serves the page with a file open", async () => {
  const url = await serve("npx", ["spirv-inspector", "shader.spv"]);
  const page = await browser.open({ origins: [url] });
  await page.goto(url);
  await expectText(page.getByTestId("file-name"), "shader.spv");
  await expectText(page.locator("main"), "OpEntryPoint");
});
