import type { Handle } from "./handle.ts";
import type { ModuleInterface, Reflection, SpecializationConstant, StaticCost, StaticCosts } from "./reflect/types.ts";

export interface ReflectMethods {
  /** Without the costs, which take the most time on a large module. */
  reflect(options: { costs: false }): ModuleInterface;
  /** Descriptors, layouts, inputs, outputs and costs. */
  reflect(options?: { costs?: true }): Reflection;
}

/** The core gives the bits of a double or of a 64-bit integer. */
function defaultOf({ type, default: digits }: SpecializationConstant): SpecializationConstant["default"] {
  const bits = BigInt(digits ?? 0);
  if (type === "bool") return bits !== 0n;
  if (/^[iu]/.test(type)) {
    const whole = type.startsWith("i") ? BigInt.asIntN(64, bits) : bits;
    return Number.isSafeInteger(Number(whole)) ? Number(whole) : String(whole);
  }
  const [number] = new Float64Array(BigUint64Array.of(bits).buffer);
  return Number.isFinite(number) ? number : String(number);
}

function together(costs: StaticCost[]): StaticCost {
  const sum = (key: keyof StaticCost) => costs.reduce((total, cost) => total + cost[key], 0);
  const peak = (key: keyof StaticCost) => costs.reduce((most, cost) => Math.max(most, cost[key]), 0);
  return {
    arithmetic: sum("arithmetic"),
    texture: sum("texture"),
    memory: sum("memory"),
    branches: sum("branches"),
    calls: sum("calls"),
    barriers: sum("barriers"),
    loopDepth: peak("loopDepth"),
    liveValues: peak("liveValues"),
  };
}

export function reflectMethods(handle: Handle): ReflectMethods {
  function reflect(options?: { costs?: boolean }): ModuleInterface | Reflection {
    const found = handle.json<ModuleInterface>((core, module) => core.reflect(module));
    for (const constant of found.specializationConstants) {
      if (constant.default !== undefined) constant.default = defaultOf(constant);
    }
    if (options?.costs === false) return found;
    const costs = handle.json<Omit<StaticCosts, "entryPoints">>((core, module) => core.costs(module));
    const byId = new Map(costs.functions.map((cost) => [cost.id, cost]));
    const entryPoints = found.entryPoints.map(({ functions }) =>
      together(functions.flatMap((id) => byId.get(id) ?? [])),
    );
    return { ...found, costs: { entryPoints, ...costs } };
  }
  return { reflect } as ReflectMethods;
}
