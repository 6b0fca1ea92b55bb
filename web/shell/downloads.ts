import type { RemoteModule } from "../core/remote-module.ts";
import type { Store } from "../state/store.ts";
import { download, stem } from "../ui/download.ts";

/** Saves the module on show, in each of its forms. */
export function downloads({ work, module, draft, listingMode, report }: Store) {
  const save = (ending: string, content: (shown: RemoteModule) => Promise<unknown>) => async () => {
    const name = `${stem(work.value?.name ?? "module")}${ending}`;
    try {
      if (module.value) download(name, (await content(module.value)) as BlobPart);
    } catch (error) {
      report(`Could not save ${name}`, error);
    }
  };
  // What the user typed has their comments, and may not assemble yet.
  const assembly = async (shown: RemoteModule) =>
    (work.value?.shown === 0 ? draft.value : undefined) ??
    shown.ask("disassemble", { rawIds: listingMode.value === "raw" });
  return [
    { label: "Download .spv", detail: "The binary", run: save(".spv", (shown) => shown.ask("toBinary")) },
    { label: "Download .spvasm", detail: "Assembly text", run: save(".spvasm", assembly) },
  ];
}
