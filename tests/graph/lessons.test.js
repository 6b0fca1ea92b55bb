// Each lesson's claims, before and after its edit, against the core, spirv-val and a Vulkan device.
import { compileGlsl } from "../generator/compile.js";
import { labelled } from "../support/labelled.js";
import { spirvAs, validationError } from "../support/reference.js";
import { runOnVulkan } from "../vulkan/runner.js";
import { importFromPage } from "./source.js";

const { lessons, editedSource, replay } = await importFromPage(
  "learn/course.ts",
  "learn/lesson.ts",
  "views/steps/replay.ts",
);

async function study(name) {
  const lesson = lessons.find((candidate) => candidate.name === name);
  const [before, after] = await Promise.all([lesson.source, editedSource(lesson)].map(labelled));
  return { lesson, before, after, answer: lesson.answer.map(({ text }) => text).join(" ") };
}

const problems = ({ module }) => module.diagnostics().map(({ code }) => code);
const named = (items, label) => items.find((item) => item.label === label);
const blocksOf = ({ module, id }) => module.blocks(id("main"));

function stored(...binaries) {
  const jobs = binaries.map((code) => ({ code, buffers: [{ kind: "storage", words: new Uint32Array(1) }] }));
  return runOnVulkan(jobs).map(([[word]]) => word);
}

describe.each(lessons)("$name", (lesson) => {
  test("starts from a valid module", async () => {
    expect(validationError(spirvAs(lesson.source))).toBe("");
    expect(problems(await labelled(lesson.source))).toEqual([]);
  });

  test("has an edit on which the core and spirv-val agree", async () => {
    for (const [from] of lesson.edit) expect(lesson.source.split(from)).toHaveLength(2);
    const text = editedSource(lesson);
    const { module } = await labelled(text);
    const isBroken = module.diagnostics().some(({ severity }) => severity === "error");
    expect(validationError(module.toBinary()) !== "").toBe(isBroken);
  });

  test("names only ids that its module has", async () => {
    const { id } = await labelled(lesson.source);
    const passages = [...lesson.passages, { text: lesson.question, show: lesson.opening }, ...lesson.answer];
    const labels = passages.flatMap(({ text, show }) => [
      ...(text.replace(/`.*?`/g, "").match(/(?<=%)\w+/g) ?? []),
      ...(show?.select ? [show.select] : []),
    ]);
    expect(labels.filter((label) => id(label) === undefined)).toEqual([]);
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
  expect(problems(await listing(editedSource(lesson)))).toEqual([]);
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
  const swapped = lesson.glsl.replace(/(a = b;)(\s*)(b = sum;)/, "$3$2$1");
  expect(stored(before.module.toBinary(), after.module.toBinary(), program(lesson.glsl), program(swapped))).toEqual([
    13, 13, 13, 16,
  ]);
  expect(lesson.question).toMatch(/stores 13.*give 16/);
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
  const movedAnyway = editedSource(lesson)
    .replace("OpTypePointer Private", "OpTypePointer Function")
    .replace(/%count = .*\n/, "")
    .replace("%take_entry = OpLabel\n", "$&%count = OpVariable %own_int Function %zero\n");
  expect(validationError(spirvAs(movedAnyway))).toBe("");
  const [kept, moved] = stored(after.module.toBinary(), spirvAs(movedAnyway));
  expect(answer).toMatch(new RegExp(`the module stores ${kept}\\..*it would store ${moved}\\.`));
});
