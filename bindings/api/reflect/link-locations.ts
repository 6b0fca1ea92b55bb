// Matches one stage's outputs with the next one's inputs, component by component, as Vulkan does.
import { nameOf, type Report, type Stage } from "./stage.ts";
import type { StageVariable } from "./types.ts";

export interface StageConnection {
  /** Indexes into the stages that were given. */
  from: number;
  to: number;
  /** One of the two is absent where the other has no partner. */
  output?: StageVariable;
  input?: StageVariable;
}

/** Far more than any device has. Of a variable that goes on past it, only the start is compared. */
const mostLocations = 4096;

/** A number for each 32-bit component that it takes. Those of a patch are numbered apart. */
function* slotsOf({ location = 0, component = 0, locations = 1, components = 1, scalar, perPatch }: StageVariable) {
  const words = Math.min(components * (/64|address/.test(scalar ?? "") ? 2 : 1), 8);
  const end = Math.max(location + 1, Math.min(location + locations, mostLocations));
  for (let at = location; at < end; at += words > 4 ? 2 : 1) {
    for (let word = 0; word < words; word++) yield 2 * (4 * at + component + word) + Number(perPatch ?? false);
  }
}

/** Who has each slot. Variables that overlap are the validator's to report, so the later one gets what is left. */
function ownersOf(variables: StageVariable[]): Map<number, StageVariable> {
  const owners = new Map<number, StageVariable>();
  for (const variable of variables) {
    for (const slot of slotsOf(variable)) {
      if (owners.has(slot)) break;
      owners.set(slot, variable);
    }
  }
  return owners;
}

const titleOf = (variable: StageVariable) => `${nameOf(variable)}${variable.path}`;
const slotOf = ({ location, component }: StageVariable) =>
  `location ${location}${component ? `, component ${component}` : ""}`;
const shapeOf = ({ location, component, arrays, components, matrix }: StageVariable) =>
  [location, component, components, matrix?.columns, ...arrays.map(({ count }) => count)].join();
const interpolationOf = ({ interpolation, sampling }: StageVariable) =>
  interpolation === "flat" || sampling === "center" ? interpolation : `${interpolation} at the ${sampling}`;

/** Integers and doubles are flat whatever the output says. */
const isInterpolated = ({ scalar, perPrimitive, arrayed }: StageVariable) =>
  (scalar === "f32" || scalar === "f16") && !perPrimitive && !arrayed;

interface Supply {
  outputs: Set<StageVariable>;
  hasGap: boolean;
}

function checkInput(producer: Stage, consumer: Stage, input: StageVariable, supply: Supply, report: Report): void {
  const outputs = [...supply.outputs];
  const takes = `${consumer.title} takes ${titleOf(input)} at ${slotOf(input)}`;
  // What is never read can do no harm to the picture.
  const severity = input.read ? "error" : "warning";
  const ending = input.read ? "." : ". The input is never read.";
  const output = outputs.find(({ scalar }) => scalar !== input.scalar) ?? outputs[0];
  if (!output) {
    report(severity, "missing-output", `${takes}, where ${producer.title} has no output${ending}`, [consumer, input]);
    return;
  }
  const say = (level: typeof severity, code: string, message: string, about = output) =>
    report(level, code, message, [consumer, input], [producer, about]);
  const types = `${takes} as ${input.type}, but ${producer.title} gives ${titleOf(output)} as ${output.type}`;
  if (output.scalar !== input.scalar || supply.hasGap) {
    say(severity, "type-mismatch", `${types}${ending}`);
  } else if (shapeOf(output) !== shapeOf(input)) {
    const isWider = shapeOf({ ...output, components: input.components }) === shapeOf(input) && outputs.length === 1;
    const advice = isWider
      ? "Vulkan allows that with maintenance4, and WebGPU does not"
      : "Every component is there, in another shape";
    say("warning", "shape-mismatch", `${types}. ${advice}.`);
  }
  const unwritten = outputs.find(({ written }) => !written);
  if (unwritten && input.read && producer.reflection.complete) {
    say("error", "unwritten-output", `${takes}, but ${producer.title} never writes ${titleOf(unwritten)}.`, unwritten);
  }
  if (consumer.entryPoint.model !== "Fragment") return;
  if (output.perPrimitive !== input.perPrimitive) {
    say(severity, "rate-mismatch", `${takes}, and only one of the two stages has it for each primitive${ending}`);
  } else if (interpolationOf(output) !== interpolationOf(input) && isInterpolated(input)) {
    const kinds = `as ${interpolationOf(input)}, but ${producer.title} gives it as ${interpolationOf(output)}`;
    say(
      "warning",
      "interpolation-mismatch",
      `${takes} ${kinds}. Vulkan follows the input; WebGPU needs them to agree.`,
    );
  }
}

