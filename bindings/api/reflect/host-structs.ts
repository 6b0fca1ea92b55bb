// Writes a layout as C++ or Rust structs. All padding is spelt out, and the text asserts each offset and size.
import { type HostMember, type HostStruct, type HostType, scope } from "./host-types.ts";

/** A named type or a scalar inside some plain arrays, the outermost first. */
interface Declared {
  base: string;
  lengths: number[];
  size: number;
  alignment: number;
}

interface Row {
  name: string;
  type: Declared;
  offset: number;
  /** Padding has none. */
  note?: string;
}

interface Syntax {
  scalar(name: string): string;
  opening: string[];
  struct(name: string, rows: Row[], size: number, isPacked: boolean): string[];
  /** What stands for the runtime array at the end of a struct. */
  tail(name: string, element: Declared, offset: number): string[];
}

const commented = (text: string, { note, offset }: Row) => (note ? `${text}  // ${offset}: ${note}` : text);
const cppLengths = ({ lengths }: Declared) => lengths.map((length) => `[${length}]`).join("");
const rustType = ({ base, lengths }: Declared) => lengths.reduceRight((inner, length) => `[${inner}; ${length}]`, base);

export const cpp: Syntax = {
  scalar: (name) =>
    ({ f32: "float", f64: "double" })[name] ?? `std::${name.startsWith("u") ? "u" : ""}int${name.slice(1)}_t`,
  opening: ["#include <cstddef>", "#include <cstdint>"],
  struct: (name, rows, size, isPacked) => [
    ...(isPacked ? ["#pragma pack(push, 1)"] : []),
    `struct ${name} {`,
    ...rows.map((row) => commented(`  ${row.type.base} ${row.name}${cppLengths(row.type)};`, row)),
    "};",
    ...(isPacked ? ["#pragma pack(pop)"] : []),
    ...rows.filter(({ note }) => note).map((row) => `static_assert(offsetof(${name}, ${row.name}) == ${row.offset});`),
    `static_assert(sizeof(${name}) == ${size});`,
  ],
  tail: (name, element, offset) => [
    `using ${name} = ${element.base}${cppLengths(element)};`,
    `inline constexpr std::size_t ${name}_offset = ${offset};`,
  ],
};

export const rust: Syntax = {
  scalar: (name) => name,
  opening: [],
  struct: (name, rows, size, isPacked) => [
    `#[repr(C${isPacked ? ", packed" : ""})]`,
    "#[derive(Clone, Copy)]",
    "#[allow(non_snake_case, non_camel_case_types)]",
    `pub struct ${name} {`,
    ...rows.map((row) => commented(`    pub ${row.name}: ${rustType(row.type)},`, row)),
    "}",
    "const _: () = {",
    ...rows
      .filter(({ note }) => note)
      .map((row) => `    assert!(core::mem::offset_of!(${name}, ${row.name}) == ${row.offset});`),
    `    assert!(core::mem::size_of::<${name}>() == ${size});`,
    "};",
  ],
  tail: (name, element, offset) => [
    "#[allow(non_camel_case_types)]",
    `pub type ${name} = ${rustType(element)};`,
    `pub const ${name.toUpperCase()}_OFFSET: usize = ${offset};`,
  ],
};

const isOpenEnded = (type: HostType): boolean =>
  type.kind === "array" ? type.count === 0 : type.kind === "struct" && type.members.some((m) => isOpenEnded(m.type));

/** The bytes that it takes when it is declared whole. */
const sizeOf = (type: HostType): number => (type.kind === "array" ? type.count * type.stride : type.extent);

/** Takes apart a member whose last element has another member in its padding, as HLSL's packing allows. */
function fitted(member: HostMember, room: number): HostMember[] {
  const { name, offset, type } = member;
  // C++ has no member that takes no bytes.
  if (type.extent === 0 && !isOpenEnded(type)) return [];
  if (type.kind === "struct" && isOpenEnded(type)) {
    return laidOut(type.members, room).map((part) => ({
      ...part,
      name: `${name}_${part.name}`,
      offset: offset + part.offset,
    }));
  }
  if (type.kind !== "array" || sizeOf(type) <= room) return [member];
  const rest = (type.count - 1) * type.stride;
  const last = { ...member, name: `${name}_last`, offset: offset + rest, type: type.element, note: "its last element" };
  const others = rest > 0 ? [{ ...member, type: { ...type, count: type.count - 1 } }] : [];
  return [...others, ...fitted(last, room - rest)];
}

