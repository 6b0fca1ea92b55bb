// A structured function of a few blocks with one or two branches or merges redirected, or blocks that branch at random.
// Either may have blocks that nothing reaches.

function randomBlocks(random) {
  const count = 2 + random.below(5);
  const forward = (from) =>
    `%b${random.chance(0.85) ? from + 1 + random.below(count - from - 1) : random.below(count)}`;
  return Array.from({ length: count }, (_, at) => {
    const to = () => forward(at);
    const choice = () => `OpBranchConditional %true ${to()} ${to()}`;
    const endings = [
      () => [`OpBranch ${to()}`],
      () => [choice()],
      () => [`OpSelectionMerge ${to()} None`, choice()],
      () => [`OpSelectionMerge ${to()} None`, `OpSwitch %u32_1 ${to()} 1 ${to()} 2 ${to()}`],
      () => [`OpLoopMerge ${to()} ${to()} None`, random.chance(0.5) ? choice() : `OpBranch ${to()}`],
      () => [`OpBranch %b${random.below(count)}`],
      () => [random.pick(["OpReturn", "OpUnreachable"])],
    ];
    return [`%b${at} = OpLabel`, ...(at === count - 1 ? ["OpReturn"] : random.pick(endings)())];
  }).flat();
}

function structuredBlocks(random) {
  let count = 1;
  const labels = (many) => Array.from({ length: many }, () => `%b${count++}`);
  const arm = (label, next, depth) => [`${label} = OpLabel`, ...statement(depth + 1), `OpBranch ${next}`];
  function statement(depth) {
    if (random.chance(0.3 * depth)) return [];
    const [first, second, third, merge] = labels(4);
    const kinds = [
      () => [
        `OpSelectionMerge ${merge} None`,
        `OpBranchConditional %true ${first} ${second}`,
        ...[first, second].flatMap((label) => arm(label, merge, depth)),
      ],
      () => [
        `OpSelectionMerge ${merge} None`,
        `OpSwitch %u32_1 ${first} 1 ${second} 2 ${third}`,
        ...[first, second, third].flatMap((label) => arm(label, merge, depth + 1)),
      ],
      () => [
        `OpBranch ${first}`,
        `${first} = OpLabel`,
        `OpLoopMerge ${merge} ${third} None`,
        random.pick([`OpBranch ${second}`, `OpBranchConditional %true ${second} ${merge}`]),
        ...arm(second, third, depth),
        ...arm(third, first, depth + 1),
      ],
    ];
    return [...random.pick(kinds)(), `${merge} = OpLabel`];
  }
  const lines = ["%b0 = OpLabel", ...statement(0), "OpReturn"];
  const defined = lines.flatMap((line) => /^(%b\d+) =/.exec(line)?.[1] ?? []);
  for (let changes = 1 + random.below(2); changes > 0; changes--) {
    const at = random.pick([...lines.keys()].filter((index) => /^Op.*%b/.test(lines[index])));
    const target = random.pick(defined);
    const old = random.pick(lines[at].match(/%b\d+/g));
    const others = lines[at] === `OpBranch ${old}` ? ["OpReturn", `OpBranchConditional %true ${old} ${target}`] : [];
    lines[at] = random.pick([lines[at].replace(new RegExp(`${old}\\b`), target), ...others]);
  }
  return lines;
}

export function flow(random) {
  const blocks = random.chance(0.3) ? randomBlocks(random) : structuredBlocks(random);
  const start = random.chance(0.9) ? "OpBranch %b0" : "OpReturn";
  return { lines: [start, ...blocks], model: random.chance(0.9) ? "GLCompute" : "Kernel", options: {} };
}
