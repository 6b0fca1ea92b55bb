// A user's project outside the checkout.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { fixturePath } from "../support/fixtures.js";
import { useScratchFolder } from "../support/scratch.js";

export const root = fileURLToPath(new URL("../../", import.meta.url));
export const tool = (name) => join(root, "node_modules/.bin", name);

/** As in a user's shell: without what npm and Jest set for this run. */
export const userEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_OPTIONS|NODE_ENV|JEST_|INIT_CWD)/.test(name)),
);

/** Gives the program's output, or throws with it if the program fails. */
export function runIn(cwd, program, args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env: userEnvironment, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** Makes a project that has the package from `source`, and a module in shader.spv. */
export function createProject(folder, source) {
  writeFiles(folder, { "package.json": '{ "name": "user", "private": true }' });
  copyFileSync(fixturePath("cases/forms/module.spv"), join(folder, "shader.spv"));
  runIn(folder, "npm", ["install", "--prefer-offline", source]);
}

/** Call once in a test file. Gives a function for the path of a project that has the packed tarball installed. */
export function usePackedProject() {
  const project = useScratchFolder(beforeAll);
  beforeAll(() => {
    // A copy without scripts, because packing would otherwise rebuild dist/ under the other tests.
    const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    const copy = join(project(), "packed");
    writeFiles(copy, { "package.json": JSON.stringify(manifest) });
    runIn(root, "cp", ["-R", "dist", "README.md", "LICENSE", copy]);
    createProject(project(), join(copy, runIn(copy, "npm", ["pack", "--silent"]).trim()));
  });
  return project;
}

/** An expression for the main job on `module`, and what it gives for shader.spv. */
export const mainJob =
  "[module.entryPoints()[0].model, module.controlFlow(module.entryPoints()[0].function).constructs[0].kind, module.toWgsl().unsupported.length].join()";
export const mainJobResult = "Fragment,function,0";

export const importingProgram = `import { readFileSync } from "node:fs";
import { load } from "spirv-inspector";
const module = await load(readFileSync("shader.spv"));
process.stdout.write(${mainJob});`;
