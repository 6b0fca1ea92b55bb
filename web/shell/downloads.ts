import type { RemoteModule } from "../core/remote-module.ts";
import type { Store } from "../state/store.ts";
import { moduleAt } from "../state/work.ts";
import { download, stem } from "../ui/download.ts";

/** Saves a module in each of its forms: the one after `step` passes, or else the one on show. */
export function downloads({ work, draft, listingMode, report }: Store, step?: number) {
  const save = (ending: string, content: (module: RemoteModule) => Promise<BlobPart>) => async () => {
    if (!work.value) return;
    const name = `${stem(work.value.name)}${ending}`;
    try {
      download(name, await content(moduleAt(work.value, step ?? work.value.shown)));
    } catch (error) {
      report(`Could not save ${name}`, error);
    }
  };
  // What the user typed has their comments, and may not assemble yet.
  const assembly = async (module: RemoteModule) =>
    (module === work.value?.original ? draft.value : undefined) ??
    module.ask("disassemble", { rawIds: listingMode.value === "raw" });
  return [
    { label: "Download .spv", detail: "The binary", run: save(".spv", (module) => module.ask("toBinary")) },
    { label: "Download .spvasm", detail: "Assembly text", run: save(".spvasm", assembly) },
  ];
}
