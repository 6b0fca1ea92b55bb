// `spirv-inspector shader.frag`: with the real glslang, and with scripts that stand in for the other compilers.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expectText, showView } from "../browser/support/actions.js";
import { useBrowser } from "../browser/support/browser.js";
import { ask } from "../browser/support/examples.js";
import { fixturePath } from "../support/fixtures.js";
import { referenceTool } from "../support/reference.js";
import { useScratchFolder } from "../support/scratch.js";
import { useServers } from "../support/servers.js";
import { command } from "./run.js";

const scratch = useScratchFolder();
const startServer = useServers();
const browser = useBrowser();

const withGlslang = dirname(referenceTool("glslang"));
const pixelShader = "float4 main(float4 at : SV_Position) : SV_Target { return at; }\n";

function folderWith(files) {
  const folder = mkdtempSync(join(scratch(), "case-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { mode: 0o755 });
  return folder;
}

const serve = (cwd, PATH, ...args) =>
  startServer(process.execPath, [command, "--port", "0", ...args], { cwd, env: { PATH } });

const fail = (cwd, PATH, ...args) =>
  spawnSync(process.execPath, [command, "--port", "0", ...args], {
    cwd,
    env: { PATH },
    encoding: "utf8",
    timeout: 30_000,
  });

const served = async (url, question) => ask(new Uint8Array(await (await fetch(`${url}file`)).arrayBuffer()), question);

test("GLSL is compiled with the flags, and again when it or its include is saved", async () => {
  const text = `#version 450
#extension GL_GOOGLE_include_directive : require
#include "curve.glsl"
layout(location = 0) in float light;
layout(location = 0) out float shade;
void main() { shade = curve(light) * GAIN; }\n`;
  const curve = (name) => `float curve(float x) { return ${name}(x); }\n`;
  const folder = folderWith({ "dim.frag": text, "curve.glsl": curve("sqrt") });
  const url = await serve(folder, withGlslang, "dim.frag", "--", "-DGAIN=0.375", "--target-env", "vulkan1.2");
  expect(await served(url, ({ header }) => header.version)).toBe("1.5");
  const page = await browser.open({ origins: [url] });
  await page.goto(url);
  await expectText(await showView(page, "Source"), "curve(");
  const code = await showView(page, "Code");
  await expectText(code, /sqrt\(/);
  await expectText(code, "0.375");

  writeFileSync(join(folder, "curve.glsl"), curve("cos"));
  await expectText(code, "cos(");
  writeFileSync(join(folder, "dim.frag"), text.replace("(light)", "(lihgt)"));
  await expectText(page.getByRole("alert"), /dim\.frag:6.*lihgt/);
  await expectText(code, "cos(");
  writeFileSync(join(folder, "dim.frag"), text.replace("* GAIN", "* 0.625"));
  await expectText(code, "0.625");
  await page.getByRole("alert").waitFor({ state: "detached" });
  expect(browser.complaints.splice(0)).toEqual([expect.stringContaining("422")]);
});

test("HLSL falls to glslang, whatever its file is called", async () => {
  const folder = folderWith({ "a.hlsl": pixelShader, "b.frag": pixelShader });
  for (const name of ["a.hlsl", "b.frag"]) {
    const url = await serve(folder, withGlslang, name);
    expect(await served(url, (module) => module.entryPoints()[0].model)).toBe("Fragment");
  }
});

test.each([
  ["dxc", "a.hlsl", [], "-spirv -Zi -T ps_6_0 -Fo OUT a.hlsl"],
  ["dxc", "a.vert.hlsl", ["-E", "go"], "-spirv -Zi -T vs_6_0 -E go -Fo OUT a.vert.hlsl"],
  ["dxc", "a.hlsl", ["-Tps_6_6"], "-spirv -Zi -Tps_6_6 -Fo OUT a.hlsl"],
  ["slangc", "a.slang", ["-O0"], "-target spirv -g -O0 a.slang -o OUT"],
  ["glslc", "a.hlsl", ["-O"], "-g -fshader-stage=frag -x hlsl -O -o OUT a.hlsl"],
])("%s is given %s and the flags %j", async (program, name, flags, expected) => {
  const standIn = `#!/bin/sh
echo "$@" > arguments
for word; do case $word in *.spv) /bin/cp "${fixturePath("cases/forms/module.spv")}" "$word";; esac; done\n`;
  const folder = folderWith({ [program]: standIn, [name]: pixelShader });
  await serve(folder, folder, name, "--", ...flags);
  expect(readFileSync(join(folder, "arguments"), "utf8").replace(/\S+\.spv/, "OUT")).toBe(`${expected}\n`);
});

test("an error, or no compiler, is reported at once", () => {
  const folder = folderWith({ "a.frag": "#version 450\nvoid main() { x = 1; }", "a.hlsl": pixelShader, "a.slang": "" });
  expect(fail(folder, withGlslang, "a.frag")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/a\.frag:2: 'x'.*glslang could not compile it/s),
  });
  for (const [name, program] of [
    ["a.frag", "glslang or glslc"],
    ["a.hlsl", "dxc"],
    ["a.slang", "slangc"],
  ]) {
    expect(fail(folder, folder, name)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`Install ${program}`),
    });
  }
});

test("SPIR-V needs no compiler under any name, and may still follow --", async () => {
  const folder = folderWith({ "-odd.frag": readFileSync(fixturePath("cases/forms/module.spv")) });
  const url = await serve(folder, folder, "--", "-odd.frag");
  expect(await served(url, (module) => module.entryPoints()[0].model)).toBe("Fragment");
});
