// Seeded, valid modules whose one function nests every kind of construct and exit.

const preamble = `; Version: 1.3
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %1 "main"
OpExecutionMode %1 LocalSize 1 1 1
%2 = OpTypeVoid
%3 = OpTypeFunction %2
%4 = OpTypeBool
%5 = OpTypeInt 32 0
%6 = OpSpecConstantTrue %4
%7 = OpSpecConstant %5 1
%1 = OpFunction %2 None %3`;

/** Blocks as `{ label, merge, targets, opcode }`, where `merge` is `[]`, `[merge]` or `[merge, continueTarget]`. */
export function structuredBlocks(random, depth = 3) {
  const blocks = [];
  let nextLabel = 10;
  const fresh = () => nextLabel++;
  const add = (label, opcode, targets = [], merge = []) => blocks.push({ label, opcode, targets, merge });

  /** Fills in the blocks from `start` up to a branch to `end`. `exits` are the labels that a break or continue may name. */
  function sequence(start, end, levels, exits) {
    let label = start;
    for (let left = levels > 0 ? random.below(3) : 0; left > 0; left--) {
      const after = fresh();
      random.pick([selection, choice, loop, earlyExit])(label, after, levels - 1, exits);
      label = after;
    }
    if (exits.mayLeave && random.chance(0.2)) {
      const target = random.pick([exits.break, exits.loopBreak, exits.continue]);
      return target ? add(label, "OpBranch", [target]) : add(label, "OpReturn");
    }
    add(label, "OpBranch", [end]);
  }
  function selection(label, after, levels, exits) {
    const arms = [fresh(), random.chance(0.5) ? fresh() : after];
    add(label, "OpBranchConditional", arms, [after]);
    for (const arm of arms) if (arm !== after) sequence(arm, after, levels, exits);
  }
  function choice(label, after, levels, exits) {
    const arms = Array.from({ length: 1 + random.below(3) }, fresh);
    add(label, "OpSwitch", [after, ...arms], [after]);
    for (const [index, arm] of arms.entries()) {
      sequence(arm, (random.chance(0.3) && arms[index + 1]) || after, levels, { ...exits, break: after });
    }
  }
  function loop(label, after, levels, exits) {
    const [header, body, continuing, last] = [fresh(), fresh(), fresh(), fresh()];
    const leaving = (target) =>
      random.chance(0.5) ? ["OpBranch", [target]] : ["OpBranchConditional", [target, after]];
    add(label, "OpBranch", [header]);
    add(header, ...leaving(body), [after, continuing]);
    sequence(body, continuing, levels, { ...exits, break: after, loopBreak: after, continue: continuing });
    sequence(continuing, last, levels - 1, { mayLeave: false });
    add(last, ...leaving(header));
  }
  function earlyExit(label, after, _levels, exits) {
    const target = exits.mayLeave && random.pick([exits.break, exits.continue]);
    if (target) add(label, "OpBranchConditional", [target, after]);
    else add(label, "OpBranch", [after]);
  }

  const [entry, exit] = [fresh(), fresh()];
  const middle = fresh();
  random.pick([selection, choice, loop])(entry, middle, depth - 1, { mayLeave: true });
  sequence(middle, exit, depth, { mayLeave: true });
  add(exit, "OpReturn");
  return blocks;
}

function terminatorText({ opcode, targets }) {
  const [first, ...rest] = targets.map((target) => `%${target}`);
  if (opcode === "OpSwitch")
    return `OpSwitch %7 ${first} ${rest.map((target, value) => `${value} ${target}`).join(" ")}`;
  return [opcode, opcode === "OpBranchConditional" ? "%6" : "", first, ...rest].join(" ");
}

export function moduleText(blocks) {
  const lines = blocks.flatMap((block) => {
    const named = block.merge.map((label) => `%${label}`).join(" ");
    const merge = ["", `OpSelectionMerge ${named} None`, `OpLoopMerge ${named} None`][block.merge.length];
    return [`%${block.label} = OpLabel`, merge, terminatorText(block)];
  });
  return [preamble, ...lines, "OpFunctionEnd\n"].join("\n");
}

/** The same blocks with one branch target or merge operand pointed at another block. */
export function withOneEdgeMoved(random, blocks) {
  const copy = structuredClone(blocks);
  const block = random.pick(copy.filter(({ targets }) => targets.length > 0));
  const labels = block.merge.length > 0 && random.chance(0.3) ? block.merge : block.targets;
  labels[random.below(labels.length)] = random.pick(copy).label;
  return copy;
}
