// GLSL types. `name` is the spelling, and equal names are equal types.

const prefixes = { float: "", int: "i", uint: "u", bool: "b" };

/** A scalar if `size` is 1. */
export const vector = (base, size = 1) => ({ name: size === 1 ? base : `${prefixes[base]}vec${size}`, base, size });
export const matrix = (columns, rows) => ({ name: `mat${columns}x${rows}`, columns, rows });
export const array = (element, length) => ({ name: element.name.replace(/\[|$/, `[${length}]$&`), element, length });
export const struct = (name, members) => ({ name, members });

export const uint = vector("uint");
export const int = vector("int");
export const float = vector("float");
export const bool = vector("bool");

export const dimension = (random) => 2 + random.below(3);

/** A type that a buffer can hold, so it has no booleans. */
export function randomType(random, structs, depth = 1) {
  const base = random.pick(["uint", "uint", "int", "float"]);
  const roll = random.below(12);
  if (roll < 2 && depth > 0) return array(randomType(random, structs, depth - 1), 2 + random.below(2));
  if (roll === 2 && structs.length > 0) return random.pick(structs);
  if (roll === 3) return matrix(dimension(random), dimension(random));
  return vector(base, roll < 7 ? dimension(random) : 1);
}

/** The types of a composite's members, elements, columns or components. */
export function partTypes(type) {
  if (type.members) return type.members;
  if (type.element) return Array(type.length).fill(type.element);
  if (type.columns) return Array(type.columns).fill(vector("float", type.rows));
  return type.size > 1 ? Array(type.size).fill(vector(type.base)) : [];
}

export const partOf = (text, type, index) => (type.members ? `${text}.m${index}` : `${text}[${index}]`);

/** Whether a value of `type` is, or has a part that is, a `wanted`. */
export const holds = (type, wanted) => type.name === wanted.name || partTypes(type).some((part) => holds(part, wanted));

/** The scalars and vectors in a value, each as `{ text, type }`. */
export function leaves(text, type) {
  if (type.base) return [{ text, type }];
  return partTypes(type).flatMap((part, index) => leaves(partOf(text, type, index), part));
}

/** No layout gives a type more words than this: four for each scalar or vector, and sixteen for a matrix. */
export function mostWords(type) {
  if (type.base) return 4;
  return type.columns ? 16 : partTypes(type).reduce((sum, part) => sum + mostWords(part), 0);
}

export const memberList = (members) => members.map((member, index) => `${member.name} m${index};`).join(" ");
