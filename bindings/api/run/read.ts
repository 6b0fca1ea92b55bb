import { readScalar } from "./scalars.ts";
import type { RunType, RunValue } from "./types.ts";

/** `isDefined` is asked about the offset of each scalar. */
export function readAt(type: RunType, view: DataView, at: number, isDefined?: (at: number) => boolean): RunValue {
  if ("width" in type) {
    return at + type.width / 8 <= view.byteLength && (isDefined?.(at) ?? true) ? readScalar(type, view, at) : null;
  }
  if (type.kind === "opaque") return null;
  if (type.kind === "struct") {
    return Object.fromEntries(
      type.members.map((member) => [member.name, readAt(member.type, view, at + member.offset, isDefined)]),
    );
  }
  const { element, stride } = type;
  const fitting = Math.floor((view.byteLength - at - element.size) / Math.max(stride, 1)) + 1;
  const length = type.kind === "array" ? Math.min(type.count || Infinity, fitting) : type.count;
  return Array.from({ length }, (_, index) => readAt(element, view, at + index * stride, isDefined));
}

/**
 * The value of a type that starts at an offset into some bytes: lists, members by name, and numbers. An array ends
 * where the bytes do, and any other part past their end is null. An integer above 2^53 is a string of digits.
 */
export function readValue(type: RunType, bytes: Uint8Array, offset = 0): RunValue {
  return readAt(type, new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength), offset);
}
