// What someone does with a fresh clone: the README's set-up commands, every other npm script, and a git install.
import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expectText } from "../browser/support/actions.js";
import { useBrowser } from "../browser/support/browser.js";
import { fixturePath } from "../support/fixtures.js";
import { useScratchFolder } from "../support/scratch.js";
import { useServers } from "../support/servers.js";
import { createProject, importingProgram, mainJobResult, root, runIn, userEnvironment, writeFiles } from "./project.js";

const startServer = useServers();
const browser = useBrowser();
const scratch = useScratchFolder(beforeAll);
const clone = () => join(scratch(), "clone");
const read = (file) => readFileSync(join(clone(), file), "utf8");
const git = (...args) => runIn(clone(), "git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args]);
const shader = fixturePath("cases/forms/module.spv");

function shell(line, cwd = clone()) {
  const { status, stdout, stderr } = spawnSync("bash", ["-c", line], { cwd, env: userEnvironment, encoding: "utf8" });
  return { status, output: stdout + stderr };
}
const ending = (status, pattern) => ({ status, output: expect.stringMatching(pattern) });

const setUp = /```sh\n([\s\S]*?)```/.exec(readFileSync(join(root, "README.md"), "utf8"))[1].trim();
const [startCommand, testCommand] = setUp.split("\n").map((line) => line.replace(/\s*#.*/, ""));

beforeAll(() => {
  const sources = readdirSync(root).filter((name) => ![".git", "build", "dist", "node_modules"].includes(name));
  for (const name of sources) cpSync(join(root, name), join(clone(), name), { recursive: true });
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--no-gpg-sign", "--message", "Snapshot");
});
afterEach(() => {
  git("checkout", "--quiet", ".");
  git("clean", "--quiet", "--force", "-d");
});

/** In order: `start` finds nothing installed or built, and the others use what it leaves. */
const scripts = {
  async start() {
    const url = await startServer("bash", ["-c", `${startCommand} -- module.spv --port 0`], {
      cwd: join(clone(), "tests/fixtures/cases/forms"),
      env: userEnvironment,
    });
    const page = await browser.open({ origins: [url] });
    await page.goto(url);
    await expectText(page.getByTestId("file-name"), "module.spv");
    await expectText(page.getByTestId("listing-line").filter({ hasText: "OpEntryPoint" }), "Fragment");
  },

  // These tests run inside the real steps, so here each step only says whether it is one that should fail.
  test() {
    const fake = (name) => [`scripts/tasks/${name}.ts`, `process.exitCode = ${name === "native" ? 1 : 0};`];
    writeFiles(clone(), Object.fromEntries(["build", "native", "jest", "lint"].map(fake)));
    expect(shell(testCommand)).toEqual(ending(1, /lint passed[\s\S]*could not run: native, core tests, jest\n/));
  },

  build() {
    rmSync(join(clone(), "dist/cli.js"));
    expect(shell(`npm run build -- library && node dist/cli.js dis ${shader}`)).toEqual(ending(0, /OpEntryPoint/));
  },

  prepare() {
    const project = join(scratch(), "project");
    createProject(project, `git+file://${clone()}`);
    writeFiles(project, { "main.mjs": importingProgram });
    expect(runIn(project, process.execPath, ["main.mjs"])).toBe(mainJobResult);
    expect(readdirSync(join(project, "node_modules/spirv-inspector/dist/page"))).toContain("index.html");
  },

  check() {
    expect(shell("npm run check")).toEqual(ending(0, /files changed: 0/));
    writeFiles(clone(), { "tests/api/planted.test.js": 'test("a planted fault", () => expect(1).toBe(2));\n' });
    expect(shell("npm run check")).toEqual(ending(1, /● a planted fault/));
  },

  jest() {
    expect(shell("npm run jest -- tests/package/includes")).toEqual(ending(0, /Test Suites: 1 passed/));
  },

  lint() {
    writeFiles(clone(), { "core/planted.cpp": "int BadName() { return 0; }\n" });
    expect(shell("npm run lint -- planted")).toEqual(ending(1, /BadName.*readability-identifier-naming/));
  },

  format() {
    const files = ["tests/fuzz/bytes.cpp", "scripts/steps.ts"];
    const before = files.map(read);
    for (const file of files) appendFileSync(join(clone(), file), "\n\n\n");
    expect(shell("npm run lint")).toEqual(ending(1, /bytes\.cpp.*clang-format/));
    expect(shell("npm run format").status).toBe(0);
    expect(files.map(read)).toEqual(before);
  },

  bench() {
    expect(shell(`npm run bench -- --only=native ${shader}`)).toEqual(ending(0, /\| Disassemble +\| [\d.]+ ms/));
  },

  screenshots() {
    const pictures = () => readdirSync(join(clone(), "docs/images"));
    const before = pictures();
    rmSync(join(clone(), "docs/images"), { recursive: true });
    expect(shell("npm run screenshots").status).toBe(0);
    expect(pictures()).toEqual(before);
  },

  // These two run in this checkout, whose native build would take minutes to repeat.
  native() {
    expect(shell("npm run native -- no_such_target", root)).toEqual(ending(1, /unknown target/));
    expect(shell("npm run native -- vulkan_runner", root).status).toBe(0);
  },

  fuzz() {
    expect(shell("npm run fuzz -- bytes 0", root)).toEqual(ending(0, /seed corpus: files: \d\d+[\s\S]*DONE/));
  },
};

test.each(Object.keys(scripts))("the script %s works", (name) => scripts[name]());

test("every script is tried above", () => {
  expect(Object.keys(scripts).sort()).toEqual(Object.keys(JSON.parse(read("package.json")).scripts).sort());
});
