// The operations that give a scalar or a vector, by the base type of the result.
//
// Each is defined for every operand, and gives the same bits on every driver. A float is always a whole number from -16
// to 16, so that no operation rounds; `wrap` brings a larger result back into that range.
import { dimension, matrix, vector } from "./types.js";

const wrap = (text) => `(mod(${text}, 32.0) - 16.0)`;

/**
 * Each operation takes: `T`, the name of the result's type; `size`; `same()`, an operand of that type; `as(base, size)`,
 * one of another base type and by default the same size; `of(type)`; and `random`. It gives nothing if it has no result
 * of that size.
 */
const integer = [
  ({ same, random }) => `(${same()} ${random.pick(["+", "-", "*"])} ${same()})`,
  ({ same, random }) => `(${same()} ${random.pick(["+", "^", "&", "|"])} ${same()})`,
  ({ same, random }) => `(${random.pick(["~", "-"])}${same()})`,
  ({ same, T, random }) => `(${same()} ${random.pick(["/", "%"])} ((${same()} & ${T}(15)) + ${T}(1)))`,
  ({ same, as, random }) => `(${same()} ${random.pick(["<<", ">>"])} (${as("uint")} & 31u))`,
  ({ same, as, random }) => `(${same()} ${random.pick(["<<", ">>"])} (${as("int", 1)} & 31))`,
  ({ same, random }) => `${random.pick(["min", "max"])}(${same()}, ${same()})`,
  ({ same, T }) => `clamp(${same()}, ${T}(3), ${T}(1000000))`,
  ({ same, as }) => `mix(${same()}, ${same()}, ${as("bool")})`,
  ({ same }) => `bitfieldReverse(${same()})`,
  ({ same, as }) => `bitfieldExtract(${same()}, ${as("int", 1)} & 15, (${as("int", 1)} & 15) + 1)`,
  ({ same, as }) => `bitfieldInsert(${same()}, ${same()}, ${as("int", 1)} & 15, (${as("int", 1)} & 15) + 1)`,
  ({ T, as, random }) => `${T}(${as(random.pick(["int", "uint", "bool"]))})`,
];

const unsigned = [
  ({ T, as }) => `${T}(abs(${as("float")}))`,
  // The half keeps zero, whose sign drivers do not preserve, out of the bits.
  ({ as }) => `floatBitsToUint(${as("float")} + 0.5)`,
  ({ size, as }) => size === 1 && `packHalf2x16(${as("float", 2)} + 0.5)`,
];

const signed = [
  ({ T, as }) => `${T}(${as("float")} * 0.75)`,
  ({ same, random }) => `${random.pick(["abs", "sign"])}(${same()})`,
  // GLSL leaves a negative remainder open, but the OpSMod that it becomes is defined.
  ({ same, random }) => `(${same()} ${random.pick(["/", "%"])} (-2 - (${same()} & 7)))`,
  ({ as, random }) => `${random.pick(["bitCount", "findLSB", "findMSB"])}(${as(random.pick(["int", "uint"]))})`,
];

/** A matrix whose entries may be as large as 1,024. */
function wideMatrix({ of, as, random }, columns, rows) {
  const type = matrix(columns, rows);
  const inner = dimension(random);
  return random.pick([
    () => of(type),
    () => `(${of(type)} ${random.pick(["+", "-"])} ${of(type)})`,
    () => `(${of(type)} * ${as("float", 1)})`,
    () => `(${of(matrix(inner, rows))} * ${of(matrix(columns, inner))})`,
    () => `matrixCompMult(${of(type)}, ${of(type)})`,
    () => `outerProduct(${as("float", rows)}, ${as("float", columns)})`,
  ])();
}

function matrixProduct(operands) {
  const { size, as, random } = operands;
  const inner = dimension(random);
  if (size === 1) return wrap(`determinant(${operands.of(matrix(inner, inner))})`);
  if (random.chance(0.5)) return wrap(`${wideMatrix(operands, inner, size)} * ${as("float", inner)}`);
  return wrap(`${as("float", inner)} * ${wideMatrix(operands, size, inner)}`);
}

const floating = [
  ({ same, random }) => wrap(`${same()} ${random.pick(["+", "-", "*"])} ${same()}`),
  ({ same, as }) => wrap(`${same()} * ${as("float", 1)}`),
  ({ same }) => wrap(`fma(${same()}, ${same()}, ${same()})`),
  ({ same, random }) => `(${random.pick(["-", "abs", "sign"])}(${same()}))`,
  ({ same, random }) => `${random.pick(["floor", "ceil", "trunc", "roundEven"])}(${same()} / 4.0)`,
  ({ same }) => `(fract(${same()} * 0.125) * 8.0)`,
  ({ same, random }) => `mod(${same()}, ${random.pick(["4.0", "-8.0"])})`,
  ({ same, random }) => `${random.pick(["min", "max", "step"])}(${same()}, ${same()})`,
  ({ same }) => `clamp(${same()}, -5.0, 9.0)`,
  ({ same }) => `floor(mix(${same()}, ${same()}, 0.25))`,
  ({ same, as }) => `mix(${same()}, ${same()}, ${as("bool")})`,
  ({ T, as, random }) => `${T}(${random.pick([() => `${as("int")} >> 27`, () => `${as("uint")} & 15u`])()})`,
  ({ T, as }) => `${T}(${as("bool")})`,
  ({ size, as }) => size === 1 && wrap(`dot(${as("float", 3)}, ${as("float", 3)})`),
  ({ size, same }) => size === 3 && wrap(`cross(${same()}, ${same()})`),
  matrixProduct,
  matrixProduct,
];

const comparisons = [
  ["<", "lessThan"],
  ["<=", "lessThanEqual"],
  [">", "greaterThan"],
  [">=", "greaterThanEqual"],
  ["==", "equal"],
  ["!=", "notEqual"],
];

function comparison({ size, as, random }) {
  const [operator, name] = random.pick(comparisons);
  const base = random.pick(["uint", "int", "float"]);
  return size === 1 ? `(${as(base)} ${operator} ${as(base)})` : `${name}(${as(base)}, ${as(base)})`;
}

const logical = [
  comparison,
  comparison,
  ({ T, as, random }) => `${T}(${as("uint")} & ${1 << random.below(6)}u)`,
  ({ size, same }) => (size === 1 ? `(!${same()})` : `not(${same()})`),
  ({ size, same, random }) => size === 1 && `(${same()} ${random.pick(["&&", "||", "^^", "=="])} ${same()})`,
  ({ size, as, random }) => size === 1 && `${random.pick(["any", "all"])}(${as("bool", dimension(random))})`,
];

const operations = { uint: [...integer, ...unsigned], int: [...integer, ...signed], float: floating, bool: logical };

/** An operation that gives a scalar or vector `type`, on operands from `of(type)`. */
export function operation(random, type, of) {
  const as = (base, size = type.size) => of(vector(base, size));
  const operands = { T: type.name, size: type.size, same: () => of(type), as, of, random };
  return random.pick(operations[type.base])(operands) || operation(random, type, of);
}
