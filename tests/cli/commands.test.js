import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { instance } from "@viz-js/viz";
import { optimizeSequence } from "spirv-inspector";
import { fixtureBytes, fixturePath, fixtureText } from "../support/fixtures.js";
import { reference, validationError } from "../support/reference.js";
import { useScratchFolder } from "../support/scratch.js";
import { shapes } from "../support/shapes.js";
import { command, run } from "./run.js";

const binary = fixturePath("cases/forms/module.spv");
const good = fixturePath("analysis/good.spvasm");
const accesses = fixturePath("analysis/accesses.spvasm");
const scratch = useScratchFolder();
const graphviz = await instance();

test.each([[[]], [["--raw-id"]]])("dis %j prints what spirv-dis does", (options) => {
  expect(run(["dis", binary, ...options]).text).toBe(reference("spirv-dis", [binary, ...options]).stdout.toString());
});

test("as reads standard input and writes standard output", () => {
  const { status, bytes } = run(["as", "-", "-o", "-"], fixtureBytes("cases/forms/dis-raw-id.spvasm"));
  expect(status).toBe(0);
  expect(bytes.subarray(20)).toEqual(readFileSync(binary).subarray(20));
});

test("a failure names the line and column, and leaves the output file alone", () => {
  const output = join(scratch(), "out.spv");
  writeFileSync(output, "precious");
  const { status, errors } = run(["as", "-", "-o", output], "OpCapability Shader\n%1 = OpTypeVod\n");
  expect([status, errors]).toEqual([1, expect.stringMatching(/^<stdin>:2:6: error: .*OpTypeVoid.*\n$/)]);
  expect(readFileSync(output, "utf8")).toBe("precious");
  expect(readdirSync(scratch())).toEqual(["out.spv"]);
});

test("deps shows what each entry point reads and writes", () => {
  expect(run(["deps", accesses]).text).toMatch(
    /%canvas +UniformConstant +set 3 binding 0 +written +%forward -> %paint\n/,
  );
  expect(run(["deps", accesses, "--accesses"]).text).toMatch(/%canvas .* written +%forward -> %paint\n +OpImageWrite /);
  const { entryPoints, declarations } = JSON.parse(run(["deps", accesses, "--json", "--function", "paint"]).text);
  expect(entryPoints.map(({ name }) => name)).toEqual(["forward"]);
  expect(declarations.filter(({ kind }) => kind === "variable").map(({ label }) => label)).toEqual([
    "counter",
    "canvas",
    "invocation",
  ]);
});

test("blocks nests constructs, as text and as DOT", () => {
  expect(run(["blocks", good, "--function", "main"]).text).toMatch(/ 3 {2}\| \| %then -> %then_end/);
  const { objects, edges } = graphviz.renderJSON(run(["blocks", good, "--function", "%main", "--dot"]).text);
  const clusters = objects.filter(({ name }) => name.startsWith("cluster"));
  expect(clusters.map(({ label, nodes }) => `${label} ${nodes.length}`).sort()).toEqual([
    "continue 1",
    "if 4",
    "loop 6",
    "switch 4",
  ]);
  expect(edges).toHaveLength(JSON.parse(run(["blocks", good, "--json"]).text).functions[1].edges.length);
});

test("values follows the rule and the filter", () => {
  const file = fixturePath("cases/control-flow/header-value-used-in-nested-arm.spvasm");
  const hoisted = (rule) => JSON.parse(run(["values", file, "--rule", rule, "--json", "--placement", "hoisted"]).text);
  expect(hoisted("minimal").functions[0].values).toEqual([]);
  expect(hoisted("tint").functions[0].values).toMatchObject([{ id: 1 }]);
  expect(run(["values", good]).text).toMatch(/%i +in %header +\d uses +hoisted to %entry +a phi is a variable/);
});

test("check goes through every file, and exits 1 if any has an error", () => {
  expect(run(["check", good, binary])).toMatchObject({ status: 0, text: "No problems in 2 files.\n" });
  const broken = fixturePath("cases/interface/before-1-4-uniform-listed.spvasm");
  const { status, text, errors } = run(["check", "absent.spv", broken, good]);
  expect(status).toBe(1);
  expect(errors).toBe("absent.spv: error: no such file or directory\n");
  expect(text).toContain(`${broken}:5: error: `);
  expect(text).toContain("2 errors and 0 warnings in 3 files.");
  expect(JSON.parse(run(["check", broken, "--json"]).text).files[0].diagnostics[0].code).toBe(
    "forbidden-interface-variable",
  );
});

test("check quotes the lines that are involved, marks the operand, and names the source and the repair", () => {
  const { status, text } = run(["check", fixturePath("cases/invalid/access-chain-result-type-with-line.spvasm")]);
  expect(status).toBe(1);
  const lines = text.split("\n");
  const at = lines.findIndex((line) => line.includes("%first = "));
  const { index, 0: carets } = /\^+/.exec(lines[at + 1]);
  expect(lines[at].slice(index, index + carets.length)).toBe("%pWrapped");
  expect(text).toMatch(/\d+ \| %Table = OpTypeStruct/);
  expect(text).toContain("--> table.rs:41:9");
  expect(text).toContain("= note: SPIR-V 3.3, Instructions: OpInBoundsAccessChain");
  expect(text).toContain("= help: spirv-inspector opt --fix-access-chains");
});

test("check takes the flags of spirv-val", () => {
  const file = fixturePath("cases/invalid/array-stride-on-private-variable.spvasm");
  expect(run(["check", file]).status).toBe(0);
  expect(run(["check", file, "--target-env", "vulkan1.2"])).toMatchObject({
    status: 1,
    text: expect.stringContaining("VUID-StandaloneSpirv-None-10684"),
  });
  expect(run(["check", file, "--max-id-bound", "3", "--allow-vulkan-32-bit-bitwise"]).text).toContain(
    "[id-bound-too-large]",
  );
  expect(run(["check", file, "--target-env", "vulkan9"]).status).toBe(2);
  expect(run(["check", file, "--max-id-bound", "many"]).status).toBe(2);
});

