// Seeded GLSL compute programs that end, have no undefined behaviour and round no float, so that every driver must
// leave the same bits in their buffers.
import { seeded } from "../support/random.js";
import { invocations, randomBuffers } from "./buffers.js";
import { condition, expression, literal } from "./expressions.js";
import { call, indented, loop, observe, statements } from "./statements.js";
import { leaves, memberList, partOf, partTypes, randomType, struct, uint } from "./types.js";

/**
 * The ways in which a function can own a Private variable. Each gives the variable's declaration and the function's
 * first lines. glslang turns an initializer other than `{}` into a store in `main`, which would share the variable.
 */
const ownedStates = [
  // Carried from call to call.
  (_, name, type) => [`${type.name} ${name} = {};`, []],
  (scope, name, type) => [
    `${type.name} ${name}; bool ${name}_ready = false;`,
    [`if (!${name}_ready) { ${name}_ready = true; ${name} = ${expression(scope, type, 1)}; }`],
  ],
  (scope, name, type) => [
    `${type.name} ${name} = {};`,
    [`if (${condition(scope)}) ${name} = ${expression(scope, type, 1)};`],
  ],
  // Written afresh by each call: at once, on both arms, or part by part.
  (scope, name, type) => [`${type.name} ${name};`, [`${name} = ${expression(scope, type, 1)};`]],
  (scope, name, type) => [
    `${type.name} ${name};`,
    [`if (${condition(scope)}) ${name} = ${expression(scope, type, 0)}; else ${name} = ${expression(scope, type, 0)};`],
  ],
  // One part may be left out, and then carries state.
  (scope, name, type) => [
    `${type.name} ${name} = {};`,
    partTypes(type)
      .map((part, index) => `${partOf(name, type, index)} = ${expression(scope, part, 0)};`)
      .slice(scope.random.below(2)),
  ],
];

/** Gives a function Private variables that only it uses: their declarations, and its first and last lines. */
function ownState(scope) {
  const owned = { globals: [], first: [], last: [] };
  for (let count = 1 + scope.random.below(2); count > 0; --count) {
    const [name, type] = [scope.newName("own"), randomType(scope.random, scope.structs)];
    const [declaration, first] = scope.random.pick(ownedStates)(scope, name, type);
    const leaf = scope.random.pick(leaves(name, type));
    owned.globals.push(declaration);
    owned.first.push(...first, ...observe([leaf]), `${leaf.text} = ${expression(scope, leaf.type, 1)};`);
    owned.last.push(...observe(leaves(name, type).slice(0, 3)));
    scope.variables.push({ name, type, writable: true });
  }
  return owned;
}

function functionScope(program, budget, exit) {
  return { ...program, variables: [...program.variables], exits: [exit], budget: { left: budget }, depth: 3 };
}

function randomHelper(program) {
  const { random, structs, newName } = program;
  const result = random.chance(0.75) ? randomType(random, structs) : undefined;
  const exit = (scope) => (result ? `return ${expression(scope, result, 1)};` : "return;");
  const budget = 8;
  const scope = functionScope(program, budget, exit);
  const parameters = Array.from({ length: random.below(4) }, () => ({
    name: newName("p"),
    type: randomType(random, structs),
    direction: random.pick(["in", "in", "out", "inout"]),
    writable: true,
  }));
  const outputs = parameters.filter(({ direction }) => direction === "out");
  scope.variables.push(...parameters.filter((parameter) => !outputs.includes(parameter)));
  const opening = outputs.map(({ name, type }) => `${name} = ${expression(scope, type, 0)};`);
  scope.variables.push(...outputs);

  const owned = ownState(scope);
  const body = [...opening, ...owned.first, ...statements(scope, 2 + random.below(2)), ...owned.last, exit(scope)];
  const name = newName("helper");
  const list = parameters.map((parameter) => `${parameter.direction} ${parameter.type.name} ${parameter.name}`);
  const lines = [...owned.globals, `${result?.name ?? "void"} ${name}(${list.join(", ")}) {`, ...indented(body), "}"];
  return { name, parameters, result, lines, size: budget - scope.budget.left + 3 };
}

const callPatterns = [
  (scope, helper) => call(scope, helper),
  (scope, helper) => [...call(scope, helper), ...call(scope, helper)],
  (scope, helper) => loop(scope, (inner) => call(inner, helper)),
];

function main(program, buffers) {
  const report = "traces[invocation] = trace;";
  const scope = functionScope(program, 16, () => `{ ${report} return; }`);
  const owned = ownState(scope);
  // The calls come before any early return, and have a budget of their own, so that most helpers do run.
  const calling = { ...scope, exits: [() => "trace++;"], budget: { left: 0 } };
  const calls = program.helpers.flatMap((helper) => program.random.pick(callPatterns)(calling, helper));
  const body = [...owned.first, ...calls, ...statements(scope, 4), ...buffers.store(scope)];
  const everything = scope.variables.filter(({ writable }) => writable).map(({ name, type }) => leaves(name, type)[0]);
  const start = ["invocation = gl_LocalInvocationIndex;", "trace = seeds[invocation];"];
  const end = [...owned.last, ...observe(everything), report];
  return [...owned.globals, "void main() {", ...indented([...start, ...body, ...end]), "}"];
}

/** Gives `{ source, buffers }`, with the buffers as `runOnVulkan` takes them. One workgroup is to be run. */
export function generateProgram(seed) {
  const random = seeded(seed);
  let names = 0;
  const newName = (prefix) => `${prefix}${++names}`;
  const structs = [];
  for (let count = random.below(3); count > 0; --count) {
    const members = Array.from({ length: 2 + random.below(2) }, () =>
      randomType(random, [...structs], 1 - structs.length),
    );
    structs.push(struct(newName("S"), members));
  }
  const buffers = randomBuffers(random, structs);
  const shared = [uint, randomType(random, structs)].map((type) => ({ name: newName("g"), type, writable: true }));
  const indexes = ["invocation", "trace"];
  const variables = [...buffers.variables, ...shared, ...indexes.map((name) => ({ name, type: uint }))];
  const program = { random, newName, structs, variables, indexes, helpers: [] };
  for (let count = 1 + random.below(3); count > 0; --count) program.helpers.push(randomHelper(program));

  const lines = [
    "#version 450",
    "#extension GL_EXT_null_initializer : require",
    `layout(local_size_x = ${invocations}) in;`,
    ...structs.map(({ name, members }) => `struct ${name} { ${memberList(members)} };`),
    ...buffers.declarations,
    "uint invocation, trace;",
    ...shared.map(({ name, type }) => `${type.name} ${name} = ${literal(random, type)};`),
    ...program.helpers.flatMap((helper) => helper.lines),
    ...main(program, buffers),
  ];
  return { source: `${lines.join("\n")}\n`, buffers: buffers.contents };
}
