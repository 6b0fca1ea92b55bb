// The flags that choose the rules of validation, which are those of spirv-val.
import { type Command, InvalidArgumentError, Option } from "commander";
import { targetEnvironments, type ValidationOption, type ValidationOptions, validationOptions } from "spirv-inspector";

function limit(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 0xffffffff) return Number(text);
  throw new InvalidArgumentError("Give a whole number.");
}

function descriptorLayout(text: string): string {
  if (/^[1-9]\d{0,8}:[1-9]\d{0,8}$/.test(text)) return text;
  throw new InvalidArgumentError("Give a size and an alignment, such as 32:16.");
}

function flagFor({ flag, kind, description }: ValidationOption): Option {
  if (kind === "switch") return new Option(flag, description);
  if (kind === "limit") return new Option(`${flag} <number>`, description).argParser(limit);
  return new Option(`${flag} <size:alignment>`, description).argParser(descriptorLayout);
}

export function addValidationFlags(command: Command): void {
  command.addOption(new Option("--target-env <env>", "add the rules of an API").choices(targetEnvironments));
  for (const option of validationOptions) command.addOption(flagFor(option));
}

/** Commander names each flag's value in camel case, as the API names its options. */
export function chosenRules(flags: Record<string, unknown>): ValidationOptions {
  const names = ["targetEnv", ...validationOptions.map(({ name }) => name)];
  return Object.fromEntries(names.map((name) => [name, flags[name]]));
}
