// Statements, as arrays of lines. Besides its variables, a scope has:
//   indexes   names of unsigned values that vary, for indexing arrays
//   exits     the statements that may leave it: break, continue and return
//   helpers   the functions that it may call
//   budget    `{ left }`, shared by a function: how many more statements it may have once calls are inlined
//   depth     how many more constructs may nest
import { condition, expression, place } from "./expressions.js";
import { int, leaves, randomType, uint } from "./types.js";

export const indented = (lines) => lines.map((line) => `  ${line}`);

/** Mixes values into `trace`, which ends up in a buffer, so that a wrong one shows. */
export function observe(values) {
  return values.map(({ text, type }) => {
    const components = type.size === 1 ? [text] : [..."xyzw".slice(0, type.size)].map((part) => `${text}.${part}`);
    const words = components.map(
      (part, at) => `uint(${type.base === "float" ? `int(${part})` : part}) * ${2 * at + 1}u`,
    );
    return `trace = trace * 31u + ${words.join(" + ")};`;
  });
}

const writable = (scope) => scope.variables.filter((variable) => variable.writable);

/** Adds a variable to the scope, and gives the line that declares it. */
function declare(scope, type, value) {
  const name = scope.newName("v");
  scope.variables.push({ name, type, writable: true });
  return `${type.name} ${name} = ${value};`;
}

function declaration(scope) {
  const type = randomType(scope.random, scope.structs);
  return [declare(scope, type, expression(scope, type, 2))];
}

function assignment(scope) {
  const { random } = scope;
  const variable = random.pick(writable(scope));
  const type = random.chance(0.3) ? variable.type : random.pick(leaves("", variable.type)).type;
  const target = place(scope, type, [variable]);
  const isInteger = type.base === "uint" || type.base === "int";
  return [`${target} ${isInteger ? random.pick(["=", "+=", "^=", "-="]) : "="} ${expression(scope, type, 3)};`];
}

function observation(scope) {
  const { name, type } = scope.random.pick(scope.variables);
  return observe([scope.random.pick(leaves(name, type))]);
}

/** Calls a helper, and keeps its result and its out arguments in the scope. */
export function call(scope, helper) {
  scope.budget.left -= helper.size;
  const lines = [];
  const taken = new Set();
  const argument = ({ direction, type }) => {
    if (direction === "in") return expression(scope, type, 1);
    const free = () => writable(scope).filter((variable) => variable.type.name === type.name && !taken.has(variable));
    if (free().length === 0) lines.push(declare(scope, type, expression(scope, type, 0)));
    const variable = scope.random.pick(free());
    taken.add(variable);
    return variable.name;
  };
  const text = `${helper.name}(${helper.parameters.map(argument).join(", ")})`;
  return [...lines, helper.result ? declare(scope, helper.result, text) : `${text};`];
}

function anyCall(scope) {
  const affordable = scope.helpers.filter((helper) => helper.size <= scope.budget.left);
  return affordable.length > 0 ? call(scope, scope.random.pick(affordable)) : assignment(scope);
}

const exit = (scope) => scope.random.pick(scope.exits)(scope);
const earlyExit = (scope) => [`if (${condition(scope)}) ${exit(scope)}`];
const breakExit = () => "break;";
const continueExit = () => "continue;";

const nested = (scope, changes) => ({ ...scope, variables: [...scope.variables], depth: scope.depth - 1, ...changes });

function arm(scope) {
  const inner = nested(scope);
  return indented([
    ...statements(inner, 1 + scope.random.below(2)),
    ...(scope.random.chance(0.2) ? [exit(inner)] : []),
  ]);
}

function selection(scope) {
  const otherwise = scope.random.chance(0.5) ? ["} else {", ...arm(scope)] : [];
  return [`if (${condition(scope)}) {`, ...arm(scope), ...otherwise, "}"];
}

/** An arm that does not end in a break falls through. */
function switchStatement(scope) {
  const { random } = scope;
  const isSigned = random.chance(0.5);
  const selector = isSigned ? `(${expression(scope, int, 1)} & 3) - 2` : `(${expression(scope, uint, 1)} ^ trace) % 5u`;
  const cases = [0, 1, 2, 3].map((value) => `case ${isSigned ? value - 2 : `${value}u`}:`);
  const labels = random.shuffled([...cases, "default:"]).slice(random.below(3));
  const inner = { ...scope, exits: [...scope.exits, breakExit] };
  const arms = labels.flatMap((label, at) => {
    if (at + 1 < labels.length && random.chance(0.2)) return [label];
    return [`${label} {`, ...arm(inner), random.chance(0.6) ? "} break;" : "}"];
  });
  return [`switch (${selector}) {`, ...indented(arms), "}"];
}

/** Each kind counts in a way that `continue` cannot skip. */
const loopKinds = [
  (i, n) => [`for (uint ${i} = 0u; ${i} < ${n}; ${i}++) {`, "}"],
  (i, n) => [`for (uint ${i} = ${n}; ${i} > 0u; ${i}--, trace += ${i}) {`, "}"],
  (i, n, also) => [`for (uint ${i} = 0u; ${i} < ${n} && (${i} == 0u || ${also()}); ++${i}) {`, "}"],
  (i, n) => [`uint ${i} = 0u; while (${i}++ < ${n}) {`, "}"],
  (i, n) => [`uint ${i} = 0u; do {`, `} while (++${i} < ${n});`],
  (i, n, also) => [`uint ${i} = 0u; do {`, `} while (++${i} < ${n} && ${also()});`],
  (i, n) => [`uint ${i} = 0u; while (true) { if (++${i} > ${n}) break;`, "}"],
];

/** A loop of at most three rounds. `first(scope)` gives the first lines of its body. */
export function loop(scope, first = () => []) {
  const { random } = scope;
  const counter = scope.newName("i");
  const rounds = random.pick(["2u", "3u", `(${random.pick(scope.indexes)} % 4u)`]);
  const [opening, closing] = random.pick(loopKinds)(counter, rounds, () => condition(scope));
  const inner = nested(scope, { exits: [...scope.exits, breakExit, continueExit, breakExit, continueExit] });
  inner.variables.push({ name: counter, type: uint, writable: false });
  inner.indexes = [...scope.indexes, counter];
  return [opening, ...indented([...first(inner), ...statements(inner, 1 + random.below(3))]), closing];
}

const simple = [declaration, assignment, assignment, assignment, observation, observation, anyCall];
const compound = [selection, selection, switchStatement, loop, loop, earlyExit];

export function statements(scope, count) {
  return Array.from({ length: count }, () => {
    const mayNest = --scope.budget.left > 0 && scope.depth > 0;
    return scope.random.pick(mayNest ? [...simple, ...compound] : simple)(scope);
  }).flat();
}