const laidOut = (members: HostMember[], room: number) =>
  members.flatMap((member, at) => fitted(member, (members[at + 1]?.offset ?? room) - member.offset));

export function declareStructs(roots: HostStruct[], syntax: Syntax): string {
  const pieces = [syntax.opening];
  const typeNames = new Set<string>();
  const newTypeName = scope();
  const declared = new Map<string, Declared>();

  /** `room` is what it may take, and must if it `fills` it. */
  function struct({ id, name: wanted, members }: HostStruct, room: number, fills: boolean): Declared {
    const key = `${id} ${room} ${fills}`;
    const known = id === 0 ? undefined : declared.get(key);
    if (known) return known;
    const parts = laidOut(members, room);
    const types = parts.map(({ name, offset, type }, at) => {
      const hint = `${wanted}_${name}`;
      if (type.kind === "array" && type.count === 0) return filling(type.element, type.stride, hint);
      return natural(type, (parts[at + 1]?.offset ?? room) - offset, hint);
    });

    const rows: Row[] = [];
    const tails: [string, Declared, number][] = [];
    let [end, alignment] = [0, 1];
    const padTo = (offset: number) => {
      const type = { base: syntax.scalar("u8"), lengths: [offset - end], size: offset - end, alignment: 1 };
      if (offset > end) rows.push({ name: `padding_${end}`, type, offset: end });
      end = offset;
    };
    for (const [at, { name, offset, type: shaderType, note }] of parts.entries()) {
      const type = types[at] as Declared;
      padTo(offset);
      if (isOpenEnded(shaderType)) tails.push([name, type, offset]);
      else {
        rows.push({ name, type, offset, note });
        [end, alignment] = [offset + type.size, Math.max(alignment, type.alignment)];
      }
    }
    const rounded = alignment * Math.ceil(end / alignment);
    padTo(fills ? room : tails.length === 0 && rounded <= room ? Math.max(rounded, Math.min(room, 1)) : end);
    const isPacked = end % alignment !== 0 || rows.some(({ offset, type }) => offset % type.alignment !== 0);

    // A struct that takes the same bytes in several places is declared once.
    const same = id === 0 ? undefined : declared.get(`${id} ${end}`);
    if (same) return same;
    const name = newTypeName(wanted);
    typeNames.add(name);
    // C++ does not let a member hide a type that its struct uses.
    const newName = scope(typeNames);
    for (const row of rows) row.name = newName(row.name);
    if (end > 0) pieces.push(syntax.struct(name, rows, end, isPacked));
    for (const [member, element, offset] of tails) {
      const remark = `// From byte ${offset} on, any number of these make up ${member}.`;
      pieces.push([remark, ...syntax.tail(newTypeName(`${name}_${member}_element`), element, offset)]);
    }
    const made = { base: name, lengths: [], size: end, alignment: isPacked ? 1 : alignment };
    declared.set(key, made).set(`${id} ${end}`, made);
    return made;
  }

  function natural(type: HostType, room: number, hint: string): Declared {
    if (type.kind === "struct") return struct(type, room, false);
    if (type.kind === "scalar") {
      return { base: syntax.scalar(type.scalar), lengths: [], size: type.extent, alignment: type.extent };
    }
    const element = filling(type.element, type.stride, hint);
    return { ...element, lengths: [type.count, ...element.lengths], size: sizeOf(type) };
  }

  /** An element that takes exactly its stride. A vector is lengthened, and anything else is wrapped with padding. */
  function filling(type: HostType, stride: number, hint: string): Declared {
    if (type.kind === "struct") return struct(type, stride, true);
    if (sizeOf(type) === stride) return natural(type, stride, hint);
    if (
      type.kind === "array" &&
      type.element.kind === "scalar" &&
      sizeOf(type) === type.extent &&
      stride % type.stride === 0
    ) {
      return natural({ ...type, count: stride / type.stride }, stride, hint);
    }
    const members = [{ name: "value", offset: 0, type, note: "one element" }];
    return struct({ kind: "struct", id: 0, name: hint, members, extent: type.extent }, stride, true);
  }

  for (const root of roots) struct(root, Infinity, false);
  return `${pieces
    .map((lines) => lines.join("\n"))
    .join("\n\n")
    .trimStart()}\n`;
}
