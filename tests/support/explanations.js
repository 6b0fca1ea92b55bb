// Reads a module's WGSL as a user would, to check what `values` and `explainWgsl` say of it.

/** How the text treats the value of an instruction that has these spans. */
function placementInText(code, spans) {
  if (spans.some(({ role }) => role === "hoisted-declaration")) return "hoisted";
  if (spans.some(({ role }) => role === "declaration")) return "let";
  const isWholeStatement = ({ start, end }) => code[end - 1] === ";" && !code.startsWith("let ", start);
  return spans.some(isWholeStatement) ? "let" : "inline";
}

/** Each instruction that has neither text nor a reason for that, and each value that is not placed as is said. */
export function disagreements(module) {
  const { code, spans, unsupported } = module.toWgsl();
  const spansOf = new Map(spans.map(({ instruction }) => [instruction, []]));
  for (const span of spans) spansOf.get(span.instruction).push(span);
  const causes = unsupported.filter(({ reason }) => !reason.startsWith("the module has"));
  const refusals = new Map(causes.flatMap(({ instructions, reason }) => instructions.map((index) => [index, reason])));
  const faults = [];
  const fault = (instruction, what) => faults.push(`${module.instruction(instruction).text}: ${what}`);

  const explanations = Array.from({ length: module.instructionCount }, (_, index) => module.explainWgsl(index));
  for (const { instruction, statedBy, absence, unsupported } of explanations) {
    if (spansOf.has(instruction) ? statedBy !== instruction || absence : !absence) fault(instruction, "unexplained");
    if (statedBy !== undefined && !spansOf.has(statedBy)) fault(instruction, "marks nothing");
    if (unsupported !== refusals.get(instruction)) fault(instruction, "has another refusal");
    if (unsupported && statedBy === undefined) fault(instruction, "flags no line");
  }

  for (const { instruction, placement, label } of module.functions().flatMap(({ id }) => module.values(id))) {
    const { departure, statedBy } = explanations[instruction];
    if (departure?.placement === placement) fault(instruction, "departs to where it is");
    const said = departure?.placement ?? placement;
    if (said === "variable" || said === "unused" || statedBy === undefined) continue;
    const own = spansOf.get(instruction) ?? [];
    const found = placementInText(code, own);
    // A value that the translator needs twice has a name that stands for no id.
    const isShared = own.some(
      ({ start, end }) => /let \w+ = $/.test(code.slice(Math.max(0, start - 80), start)) && code[end] === ";",
    );
    const agrees = found === (said === "rebuilt" ? "inline" : said) || (said === "let" && isShared);
    if (!agrees) fault(instruction, `%${label} is said to be ${said}, and is ${found}`);
  }
  return faults;
}
