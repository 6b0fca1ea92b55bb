import { seeded } from "../support/random.js";
import { buttonsOf, exampleLesson, lessons, readLesson } from "./course.js";

const changed = (from, to) => {
  expect(exampleLesson).toContain(from);
  return exampleLesson.replace(from, () => to);
};
const lineOf = (text, words) => text.slice(0, text.indexOf(words)).split("\n").length;

test("the manual's example is read whole", () => {
  const lesson = readLesson(exampleLesson);
  expect(lesson).toMatchObject({
    title: "A choice without a branch",
    summary: "When a ternary needs no blocks",
    fileName: "clamp.frag",
    question: {
      choices: [{ isRight: true, remark: [] }, { isRight: false }],
      goals: [{ kind: "opcode", opcode: "OpBranchConditional", count: 0 }],
      edited: expect.stringMatching(/main\(\) \{\n {2}shade = light < 0.5 \? 0.0 : 1.0;\n\}\n$/),
    },
  });
  expect(buttonsOf(lesson).map(({ label }) => label)).toEqual(["See the blocks", "See it in WGSL"]);
});

test("a button sets any state, with words, numbers and JSON", () => {
  const fields = `view: Run\npasses: a, b-c\nline: 3\nblocks.mode: order\nblocks.instructions: true
    debug.invocation: [1, 0, 0]\nsettings.rules.target: vulkan1.1`;
  expect(buttonsOf(readLesson(changed("view: blocks\nselect: OpBranchConditional", fields)))[0].sight).toEqual({
    view: "run",
    passes: ["a", "b-c"],
    line: 3,
    views: { blocks: { mode: "order", instructions: true }, debug: { invocation: [1, 0, 0] } },
    settings: { rules: { target: "vulkan1.1" } },
  });
});

test.each([
  ["# A choice", "Words", "starts with its title"],
  ["```module clamp.frag", "```module ", "file name"],
  ["```show See the blocks", "```show ", "label"],
  ["view: code", "view: wgsl", "no view called wgsl"],
  ["view: code", "veiw: code", "veiw is not one of"],
  ["view: code", "just words", "a name, a colon and a value"],
  ["view: code", "line: three", "whole number"],
  ["view: code", "debug.invocation: [0, 0", "not valid JSON"],
  ["OpBranchConditional: 0", "branches: 0", "branches is not one of"],
  ["- [x] `OpSelect`", "- [ ] `OpSelect`", "Mark the right choice"],
  ["-  if (light < 0.5) {", "-  if (dark) {", "does not have the lines"],
  ["+  shade = light", "shade = light", "Start each line"],
  ["```show See it in WGSL", "```module second.frag", "only one module block"],
  ["```show See it in WGSL", "```check here", "belongs under"],
])("%j as %j is refused at its line", (from, to, message) => {
  const read = () => readLesson(changed(from, to));
  expect(read).toThrow(message);
  expect(read).toThrow(`Line ${lineOf(exampleLesson, from)}: `);
});

test("a change that fits two places, no module and too much text are refused", () => {
  expect(() => readLesson(exampleLesson.replace(/```diff.*?```/s, "```diff\n-}\n```"))).toThrow("several places");
  expect(() => readLesson("# Title\n\nWords")).toThrow("needs its GLSL or assembly");
  expect(() => readLesson(exampleLesson + "word ".repeat(20_000))).toThrow("100,000");
});

test("a lesson with lines lost or moved is read, or refused in a sentence", () => {
  const random = seeded(1);
  const outcomes = new Set();
  for (let round = 0; round < 300; round++) {
    const lines = lessons[round % lessons.length].text.split("\n");
    const [from, to] = random.shuffled([...lines.keys()]);
    lines.splice(to, 0, ...lines.splice(from, 1).filter(() => random.chance(0.5)));
    try {
      outcomes.add(typeof readLesson(lines.join("\n")).source);
    } catch (error) {
      outcomes.add(/^(Line \d+: |A lesson )/.test(error.message) ? "refused" : error.message);
    }
  }
  expect([...outcomes].sort()).toEqual(["refused", "string"]);
});
