// Turns the core's description of a run into ports with names of their own and types that hold their parts.
import type { Settings } from "./settings.ts";
import type { Invocation, RunPort, RunType } from "./types.ts";

/** A type whose parts are indexes into the same list. */
export interface ListedType {
  element?: number;
  members?: { name: string; type: number }[];
}

type Described = Omit<RunPort, "type" | "kind"> & {
  kind: RunPort["kind"] | "coverage";
  type?: number;
  region: number;
  flat: boolean;
  written: boolean;
};

export interface Description {
  workgroupSize: Invocation;
  groups: number;
  hasTraced: boolean;
  ports: Described[];
  specialization: { specId: number; name: string; type: number; words: number[] }[];
  types: ListedType[];
}

export interface Port {
  shown: RunPort;
  /** The first, if it is an array of descriptors. */
  region: number;
  isWritten: boolean;
}

function renamer(): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    let unique = name;
    while (uses.has(unique)) {
      uses.set(name, (uses.get(name) as number) + 1);
      unique = `${name}_${uses.get(name)}`;
    }
    uses.set(unique, 1);
    return unique;
  };
}

export function linkTypes(listed: ListedType[]): RunType[] {
  for (const type of listed) {
    const unique = renamer();
    if (type.element !== undefined) Object.assign(type, { element: listed[type.element] });
    for (const [index, member] of type.members?.entries() ?? []) {
      Object.assign(member, { name: unique(member.name || String(index)), type: listed[member.type] });
    }
  }
  return listed as unknown as RunType[];
}

export function arrayOf(element: RunType, count: number): RunType {
  const name = `array<${element.name}${count === 0 ? "" : `, ${count}`}>`;
  return { kind: "array", name, size: element.size * count, count, stride: element.size, element };
}

function wordType(kind: "float" | "int" | "uint"): RunType {
  const word = { name: `${kind[0]}32`, size: 4, width: 32 };
  return kind === "float" ? { kind, ...word, fractionBits: 23 } : { kind, ...word };
}

function typeOf(port: Described, own: RunType | undefined, { model, extent }: Settings): RunType | undefined {
  if (port.image) {
    const element = wordType(port.image.texel);
    return arrayOf({ kind: "vector", name: `vec4<${element.name}>`, size: 16, count: 4, stride: 4, element }, 0);
  }
  if (port.kind === "addressed") return arrayOf(wordType("uint"), 0);
  if (!own) return undefined;
  if (port.kind === "output") return arrayOf(own, extent[0] * extent[1]);
  if (port.kind === "input" && model === "Vertex") return arrayOf(own, extent[0]);
  if (port.kind === "input" && model === "Fragment" && !port.flat) return arrayOf(own, 4);
  return port.kind === "argument-buffer" || port.kind === "argument-local" ? arrayOf(own, 0) : own;
}

export function portsOf({ ports }: Description, types: RunType[], settings: Settings): Port[] {
  const unique = renamer();
  return ports.flatMap((port) => {
    const { kind, region, flat, written, type: index, ...rest } = port;
    if (kind === "coverage") return [];
    const type = typeOf(port, index === undefined ? undefined : types[index], settings);
    return {
      shown: { ...rest, name: unique(port.name || kind), kind, ...(type && { type }) },
      region,
      isWritten: written,
    };
  });
}
