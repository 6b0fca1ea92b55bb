// The options of `diagnostics`, which are the flags of spirv-val. The command and the page make theirs from this table.
import { choice, wholeNumber } from "./arguments.ts";
import { SpirvError } from "./error.ts";

/** What `targetEnv` may be. */
export const targetEnvironments: readonly string[] = [
  ...["1.0", "1.1", "1.1spv1.4", "1.2", "1.3", "1.4"].map((version) => `vulkan${version}`),
  ...["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"].map((version) => `spv${version}`),
  ...["1.2", "2.0", "2.1", "2.2"].flatMap((version) => [`opencl${version}`, `opencl${version}embedded`]),
  ...["4.0", "4.1", "4.2", "4.3", "4.5"].map((version) => `opengl${version}`),
];

const switches = {
  relaxBlockLayout: "let a vector be aligned like its components, as Vulkan 1.1 does",
  uniformBufferStandardLayout: "lay uniform buffers out like storage buffers (std430)",
  scalarBlockLayout: "let every member be aligned like its scalars",
  workgroupScalarBlockLayout: "the same for blocks in Workgroup storage",
  skipBlockLayout: "do not check offsets and strides",
  relaxLogicalPointer: "let variables hold logical pointers, and functions return them",
  relaxStructStore: "let a struct be stored to another struct type of the same layout",
  allowLocalsizeid: "allow LocalSizeId before Vulkan 1.3",
  allowOffsetTextureOperand: "allow the Offset image operand outside gathers in Vulkan",
  allowVulkan32BitBitwise: "allow bit operations on any width in Vulkan",
  beforeHlslLegalization: "allow what DXC emits before it legalizes",
};

const limits = {
  maxStructMembers: "members of a struct",
  maxStructDepth: "depth of nested structs",
  maxLocalVariables: "variables in Function storage",
  maxGlobalVariables: "variables in any other storage",
  maxSwitchBranches: "cases of a switch",
  maxFunctionArgs: "parameters of a function",
  maxControlFlowNestingDepth: "depth of nested constructs",
  maxAccessChainIndexes: "indexes of an access chain",
  maxIdBound: "id bound",
};

const descriptorLayouts = {
  bufferDescriptorLayout: "a buffer's or an acceleration structure's",
  imageDescriptorLayout: "an image's",
  samplerDescriptorLayout: "a sampler's",
  tensorDescriptorLayout: "a tensor's",
};

/** Each option is spirv-val's flag in camel case. A descriptor layout is `"size:alignment"`, in bytes. */
export type ValidationOptions = { targetEnv?: string } & { [Name in keyof typeof switches]?: boolean } & {
  [Name in keyof typeof limits]?: number;
} & { [Name in keyof typeof descriptorLayouts]?: string };

export interface ValidationOption {
  name: Exclude<keyof ValidationOptions, "targetEnv">;
  /** Such as `--relax-block-layout`. */
  flag: string;
  kind: "switch" | "limit" | "descriptor-layout";
  description: string;
}

const optionsOf = (kind: ValidationOption["kind"], table: Record<string, string>, describe = (text: string) => text) =>
  Object.entries(table).map(([name, text]) => ({
    name: name as ValidationOption["name"],
    flag: `--${name.replace(/[A-Z]|\d+/g, "-$&").toLowerCase()}`,
    kind,
    description: describe(text),
  }));

/** Every option but `targetEnv`. */
export const validationOptions: readonly ValidationOption[] = [
  ...optionsOf("switch", switches),
  ...optionsOf("limit", limits, (what) => `the limit on the ${what}`),
  ...optionsOf("descriptor-layout", descriptorLayouts, (whose) => `the size and alignment of ${whose} descriptor`),
];

function checkedValue({ name, kind }: ValidationOption, value: unknown): boolean | number | number[] {
  if (kind === "limit") return wholeNumber(value as number, `option ${name}`);
  if (kind === "switch" && typeof value === "boolean") return value;
  if (kind === "descriptor-layout" && /^[1-9]\d{0,8}:[1-9]\d{0,8}$/.test(String(value))) {
    return String(value).split(":").map(Number);
  }
  const wanted = kind === "switch" ? "true or false" : 'a size and an alignment, such as "32:16"';
  throw new SpirvError("bad-argument", `The option ${name} must be ${wanted}, not ${String(value)}.`);
}

/** The options as the core reads them. A misspelt one is refused, since its rules would silently stay off. */
export function checkedOptions({ targetEnv, ...others }: ValidationOptions): object {
  if (targetEnv !== undefined) choice(targetEnv, targetEnvironments, "target environment");
  const checked = Object.entries(others)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const option = validationOptions.find((known) => known.name === name);
      if (!option) throw new SpirvError("bad-argument", `There is no validation option called ${name}.`);
      return [name, checkedValue(option, value)];
    });
  return { targetEnv, ...Object.fromEntries(checked) };
}
