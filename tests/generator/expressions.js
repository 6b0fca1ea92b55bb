// A scope is `{ random, variables, ... }`, and a variable `{ name, type, writable }`. Every variable has a value.
import { operation } from "./operations.js";
import { bool, dimension, holds, matrix, partOf, partTypes, uint, vector } from "./types.js";

const edgeWords = [0, 1, 31, 32, 0x7fffffff, 0x80000000, 0xffffffff];

export function literal(random, type) {
  const parts = partTypes(type).map((part) => literal(random, part));
  if (parts.length > 0) return `${type.name}(${parts.join(", ")})`;
  if (type.base === "bool") return String(random.chance(0.5));
  if (type.base === "float") return `(${random.below(33) - 16}.0)`;
  const word = random.pick([random.below(10), random.below(100), random.word(), random.pick(edgeWords)]);
  return type.base === "uint" ? `${word}u` : `int(${word}u)`;
}

function descend(scope, text, type, wanted) {
  if (type.name === wanted.name) return text;
  const parts = partTypes(type);
  const index = scope.random.pick([...parts.keys()].filter((part) => holds(parts[part], wanted)));
  const isComputed = !type.members && scope.random.chance(0.3);
  const step = isComputed ? `${scope.random.pick(scope.indexes)} % ${parts.length}u` : index;
  return descend(scope, partOf(text, type, step), parts[index], wanted);
}

/** A variable or a part of one that has this type, if there is any. */
export function place(scope, type, variables = scope.variables) {
  const candidates = variables.filter((variable) => holds(variable.type, type));
  if (candidates.length === 0) return undefined;
  const variable = scope.random.pick(candidates);
  return descend(scope, variable.name, variable.type, type);
}

function constructed(scope, type, depth) {
  const parts = partTypes(type);
  if (parts.length === 0) return literal(scope.random, type);
  if (type.base && scope.random.chance(0.4)) return `${type.name}(${expression(scope, parts[0], depth)})`;
  return `${type.name}(${parts.map((part) => expression(scope, part, depth)).join(", ")})`;
}

function swizzle(scope, type, depth) {
  const size = dimension(scope.random);
  const letters = Array.from({ length: type.size }, () => "xyzw"[scope.random.below(size)]);
  return `${expression(scope, vector(type.base, size), depth)}.${letters.join("")}`;
}

/** An expression of this type, with operations nested at most `depth` deep. */
export function expression(scope, type, depth) {
  const { random } = scope;
  if (depth === 0) return (random.chance(0.85) && place(scope, type)) || constructed(scope, type, 0);
  const of = (operand) => expression(scope, operand, random.below(depth));
  const roll = random.below(12);
  // glslang selects between arrays with OpSelect even before SPIR-V 1.4, which is invalid.
  if (roll === 0 && !type.element) return `(${of(bool)} ? ${of(type)} : ${of(type)})`;
  if (type.columns && roll < 5) return `transpose(${of(matrix(type.rows, type.columns))})`;
  if (!type.base) return expression(scope, type, 0);
  if (roll === 1) return swizzle(scope, type, depth - 1);
  if (roll === 2 && type.size > 1) return constructed(scope, type, depth - 1);
  return operation(random, type, of);
}

/** A condition that goes both ways often, which a comparison of random words for equality would not. */
export function condition(scope) {
  if (scope.random.chance(0.4)) return expression(scope, bool, 2);
  return `((${expression(scope, uint, 1)} ^ trace) % ${2 + scope.random.below(3)}u == 1u)`;
}