test("opt runs passes in the order given, and explains them apart from its output", () => {
  const broken = fixturePath("cases/interface/from-1-4-missing-and-duplicate.spvasm");
  const { status, bytes, errors } = run([
    "opt",
    broken,
    "--tidy",
    "--fix-interfaces",
    "--tidy",
    "--explain",
    "-o",
    "-",
  ]);
  expect(status).toBe(0);
  expect(validationError(bytes)).toBe("");
  expect(errors.match(/^\S+/gm)).toEqual(["tidy", "fix-interfaces", "tidy"]);
});

test("opt -O runs the sequence in its place among the passes", async () => {
  const { status, bytes, errors } = run(["opt", binary, "--tidy", "-O", "--compact-ids", "--explain", "-o", "-"]);
  expect([status, validationError(bytes)]).toEqual([0, ""]);
  expect(errors.match(/^\S+/gm)).toEqual(["tidy", ...(await optimizeSequence()), "compact-ids"]);
});

test("opt refuses a cycle with its path", () => {
  const { status, errors } = run([
    "opt",
    fixturePath("cases/global-order/true-cycle.spvasm"),
    "--order-globals",
    "-o",
    "-",
  ]);
  expect([status, errors]).toEqual([1, expect.stringContaining("%a -> %b -> %a")]);
});

test("wgsl exits 1 and lists what WGSL cannot express", () => {
  expect(run(["wgsl", binary])).toMatchObject({ status: 0, text: expect.stringContaining("@fragment") });
  const kernel = run(["wgsl", fixturePath("cases/interface/called-through-function-pointer.spvasm")]);
  expect(kernel).toMatchObject({
    status: 1,
    text: expect.stringContaining("fn "),
    errors: expect.stringContaining("unsupported"),
  });
});

test("wgsl takes features, constants and formats, and says each cause once", () => {
  const wgslCase = (name) => fixturePath(`cases/wgsl/${name}.spvasm`);
  const blending = wgslCase("dual-source-blend-outputs");
  expect(run(["wgsl", blending]).status).toBe(1);
  expect(run(["wgsl", blending, "--features", "subgroups,dual-source-blending"]).status).toBe(0);
  expect(run(["wgsl", blending, "--features", "blending"]).status).toBe(2);
  expect(run(["wgsl", wgslCase("specid-glslang"), "--specialization", "0=8,7=true"])).toMatchObject({
    text: expect.stringContaining("const N: u32 = 8u;"),
    errors: expect.stringContaining("no constant with SpecId 7"),
  });
  expect(run(["wgsl", blending, "--image-formats", "colour=r32float"]).errors).toContain("%colour is no storage image");
  const wide = readFileSync(wgslCase("eight-bit-tag-in-local"), "utf8").replace("OpTypeInt 8", "OpTypeInt 64");
  const { errors } = run(["wgsl", "-"], wide);
  expect(errors.match(/64-bit integers/g)).toHaveLength(1);
  expect(errors).toMatch(/\(\d+ instructions\).*from eight-bit-tag-in-local.comp, lines 5, 6/s);
});

test.each([
  [["dis"]],
  [["dis", binary, "--bogus"]],
  [["as", good]],
  [["opt", binary, "-o", "-"]],
  [["opt", binary, "--no-such-pass", "-o", "-"]],
  [["blocks", binary, "--function", "absent"]],
  [["values", binary, "--rule", "other"]],
  [["chekc", binary]],
  [["--port", "x"]],
])("%j is a wrong call", (args) => {
  expect(run(args)).toMatchObject({ status: 2, text: "", errors: expect.stringContaining("error") });
});

test("each command has --help and --version", () => {
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  for (const name of ["dis", "as", "deps", "blocks", "values", "check", "opt", "wgsl"]) {
    expect(run([name, "--help"])).toMatchObject({
      status: 0,
      text: expect.stringContaining(`spirv-inspector ${name}`),
    });
  }
  expect(run(["check", "--version"])).toMatchObject({ status: 0, text: `${version}\n` });
});

test("a closed pipe ends the command quietly", () => {
  const script = 'set -o pipefail; "$0" "$1" dis - | head -n 1';
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script, process.execPath, command], {
    input: shapes.functions(1000),
    encoding: "utf8",
  });
  expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: "; SPIR-V\n", stderr: "" });
});

describe("a hostile name", () => {
  const name = '<b>\\"x\\\\\n\u001b[31m\u009b\u202e];';
  const text = fixtureText("analysis/good.spvasm")
    .replace('"main" %total', `"${name}"`)
    .replace('OpName %total "total"', `OpName %total "${name}"\nOpName %main "${name}"`)
    .replaceAll("%main", "%900")
    .replaceAll("%total", "%901");

  test.each(["deps", "blocks", "values", "check", "wgsl", "deps --json", "check --json"])(
    "steers no terminal in %s",
    (args) => {
      const result = run([...args.split(" "), "-"], text);
      expect(result.text).not.toBe("");
      expect(result.text + result.errors).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
    },
  );

  test("is whole in JSON", () => {
    expect(JSON.parse(run(["deps", "--json", "-"], text).text).entryPoints[0].name).toBe(name.replace(/\\(.)/g, "$1"));
  });

  test("adds nothing to a graph", () => {
    expect(graphviz.renderJSON(run(["deps", "--dot", "-"], text).text).objects).toHaveLength(3);
  });
});
