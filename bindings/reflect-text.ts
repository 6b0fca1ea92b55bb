// The words and rows in which the command and the page both show a reflection.
import type {
  DataField,
  Descriptor,
  ModuleInterface,
  ReflectedBlock,
  SpecializationConstant,
  StageVariable,
  StaticCost,
  StructMember,
} from "spirv-inspector";

export const costColumns: [key: keyof StaticCost, title: string][] = [
  ["arithmetic", "Arithmetic"],
  ["texture", "Texture"],
  ["memory", "Memory"],
  ["branches", "Branches"],
  ["loopDepth", "Loop depth"],
  ["liveValues", "Live values"],
];

export const incompleteInterface =
  "The module has unknown instructions or is past the limits of reflection, so members and uses may be missing.";
export const incompleteCosts = "Loops and live values took too long to follow, so some of those figures are too low.";

export type Usage = "read" | "written" | "read, written" | "unused";

const usageFrom = (isRead: boolean, isWritten: boolean): Usage =>
  isRead ? (isWritten ? "read, written" : "read") : isWritten ? "written" : "unused";

/** By one entry point, or by any. */
export function usageOf({ readBy, writtenBy }: DataField, entryPoint?: number): Usage {
  const has = (users: number[]) => (entryPoint === undefined ? users.length > 0 : users.includes(entryPoint));
  return usageFrom(has(readBy), has(writtenBy));
}

export const variableUsage = ({ read, written }: StageVariable) => usageFrom(read, written);

export const slotText = ({ set, binding, unbound }: Descriptor) => (unbound ? "no binding" : `${set}, ${binding}`);

export const countedType = ({ descriptorType, count }: { descriptorType: string; count: number }) =>
  count === 1 ? descriptorType : `${descriptorType}[${count || ""}]`;

/** What there is to know besides its descriptor type. */
export function descriptorNotes({ image, access, descriptorType, inputAttachmentIndex, arrays }: Descriptor): string[] {
  return [
    image && `${image.dimension}${image.arrayed ? " array" : ""} of ${image.scalar}`,
    image?.multisampled && "multisampled",
    image?.depth && "depth",
    image && image.format !== "Unknown" && image.format,
    descriptorType.startsWith("STORAGE") && (access === "read" || access === "write") && `${access}-only`,
    inputAttachmentIndex !== undefined && `attachment ${inputAttachmentIndex}`,
    arrays.some(({ specializable }) => specializable) && "count can be specialized",
  ].filter((note) => typeof note === "string");
}

export function locationText({ location, component, locations = 1, index, builtIn }: StageVariable): string {
  if (location === undefined) return builtIn ?? "no location";
  const range = locations > 1 ? `${location}–${location + locations - 1}` : `${location}`;
  return `${range}${component ? `, component ${component}` : ""}${index ? `, index ${index}` : ""}`;
}

/** A format matters where the host supplies or receives it, and interpolation where it is not the default. */
export function variableNotes(variable: StageVariable, facesHost: boolean): string[] {
  const { format, interpolation, sampling, arrayed, perPatch, perPrimitive, captured } = variable;
  return [
    facesHost && format,
    interpolation !== "perspective" && interpolation,
    sampling !== "center" && sampling,
    perPrimitive ? "per primitive" : arrayed && "per vertex",
    perPatch && "per patch",
    captured && "captured",
  ].filter((note) => typeof note === "string");
}

/** A 32-bit float is written with the fewest digits that give it back. */
export function defaultText({ type, default: value }: SpecializationConstant): string {
  if (type !== "f32" || typeof value !== "number") return String(value ?? "unknown");
  const rounded = Array.from({ length: 9 }, (_, digits) => Number(value.toPrecision(digits + 1)));
  return String(rounded.find((number) => Math.fround(number) === value));
}

export interface ByteRow {
  depth: number;
  /** From the start of the block, with every array at its first element. */
  offset?: number;
  size?: number;
  /** Padding has no member. */
  member?: StructMember;
  name: string;
}

/** The members at every level in the order of memory, and the padding between them. */
export function byteRows(field: DataField, base: number | undefined = 0, depth = 0): ByteRow[] {
  const { struct, arrays } = field;
  const place = (offset: number | undefined) =>
    base === undefined || offset === undefined ? undefined : base + offset;
  const gap = (offset: number | undefined, size: number) =>
    size > 0 ? [{ depth, offset: place(offset), size, name: "padding" }] : [];
  const members = (struct?.members ?? []).map((member, index) => ({ member, name: member.name ?? `member ${index}` }));
  const rows = members
    .sort((a, b) => (a.member.offset ?? 2 ** 32) - (b.member.offset ?? 2 ** 32))
    .flatMap(({ member, name }) => [
      { depth, offset: place(member.offset), size: member.size, member, name },
      ...(member.offset === undefined ? [] : byteRows(member, place(member.offset), depth + 1)),
      ...gap((member.offset ?? 0) + (member.size ?? 0), member.padding),
    ]);
  return struct?.size === undefined ? rows : [...rows, ...gap(struct.size, (arrays.at(-1)?.stride ?? 0) - struct.size)];
}

/** The strides of its arrays, the outermost first, and then of its matrix. */
export function strideText({ arrays, matrix }: StructMember): string {
  const strides = arrays.map(({ stride }) => stride ?? "?").join(", ");
  return [
    strides && `stride${arrays.length > 1 ? "s" : ""} ${strides}`,
    matrix && `${matrix.rowMajor ? "row" : "column"} stride ${matrix.stride ?? "?"}`,
  ]
    .filter(Boolean)
    .join("; ");
}

export function blockSizeText({ struct }: DataField): string {
  if (struct?.size === undefined) return "size unknown";
  const [level] = struct.members.at(-1)?.arrays ?? [];
  if (level?.count !== 0) return `${struct.size} bytes`;
  return `${struct.size > 0 ? `${struct.size} bytes + ` : ""}${level.stride ?? "?"} bytes for each element`;
}

export interface TitledBlock {
  block: ReflectedBlock;
  kind: string;
  /** Whether `readBy` and `writtenBy` mean anything. */
  isFollowed: boolean;
}

/** Everything that has a byte map. */
export function blocksOf({ resources, pushConstants, shaderRecords, addressed }: ModuleInterface): TitledBlock[] {
  const titled = (kind: string, isFollowed: boolean) => (block: ReflectedBlock) => ({ block, kind, isFollowed });
  return [
    ...pushConstants.map(titled("push constants", true)),
    ...bySlot(resources).map((block) =>
      titled(block.unbound ? "no binding" : `set ${block.set}, binding ${block.binding}`, true)(block),
    ),
    ...shaderRecords.map(titled("shader record", true)),
    ...addressed.map(titled("behind an address", false)),
  ].filter(({ block }) => block.struct);
}

export const bySlot = (resources: Descriptor[]) => resources.toSorted((a, b) => a.set - b.set || a.binding - b.binding);
