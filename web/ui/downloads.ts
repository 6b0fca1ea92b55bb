import { withStage } from "../../bindings/shader-stage.ts";
import type { RemoteModule } from "../core/remote-module.ts";
import type { Store } from "../state/store.ts";
import { writtenText } from "../state/text.ts";
import { moduleAt } from "../state/work.ts";
import { download, stem } from "./download.ts";

/** Saves a module in each of its forms: the one after `step` passes, or else the one on show. */
export function downloads(store: Store, step?: number) {
  const { work, draft, draftFailure, notice, glsl, isBlank } = store;

  async function save(ending: string, content: (module: RemoteModule) => Promise<BlobPart>) {
    if (!work.value) return;
    const name = `${stem(work.value.name)}${ending}`;
    try {
      download(name, await content(moduleAt(work.value, step ?? work.value.shown)));
    } catch (error) {
      store.report(`Could not save ${name}`, error);
    }
  }

  /** What is made from a module leaves out any text that has not assembled. */
  async function saveIfCurrent(ending: string, content: (module: RemoteModule) => Promise<BlobPart>) {
    await store.assembleDraft();
    if (!draftFailure.value) return save(ending, content);
    function run() {
      notice.value = undefined;
      void save(ending, content);
    }
    notice.value = {
      kind: "error",
      title: "Nothing was downloaded",
      ...(isBlank.value
        ? { detail: "The GLSL does not compile." }
        : {
            detail: `Your text does not ${glsl.value ? "compile" : "assemble"}, so the file would be of an older version.`,
            action: { label: "Download the older version", run },
          }),
    };
  }

  async function saveAssembly() {
    const rawIds = store.listingMode.value === "raw" && !store.editing.value;
    const disassemble = (module: RemoteModule) => module.ask("disassemble", { rawIds });
    if (glsl.value || (step ?? work.value?.shown) !== 0) return saveIfCurrent(".spvasm", disassemble);
    // What somebody wrote has their comments and names, and may not assemble yet.
    await store.assembleDraft();
    return save(
      ".spvasm",
      async (module) => draft.value ?? (rawIds ? undefined : await writtenText(module)) ?? disassemble(module),
    );
  }

  function saveGlsl() {
    if (work.value && glsl.value)
      download(withStage(work.value.name, glsl.value.stage), draft.value ?? glsl.value.text);
  }

  return [
    {
      label: "Download .spv",
      detail: "The binary",
      run: () => saveIfCurrent(".spv", (module) => module.ask("toBinary")),
    },
    { label: "Download .spvasm", detail: "Assembly text", run: saveAssembly },
    ...(glsl.value ? [{ label: "Download the GLSL", detail: "The source", run: saveGlsl }] : []),
  ];
}
