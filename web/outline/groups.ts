import type { RemoteModule } from "../core/remote-module.ts";
import { counted } from "../ui/format.ts";

export interface Item {
  text: string;
  note?: string;
  instruction: number;
  id?: number;
}

export interface Group {
  title: string;
  items: Item[];
}

export const groupsFoldedAtFirst = ["Constants", "Types"];

export async function outlineGroups(module: RemoteModule): Promise<Group[]> {
  const declarations = await module.ask("declarations");
  const ofKind = (wanted: string) =>
    declarations
      .filter(({ kind }) => kind === wanted)
      .map(({ id, label, blockName, instruction, storageClass }) => ({
        id,
        instruction,
        text: blockName === undefined ? `%${label}` : `%${label} (${blockName})`,
        note: storageClass,
      }));
  const entryPoints = module.entryPoints.map(({ name, model, instruction }) => ({
    text: name,
    note: model,
    instruction,
  }));
  const functions = module.functions.map(({ id, label, instruction, blockCount }) => ({
    id,
    instruction,
    text: `%${label}`,
    note: blockCount === 0 ? "imported" : counted(blockCount, "block"),
  }));
  return [
    { title: "Entry points", items: entryPoints },
    { title: "Functions", items: functions },
    { title: "Globals", items: ofKind("variable") },
    { title: "Constants", items: ofKind("constant") },
    { title: "Types", items: ofKind("type") },
  ];
}
