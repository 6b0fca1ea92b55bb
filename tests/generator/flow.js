// Seeded control flow that is valid SPIR-V and that GLSL cannot state: breaks out of a loop from inside a switch,
// early exits from a selection, arms that meet before their merge block, and loops of one block.
import { seeded } from "../support/random.js";
import { computeShader, read, write } from "./assembly.js";

const variables = ["%a", "%b", "%c"];
const rounds = 8;

class Flow {
  lines = [];
  counters = [];
  #ids = 0;
  #continueDepth = 0;

  constructor(random, copiesJoins, hasShortcuts) {
    this.random = random;
    this.copiesJoins = copiesJoins;
    this.hasShortcuts = hasShortcuts;
  }

  takesShortcut(probability) {
    return this.hasShortcuts && this.random.chance(probability);
  }

  fresh() {
    this.#ids += 1;
    return `%n${this.#ids}`;
  }

  emit(...lines) {
    this.lines.push(...lines);
  }

  value(text) {
    const id = this.fresh();
    this.emit(`${id} = ${text}`);
    return id;
  }

  load(variable = this.random.pick(variables)) {
    return this.value(`OpLoad %uint ${variable}`);
  }

  /** Stirs a variable, or swaps two, which makes phis that read each other. */
  work() {
    const [first, second] = this.random.shuffled(variables);
    const [x, y] = [this.load(first), this.load(second)];
    if (this.takesShortcut(0.15)) return this.emit(`OpStore ${first} ${this.value(`OpFunctionCall %uint %step ${y}`)}`);
    if (this.random.chance(0.3)) return this.emit(`OpStore ${first} ${y}`, `OpStore ${second} ${x}`);
    const mixed = this.value(`OpIAdd %uint ${this.value(`OpIMul %uint ${x} %u2654435761`)} ${y}`);
    this.emit(`OpStore ${first} ${this.value(`OpIAdd %uint ${mixed} %u${this.#ids % 97}`)}`);
  }

  choice(count) {
    if (this.takesShortcut(0.35)) return `%u${this.random.below(count)}`;
    return this.value(`OpUMod %uint ${this.value(`OpShiftRightLogical %uint ${this.load()} %u9`)} %u${count}`);
  }

  condition(odds = 2) {
    return this.value(`OpIEqual %bool ${this.choice(odds)} %u0`);
  }

  /** `exits.early` may be branched to on a condition, and `exits.outer` from inside a further selection too. */
  statements(exits, depth) {
    for (let count = 1 + this.random.below(2); count > 0; --count) {
      this.work();
      const kinds = depth > 0 ? ["selection", "selection", "choose", "loop", "leave", "leave"] : ["leave", "work"];
      this[this.random.pick(kinds)](exits, depth - 1);
    }
  }

  leave({ early, outer }) {
    if (early.length + outer.length === 0) return;
    const [exit, next] = [this.random.pick([...early, ...outer]), this.fresh()];
    const stays = this.random.chance(0.5);
    const condition = stays ? this.value(`OpLogicalNot %bool ${this.condition(3)}`) : this.condition(3);
    this.emit(`OpBranchConditional ${condition} ${stays ? `${next} ${exit}` : `${exit} ${next}`}`, `${next} = OpLabel`);
  }

  arm(label, exits, depth, ends) {
    this.emit(`${label} = OpLabel`);
    this.statements(exits, depth);
    if (this.#continueDepth === 0 && this.takesShortcut(0.12)) this.emit(`OpReturnValue ${this.load()}`);
    else this.emit(`OpBranch ${this.random.pick(ends)}`);
  }

  selection({ outer, loopExits }, depth) {
    const [yes, no, join, merge] = [this.fresh(), this.fresh(), this.fresh(), this.fresh()];
    const shape = this.random.pick(["one arm", "two arms", "two arms", "early join"]);
    const exits = { early: [merge], outer, loopExits };
    const end = shape === "early join" ? join : merge;
    const condition = this.condition();
    this.emit(
      `OpSelectionMerge ${merge} None`,
      `OpBranchConditional ${condition} ${yes} ${shape === "one arm" ? merge : no}`,
    );
    this.arm(yes, exits, depth, shape === "early join" ? [end] : [end, end, end, ...outer]);
    const isCopied = shape === "early join" && this.copiesJoins;
    if (shape !== "one arm") this.arm(no, exits, depth, [isCopied ? `${join}_copy` : end]);
    const joinStart = this.lines.length;
    if (shape === "early join") this.arm(join, exits, 0, [merge]);
    if (isCopied) this.copyFrom(joinStart);
    this.emit(`${merge} = OpLabel`);
  }

  copyFrom(start) {
    const lines = this.lines.slice(start);
    const defined = new Set(lines.map((line) => line.split(" = ")[0]));
    this.emit(...lines.map((line) => line.replace(/%n\d+/g, (id) => (defined.has(id) ? `${id}_copy` : id))));
  }

  choose({ loopExits }, depth) {
    const merge = this.fresh();
    const arms = Array.from({ length: 2 + this.random.below(3) }, () => this.fresh());
    const fallback = this.random.pick([merge, ...arms]);
    const cases = arms.flatMap((label, index) => (index === 1 ? [`1 ${label}`, `5 ${label}`] : `${index} ${label}`));
    const selector = this.choice(7);
    this.emit(`OpSelectionMerge ${merge} None`, `OpSwitch ${selector} ${fallback} ${cases.join(" ")}`);
    const exits = { early: [], outer: [merge, ...loopExits], loopExits };
    for (const [index, label] of arms.entries()) {
      const next = arms[index + 1];
      this.arm(label, exits, depth, next ? [next, next, next, merge, ...loopExits] : [merge]);
    }
    this.emit(`${merge} = OpLabel`);
  }

  loop(_, depth) {
    const [counter, header, body, again, merge] = Array.from({ length: 5 }, () => this.fresh());
    const shape = this.random.pick(["top", "top", "bottom", "one block"]);
    const more = () => {
      if (this.takesShortcut(0.2)) return this.value("OpIEqual %bool %u0 %u1");
      const next = this.value(`OpIAdd %uint ${this.load(counter)} %u1`);
      this.emit(`OpStore ${counter} ${next}`);
      return this.value(`OpULessThan %bool ${next} %u4`);
    };
    this.counters.push(counter);
    this.emit(`OpStore ${counter} %u0`, `OpBranch ${header}`, `${header} = OpLabel`);
    if (shape === "one block") {
      this.work();
      this.emit(
        ...[more()].flatMap((test) => [
          `OpLoopMerge ${merge} ${header} None`,
          `OpBranchConditional ${test} ${header} ${merge}`,
        ]),
      );
    } else {
      const enter = shape === "top" ? `OpBranchConditional ${more()} ${body} ${merge}` : `OpBranch ${body}`;
      this.emit(`OpLoopMerge ${merge} ${again} None`, enter);
      this.arm(body, { early: [], outer: [merge, again], loopExits: [merge, again] }, depth, [again]);
      this.emit(`${again} = OpLabel`);
      this.#continueDepth += 1;
      this.statements({ early: [], outer: [], loopExits: [] }, Math.min(depth, 1));
      this.#continueDepth -= 1;
      const repeat = shape === "top" ? `OpBranch ${header}` : `OpBranchConditional ${more()} ${header} ${merge}`;
      this.emit(repeat);
    }
    this.emit(`${merge} = OpLabel`);
  }
}

const step = `%step = OpFunction %uint None %mapping
%from = OpFunctionParameter %uint
%step_entry = OpLabel
%is_small = OpULessThan %bool %from %u2000000000
OpSelectionMerge %large None
OpBranchConditional %is_small %small %large
%small = OpLabel
%tripled = OpIMul %uint %from %u3
OpReturnValue %tripled
%large = OpLabel
%raised = OpIAdd %uint %from %u12345
OpReturnValue %raised
OpFunctionEnd
`;

/**
 * Gives `{ text, buffers }`. A function of random control flow is run on each of several words.
 * With `copiesJoins`, it is the same program, but arms that would meet early each get a copy of the blocks they share.
 * With `hasShortcuts`, some choices are constants, some arms return, and some work is a call.
 */
export function generateFlow(seed, { copiesJoins = false, hasShortcuts = false } = {}) {
  const random = seeded(seed);
  const flow = new Flow(random, copiesJoins, hasShortcuts);
  const nowhere = { early: [], outer: [], loopExits: [] };
  flow.loop(nowhere, 2);
  flow.statements(nowhere, 2);
  const [a, b, c] = variables.map((variable) => flow.load(variable));
  const result = flow.value(`OpBitwiseXor %uint ${a} ${flow.value(`OpISub %uint ${b} ${c}`)}`);
  const calls = Array.from(
    { length: rounds },
    (_, n) => `${read(`%in${n}`, n)}\n%result${n} = OpFunctionCall %uint %stir %in${n}\n${write(`%result${n}`, n)}`,
  );
  const text = computeShader({
    globals: "%local = OpTypePointer Function %uint\n%mapping = OpTypeFunction %uint %uint",
    functions: `${hasShortcuts ? step : ""}%stir = OpFunction %uint None %mapping
%start = OpFunctionParameter %uint
%first = OpLabel
${[...variables, ...flow.counters].map((name) => `${name} = OpVariable %local Function`).join("\n")}
${variables.map((name) => `OpStore ${name} %start`).join("\n")}
${flow.lines.join("\n")}
OpReturnValue ${result}
OpFunctionEnd`,
    body: calls.join("\n"),
  });
  return { text, buffers: [{ kind: "storage", words: Uint32Array.from({ length: rounds }, random.word) }] };
}
