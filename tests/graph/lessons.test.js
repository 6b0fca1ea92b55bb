// Each lesson's claims, before and after its edit, against the core, spirv-val and a Vulkan device.
import { compileGlsl, spirvOpt } from "../generator/compile.js";
import { labelled } from "../support/labelled.js";
import { reference, spirvAs, validationError } from "../support/reference.js";
import { runOnVulkan } from "../vulkan/runner.js";
import { buttonsOf, lessonFiles, lessons, proseOf } from "./course.js";
import { importFromPage } from "./source.js";

const { replay } = await importFromPage("views/steps/replay.ts");

const isGlsl = ({ fileName }) => !fileName.endsWith(".spvasm");

/** GLSL goes through today's glslang, as a second opinion beside the page's. */
const built = ({ fileName }, text) =>
  isGlsl({ fileName }) ? compileGlsl(text, ["--target-env", "vulkan1.1"], fileName.split(".").at(-1)) : text;

const versionsOf = (lesson) =>
  Promise.all([lesson.source, lesson.question.edited].map((text) => labelled(built(lesson, text))));

async function study(name) {
  const lesson = lessons.find((candidate) => candidate.name === name);
  const [before, after] = await versionsOf(lesson);
  const { choices, accepted } = lesson.question;
  const right =
    accepted[0] ??
    choices
      .find(({ isRight }) => isRight)
      ?.text.map(({ raw }) => raw)
      .join("");
  return { lesson, before, after, right, text: proseOf(lesson.parts), answer: proseOf(lesson.answer) };
}

const problems = ({ module }) => module.diagnostics().map(({ code }) => code);
const named = (items, label) => items.find((item) => item.label === label);
const blocksOf = ({ module, id }) => module.blocks(id("main"));

function stored(...binaries) {
  const jobs = binaries.map((code) => ({ code, buffers: [{ kind: "storage", words: new Uint32Array(1) }] }));
  return runOnVulkan(jobs).map(([[word]]) => word);
}

test("every lesson's file is in the course", () => {
  expect(lessons.map(({ name }) => `${name}.lesson.md`).sort()).toEqual(lessonFiles.toSorted());
});

describe.each(lessons)("$name", (lesson) => {
  test("starts from a valid module, and has an edit on which the core and spirv-val agree", async () => {
    const [before, after] = await versionsOf(lesson);
    expect(validationError(isGlsl(lesson) ? before.module.toBinary() : spirvAs(lesson.source))).toBe("");
    expect(problems(before)).toEqual([]);
    const isBroken = after.module.diagnostics().some(({ severity }) => severity === "error");
    expect(validationError(after.module.toBinary()) !== "").toBe(isBroken);
  });

  test("names only ids that its module has", async () => {
    const [{ id }] = await versionsOf(lesson);
    const prose = proseOf([...lesson.parts, ...lesson.question.parts, ...lesson.answer]);
    const selected = [lesson.opening, ...buttonsOf(lesson).map(({ sight }) => sight)].flatMap(
      ({ select }) => select ?? [],
    );
    const labels = [...(prose.replace(/`.*?`/g, "").match(/(?<=%)\w+/g) ?? []), ...selected];
    expect(labels.filter((label) => !label.startsWith("Op") && id(label) === undefined)).toEqual([]);
  });
});

test("anatomy: an id cannot be assigned twice", async () => {
  const { after, answer } = await study("anatomy");
  expect(answer).toMatch(/^No\./);
  expect(problems(after)).toContain("duplicate-id");
});

test("declaration order: the sort restores the order, with a stack five deep", async () => {
  const { before, after, answer } = await study("declaration-order");
  function sort({ module, names }) {
    const steps = module.trace({ algorithm: "order-globals" });
    const depth = Math.max(...steps.map((_, index) => replay(steps, index).waiting.length));
    return { depth, order: names(replay(steps, steps.length).result).slice(0, 6) };
  }
  const { depth, order } = sort(after);
  expect(depth).toBe(5);
  expect(answer).toContain(`It writes %${order.join(", %")}:`);
  expect(sort(before)).toEqual({ depth: 1, order });
  expect(validationError(after.module.transform(["order-globals"]).module.toBinary())).toBe("");
});

test("interfaces: 1.4 needs only %gain, which 1.3 forbids", async () => {
  const { lesson, after, answer } = await study("interfaces");
  expect(answer).toContain(`Only %${after.names(after.module.entryPoints()[0].missing)}.`);
  const listing = (text) => labelled(text.replace('"main" %light', '"main" %gain %light'));
  expect(problems(await listing(lesson.question.edited))).toEqual([]);
  expect(problems(await listing(lesson.source))).toEqual(["forbidden-interface-variable"]);
});

test("block order: an unreachable merge block keeps its position", async () => {
  const { before, after, answer } = await study("block-order");
  expect(blocksOf(before)[1]).toMatchObject({ label: "join", position: 3, reachable: true });
  const { position, reachable } = named(blocksOf(after), "join");
  expect(reachable).toBe(false);
  expect(answer).toContain(`still last, at position ${position}`);
});

test("dominance: one more edge moves the dominator and breaks the use", async () => {
  const { before, after, answer } = await study("dominance");
  const dominator = (version) => version.names([named(blocksOf(version), "join").dominator]);
  expect(dominator(before)).toEqual(["dark"]);
  expect(answer).toContain(`the nearest dominator of %join is %${dominator(after)},`);
  expect(problems(after)).toEqual(["use-not-dominated"]);
});

