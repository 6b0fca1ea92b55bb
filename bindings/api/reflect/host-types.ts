// A block's layout as plain nested arrays and structs, with names that C++, Rust and TypeScript all accept.
import { SpirvError } from "../error.ts";
import type { DataField, StructLayout, StructMember } from "./types.ts";

/** `extent` is how far its data reach. A `count` of 0 is a runtime array. */
export type HostType = { extent: number } & (
  | { kind: "scalar"; scalar: string }
  | { kind: "array"; element: HostType; count: number; stride: number }
  | { kind: "struct"; id: number; name: string; members: HostMember[] }
);
export type HostStruct = Extract<HostType, { kind: "struct" }>;

export interface HostMember {
  name: string;
  offset: number;
  type: HostType;
  /** The shader's type, for a comment. */
  note: string;
}

const reserved = new Set(
  `Array ArrayBufferLike Math NULL Self abstract alignas alignof and and_eq as asm async auto await become bitand bitor
  bool box break case catch char char8_t char16_t char32_t class co_await co_return co_yield compl concept const const_cast
  consteval constexpr constinit continue core crate decltype default delete do double dyn dynamic_cast else enum errno
  explicit export extern f32 f64 false far final float fn for friend gen goto i8 i16 i32 i64 if impl in inline int let
  linux long loop macro match mod move mut mutable namespace near new noexcept not not_eq nullptr offsetof operator or
  or_eq override priv private protected pub public ref register reinterpret_cast requires return self short signed sizeof
  static static_assert static_cast std struct super switch template this thread_local throw trait true try type typedef
  typeid typename typeof u8 u16 u32 u64 union unix unsafe unsigned unsized use using usize virtual void volatile wchar_t
  where while xor xor_eq yield`.split(/\s+/),
);

function identifier(name: string | undefined, otherwise: string): string {
  const plain =
    (name ?? "")
      .slice(0, 100)
      .match(/[a-z\d]+/gi)
      ?.join("_") ?? otherwise;
  return /^\d/.test(plain) ? `${otherwise}_${plain}` : reserved.has(plain) ? `${plain}_` : plain;
}

/** Gives a function that numbers a name if it has been given before, or is among `others`. */
export function scope(others?: { has(name: string): boolean }): (wanted: string) => string {
  const given = new Set<string>();
  const numbers = new Map<string, number>();
  return (wanted) => {
    let [name, number] = [wanted, numbers.get(wanted) ?? 1];
    while (given.has(name) || others?.has(name)) name = `${wanted.replace(/_$/, "")}_${++number}`;
    numbers.set(wanted, number);
    given.add(name);
    return name;
  };
}

function refuse(what: string): never {
  throw new SpirvError("no-layout", `The module does not say how ${what} lies in memory.`);
}

function arrayOf(element: HostType, count: number, stride: number | undefined, what: string): HostType {
  if (stride === undefined || stride < element.extent) refuse(what);
  return { kind: "array", element, count, stride, extent: count === 0 ? 0 : (count - 1) * stride + element.extent };
}

function elementOf({ struct, scalar, components = 1, matrix }: DataField, what: string): HostType {
  if (struct) return hostStruct(struct);
  const bits = scalar === "address" ? 64 : Number(/\d+/.exec(scalar ?? "")?.[0]);
  if (!scalar || ![8, 16, 32, 64].includes(bits)) refuse(what);
  const isPlain = /^([iu]\d+|f32|f64)$/.test(scalar);
  const one: HostType = { kind: "scalar", scalar: isPlain ? scalar : `u${bits}`, extent: bits / 8 };
  if (!matrix) return components === 1 ? one : arrayOf(one, components, one.extent, what);
  const [vectors, length] = matrix.rowMajor ? [components, matrix.columns] : [matrix.columns, components];
  return arrayOf(arrayOf(one, length, one.extent, what), vectors, matrix.stride, what);
}

function hostMember(member: StructMember, index: number): HostMember {
  const name = identifier(member.name, `member${index}`);
  const inArray = (element: HostType, { count, stride }: StructMember["arrays"][number]) =>
    arrayOf(element, count, stride, name);
  const order = member.matrix ? `, by ${member.matrix.rowMajor ? "rows" : "columns"}` : "";
  return {
    name,
    offset: member.offset ?? refuse(name),
    type: member.arrays.reduceRight(inArray, elementOf(member, name)),
    note: `${member.type.replace(/[^\w<>, ]/g, "")}${order}`,
  };
}

/** Its members are in order of offset. Throws if the decorations do not settle the layout. */
export function hostStruct({ id, name, label, members, truncated }: StructLayout): HostStruct {
  const hostName = identifier(name ?? label.replace(/^_struct_/, ""), "Struct");
  if (truncated) throw new SpirvError("no-layout", `${hostName} has too many members to declare.`);
  const placed = members.map(hostMember).sort((a, b) => a.offset - b.offset);
  let extent = 0;
  for (const { name: member, offset, type } of placed) {
    if (offset < extent) throw new SpirvError("no-layout", `In ${hostName}, ${member} overlaps the member before it.`);
    extent = offset + type.extent;
  }
  return { kind: "struct", id, name: hostName, members: placed, extent };
}
