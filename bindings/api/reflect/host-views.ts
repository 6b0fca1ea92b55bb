// Writes a layout as TypeScript: functions that lay typed arrays over the bytes of a buffer.
import { type HostStruct, type HostType, scope } from "./host-types.ts";

function typedArray(scalar: string): string {
  const kind = scalar.startsWith("f") ? "Float" : scalar.startsWith("i") ? "Int" : "Uint";
  return `${kind !== "Float" && scalar.endsWith("64") ? "Big" : ""}${kind}${scalar.slice(1)}Array`;
}

/** The scalar of something that has no gaps, so that one typed array holds all of it. */
function denseScalar(type: HostType): Extract<HostType, { kind: "scalar" }> | undefined {
  if (type.kind !== "array") return type.kind === "scalar" ? type : undefined;
  return type.stride === type.element.extent ? denseScalar(type.element) : undefined;
}

export function declareViews(roots: HostStruct[]): string {
  const lines: string[] = [];
  const newFunctionName = scope();
  const functions = new Map<number, string>();

  function view(type: HostType, at: string, depth: number): string {
    if (type.kind === "struct") return `${viewer(type)}(buffer, ${at})`;
    if (type.kind === "scalar") return `new ${typedArray(type.scalar)}(buffer, ${at}, 1)`;
    const isOpen = type.count === 0;
    const fitting = (size: number) => `Math.floor((buffer.byteLength - (${at})) / ${size})`;
    const dense = denseScalar(type);
    if (dense) {
      const length = isOpen ? fitting(dense.extent) : type.extent / dense.extent;
      return `new ${typedArray(dense.scalar)}(buffer, ${at}, ${length})`;
    }
    const element = view(type.element, `${at} + ${type.stride} * i${depth}`, depth + 1);
    return `Array.from({ length: ${isOpen ? fitting(type.stride) : type.count} }, (_, i${depth}) => ${element})`;
  }

  function viewer({ id, name, members, extent }: HostStruct): string {
    const known = functions.get(id);
    if (known) return known;
    const functionName = newFunctionName(`view${name.charAt(0).toUpperCase()}${name.slice(1)}`);
    functions.set(id, functionName);
    const newName = scope();
    const fields = members.map(
      ({ name: member, offset, type, note }) =>
        `    ${newName(member)}: ${view(type, `at + ${offset}`, 0)}, // ${note}`,
    );
    const isOpen = members.some(({ type }) => type.kind === "array" && type.count === 0);
    lines.push(`/** Its data take ${extent} bytes${isOpen ? ", and then the rest of the buffer" : ""}. */`);
    lines.push(`export function ${functionName}(buffer: ArrayBufferLike, at = 0) {`, "  return {");
    for (const field of fields) lines.push(field);
    lines.push("  };", "}", "");
    return functionName;
  }

  for (const root of roots) viewer(root);
  return lines.join("\n");
}