test("phis: their order does not matter, and that of the GLSL's assignments does", async () => {
  const { lesson, before, after, answer } = await study("phis");
  const program = (body) =>
    compileGlsl(`#version 450\nlayout(binding = 0) buffer B { int result; };\nvoid main() {${body}}`);
  const glsl = lesson.parts[0].prose.text;
  const swapped = glsl.replace(/(a = b;)(\s*)(b = sum;)/, "$3$2$1");
  expect(stored(before.module.toBinary(), after.module.toBinary(), program(glsl), program(swapped))).toEqual([
    13, 13, 13, 16,
  ]);
  expect(proseOf(lesson.question.parts)).toMatch(/stores 13.*give 16/);
  expect(answer).toMatch(/^Still 13\./);
});

test("hoisting: a use in the continue construct is within the loop's reach", async () => {
  const { before, after, answer } = await study("hoisting");
  const placed = ({ module, id }, label) => named(module.values(id("main")), label);
  expect(placed(before, "fits").placement).toBe("inline");
  expect(placed(before, "halved")).toMatchObject({ placement: "hoisted", hoistTo: before.id("entry") });
  expect(placed(after, "halved").useBlocks).toContain(after.id("again"));
  expect(answer).toContain(`No: a \`${placed(after, "halved").placement}\` will do.`);
  expect(placed(after, "level").placement).toBe("hoisted");
});

test("private to local: a second call makes the move wrong", async () => {
  const { lesson, before, after, answer } = await study("private-to-local");
  const decision = ({ module }) => module.transform(["private-to-local"]).steps[0].decisions[0];
  expect([decision(before).changed, decision(after).changed]).toEqual([true, false]);
  const movedAnyway = lesson.question.edited
    .replace("OpTypePointer Private", "OpTypePointer Function")
    .replace(/%count = .*\n/, "")
    .replace("%take_entry = OpLabel\n", "$&%count = OpVariable %own_int Function %zero\n");
  expect(validationError(spirvAs(movedAnyway))).toBe("");
  const [kept, moved] = stored(after.module.toBinary(), spirvAs(movedAnyway));
  expect(answer).toMatch(new RegExp(`the module stores ${kept}\\..*it would store ${moved}\\.`));
});

test.each(lessons.filter((lesson) => !isGlsl(lesson)))(
  "$name: the marked answer is the explained one",
  async ({ name }) => {
    const { right, answer } = await study(name);
    const start = { 13: "Still 13", 5: "It writes .* five deep" }[right] ?? right.split(",")[0];
    expect(answer).toMatch(new RegExp(`^${start}\\b`));
  },
);

test("control flow: falling through changes one branch, and nothing else", async () => {
  const { before, after, right } = await study("control-flow");
  const { changes } = before.module.diff(after.module, { ignoreDebug: true });
  expect(changes.map((change) => [change.kind, after.module.instruction(change.after).opcode])).toEqual([
    ["changed", "OpBranch"],
  ]);
  expect(right).toMatch(/^The branch/);
});

test("layout: the offsets and sizes are glslang's own", async () => {
  const { lesson, right, text } = await study("layout");
  const reflected = (source) => String(reference("glslang", ["--stdin", "-S", "comp", "-l", "-q"], source).stdout);
  const figure = (source, name, what) => new RegExp(`^${name}:.*?${what} (\\d+)`, "m").exec(reflected(source))[1];
  expect(text).toContain(`starts at ${figure(lesson.source, "Light.position", "offset")},`);
  expect(text).toContain(`%light takes ${figure(lesson.source, "Light", "size")} bytes`);
  expect(text).toContain(`%copy takes ${figure(lesson.source, "Copy", "size")} bytes`);
  expect(figure(lesson.question.edited, "Light", "size")).toBe(right);
  expect(figure(lesson.question.edited, "Light.radius", "offset")).toBe("12");
});

const onDevice = ({ module }) => [
  ...runOnVulkan([{ code: module.toBinary(), buffers: [{ kind: "storage", words: new Uint32Array(4) }] }])[0][0],
];
const wantedBy = ({ question }) => Object.values(question.goals.find(({ kind }) => kind === "output").value)[0];

test("validation: only Vulkan refuses the barrier, and the mended shader gives what is asked", async () => {
  const { lesson, before, after } = await study("validation");
  const forVulkan = ({ module }) =>
    reference("spirv-val", ["--target-env", "vulkan1.1", "-"], module.toBinary()).stderr;
  expect(forVulkan(before)).toContain("VUID-StandaloneSpirv-None-04636");
  expect(forVulkan(after)).toBe("");
  expect(onDevice(after)).toEqual(wantedBy(lesson));
});

test("races: with the barrier, a device gives the result that the lesson states", async () => {
  const { lesson, after, text } = await study("races");
  expect(onDevice(after)).toEqual(wantedBy(lesson));
  expect(text).toContain(`as intended: ${wantedBy(lesson).join(", ")}.`);
});

test("ssa: the pass and spirv-opt make as many phis as the lesson says", async () => {
  const { before, after, right, text } = await study("ssa");
  const phisIn = (module) => module.disassemble().match(/OpPhi/g).length;
  async function counts({ module }) {
    const theirs = await labelled(spirvOpt(module.toBinary(), ["--ssa-rewrite", "--eliminate-dead-code-aggressive"]));
    return [module.transform(["to-ssa"]).module, theirs.module].map(phisIn);
  }
  expect(text).toContain("That takes one phi.");
  expect(await counts(before)).toEqual([1, 1]);
  expect((await counts(after)).map(String)).toEqual([right, right]);
});