const endOf = ({ component = 0, components = 1 }: StageVariable) => component + components;

/** WebGPU passes a location as one vector, which an output that no input takes may make too long. */
function checkWidths(producer: Stage, consumer: Stage, connections: StageConnection[], report: Report): void {
  const widest = new Map<number | undefined, StageVariable>();
  for (const { input } of connections) {
    if (input && endOf(input) >= endOf(widest.get(input.location) ?? input)) widest.set(input.location, input);
  }
  const read = new Set(connections.flatMap(({ input }) => (input?.read ? [input.location] : [])));
  for (const { input: partner, output } of connections) {
    const input = widest.get(output?.location);
    if (partner || !output || !input || !read.has(input.location) || endOf(output) <= endOf(input)) continue;
    const gives = `${producer.title} gives ${titleOf(output)} at ${slotOf(output)}`;
    const message = `${gives}. WebGPU needs ${consumer.title} to declare it too, as it shares that location with ${titleOf(input)}.`;
    report("warning", "shape-mismatch", message, [producer, output], [consumer, input]);
  }
}

export function linkLocations(producer: Stage, consumer: Stage, report: Report): StageConnection[] {
  const located = (variables: StageVariable[]) => variables.filter(({ location }) => location !== undefined);
  const outputs = located(producer.entryPoint.outputs);
  const owners = ownersOf(outputs);
  const supplies = new Map<StageVariable, Supply>();
  for (const [slot, input] of ownersOf(located(consumer.entryPoint.inputs))) {
    const supply = supplies.get(input) ?? { outputs: new Set(), hasGap: false };
    const output = owners.get(slot);
    if (output) supply.outputs.add(output);
    else supply.hasGap = true;
    supplies.set(input, supply);
  }

  const ends = { from: producer.given, to: consumer.given };
  const connections: StageConnection[] = [];
  for (const [input, supply] of supplies) {
    checkInput(producer, consumer, input, supply, report);
    for (const output of supply.outputs) connections.push({ ...ends, output, input });
    if (supply.outputs.size === 0) connections.push({ ...ends, input });
  }
  const taken = new Set(connections.map(({ output }) => output));
  const read = new Set(connections.map(({ input, output }) => input?.read && output));
  for (const output of outputs) {
    if (!taken.has(output)) connections.push({ ...ends, output });
    // The invocations of a control shader read each other's outputs.
    const isShared = output.read && producer.entryPoint.model === "TessellationControl";
    if (read.has(output) || output.captured || isShared || !consumer.reflection.complete) continue;
    const message = `${producer.title} gives ${titleOf(output)} at ${slotOf(output)}, which ${consumer.title} never reads.`;
    report("warning", "unread-output", message, [producer, output]);
  }
  if (consumer.entryPoint.model === "Fragment") checkWidths(producer, consumer, connections, report);
  const locationOf = ({ input, output }: StageConnection) => (input ?? output)?.location ?? 0;
  return connections.sort((a, b) => locationOf(a) - locationOf(b));
}
