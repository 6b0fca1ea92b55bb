// Compares what two stages take the same bytes for, in a buffer or in the push constants.
import type { Report, Stage } from "./stage.ts";
import type { DataField, ReflectedBlock, StructMember } from "./types.ts";

/** One `VkPushConstantRange`. */
export interface PushConstantRange {
  /** Execution models. */
  stages: string[];
  offset: number;
  size: number;
}

/** A member that is no plain struct, at its offset in the whole block. */
interface Leaf {
  member: StructMember;
  path: string;
  begin: number;
  end: number;
}

function leavesOf(field: DataField, base = 0, prefix = ""): Leaf[] {
  return (field.struct?.members ?? []).flatMap((member, index) => {
    if (member.offset === undefined) return [];
    const [begin, path] = [base + member.offset, `${prefix}${member.name ?? `member ${index}`}`];
    if (member.struct && member.arrays.length === 0) return leavesOf(member, begin, `${path}.`);
    return [{ member, path, begin, end: member.arrays[0]?.count === 0 ? Infinity : begin + (member.extent ?? 0) }];
  });
}

/** What decides where its numbers lie. One stage may declare fewer elements of an array than another. */
function layoutOf({ arrays, scalar, components, matrix, struct }: StructMember): unknown[] {
  const members = struct?.members.map((member) => [member.offset, layoutOf(member)]);
  // What GLSL calls a column, HLSL calls a row, so a matrix is compared as the vectors that it is stored as.
  const sides = matrix?.rowMajor ? [matrix.columns, components] : [components, matrix?.columns];
  return [arrays.map(({ stride }) => stride), scalar, sides, matrix?.stride, members];
}

const agree = (one: Leaf, other: Leaf) =>
  one.begin === other.begin && JSON.stringify(layoutOf(one.member)) === JSON.stringify(layoutOf(other.member));

type Side = [Stage, ReflectedBlock];

function* overlaps([, one]: Side, [, other]: Side): Generator<[Leaf, Leaf]> {
  const [left = [], right = []] = [one, other].map((block) => leavesOf(block).sort((a, b) => a.begin - b.begin));
  for (let [atLeft, atRight] = [0, 0]; ; ) {
    const [a, b] = [left[atLeft], right[atRight]];
    if (!a || !b) return;
    if (a.begin < b.end && b.begin < a.end) yield [a, b];
    if (a.end <= b.end) atLeft++;
    else atRight++;
  }
}

interface Disagreement {
  leaves: [Leaf, Leaf];
  /** Whether both stages touch those bytes. */
  matters: boolean;
  /** Whether the types agree, and only the names show that members have changed places. */
  isByName: boolean;
}

/** The first disagreement of the worst kind, since those after it mostly follow from it. */
function disagreementOf(first: Side, later: Side): Disagreement | undefined {
  const isUsed = ([{ index }]: Side, { member }: Leaf) =>
    member.readBy.includes(index) || member.writtenBy.includes(index);
  const [firstPaths, laterPaths] = [first, later].map(([, block]) => new Set(leavesOf(block).map(({ path }) => path)));
  let worst: Disagreement | undefined;
  const rank = ({ matters, isByName }: Disagreement) => 2 * Number(matters) + Number(!isByName);
  for (const [one, other] of overlaps(first, later)) {
    const isByName = agree(one, other);
    const areNamed = one.member.name !== undefined && other.member.name !== undefined;
    const hasMoved = areNamed && one.path !== other.path && (laterPaths?.has(one.path) || firstPaths?.has(other.path));
    if (isByName && !hasMoved) continue;
    const found: Disagreement = { leaves: [one, other], matters: isUsed(first, one) && isUsed(later, other), isByName };
    if (!worst || rank(found) > rank(worst)) worst = found;
  }
  return worst;
}

function describe(first: Stage, later: Stage, { leaves: [one, other], matters }: Disagreement): string {
  const side = ({ title }: Stage, { path, member, begin }: Leaf) =>
    `${title} has ${path} (${member.type}) at offset ${begin}`;
  const isHidden = one.begin === other.begin && one.member.type === other.member.type && !agree(one, other);
  const sides = `${side(first, one)}, where ${side(later, other)}${isHidden ? " with another layout inside" : ""}.`;
  return matters ? sides : `${sides} The code does not use both.`;
}

/** Two views of one buffer can be meant, so this only warns. */
export function compareBuffers(first: Side, later: Side, slot: string, report: Report): void {
  const found = disagreementOf(first, later);
  if (!found) return;
  const message = `in the buffer at ${slot}, ${describe(first[0], later[0], found)}`;
  report("warning", "buffer-mismatch", message, [later[0], found.leaves[1].member], [first[0], found.leaves[0].member]);
}

/** Each stage is compared with this many before it, which is all of a graphics pipeline. */
const mostCompared = 4;

export function linkPushConstants(stages: Stage[], report: Report): PushConstantRange[] {
  const sides = stages.flatMap((stage) => {
    const block = stage.reflection.pushConstants.find(({ id }) => stage.entryPoint.uses.includes(id));
    return block ? [[stage, block] as Side] : [];
  });
  const byModel = new Map<string, { begin: number; end: number }>();
  for (const [at, later] of sides.entries()) {
    for (const first of sides.slice(Math.max(0, at - mostCompared), at)) {
      const found = disagreementOf(first, later);
      if (!found) continue;
      const [one, other] = found.leaves;
      const message = `in the push constants, ${describe(first[0], later[0], found)}`;
      const severity = found.matters && !found.isByName ? "error" : "warning";
      report(severity, "push-constant-mismatch", message, [later[0], other.member], [first[0], one.member]);
      break;
    }
    // Vulkan allows one range for each kind of stage.
    const [{ entryPoint }, { struct }] = later;
    const known = byModel.get(entryPoint.model) ?? { begin: Infinity, end: 0 };
    const begin = (struct?.members ?? []).reduce((least, { offset = 0 }) => Math.min(least, offset), known.begin);
    byModel.set(entryPoint.model, { begin, end: Math.max(known.end, struct?.size ?? 0) });
  }
  const ranges: PushConstantRange[] = [];
  for (const [model, { begin, end }] of byModel) {
    if (end <= begin) continue;
    const offset = 4 * Math.floor(begin / 4);
    const size = 4 * Math.ceil(end / 4) - offset;
    const same = ranges.find((range) => range.offset === offset && range.size === size);
    if (same) same.stages.push(model);
    else ranges.push({ stages: [model], offset, size });
  }
  return ranges;
}
