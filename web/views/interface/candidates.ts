// The entry points of all open modules, from which the stages of a pipeline are picked.
import { useMemo } from "preact/hooks";
import type { ModuleInterface } from "spirv-inspector";
import type { Core } from "../../core/core.ts";
import type { Source } from "../../core/protocol.ts";
import { RemoteModule } from "../../core/remote-module.ts";
import { distinctName } from "../../state/comparing.ts";
import { currentVersion } from "../../state/open-module.ts";
import { type Query, useAsync } from "../../state/query.ts";
import { useStore, useWork } from "../../state/store.ts";

export interface Candidate {
  /** Those of the module on show do not name it, so that they hold in a link too. */
  key: string;
  /** The id of an open module; absent for the one on show. */
  other?: string;
  fileName: string;
  shownAt: number;
  module: ModuleInterface;
  entryPoint: number;
  name: string;
  model: string;
}

async function reflectOnce(core: Core, source: Source, name: string): Promise<ModuleInterface> {
  const module = await RemoteModule.load(core, source, name);
  return module.ask("reflect").finally(() => module.release());
}

export function useCandidates(shown: ModuleInterface): Query<Candidate[]> {
  const { core, modules } = useStore();
  const work = useWork();
  const others = modules.value.filter(({ id }) => id !== work.id);
  const identities = others.map(({ id }) => id).join();
  const reflections = useMemo(() => new Map<Source, ModuleInterface>(), [identities]);
  return useAsync(async () => {
    const candidates: Candidate[] = [];
    for (const open of modules.peek()) {
      const other = open.id === work.id ? undefined : open.id;
      const source = currentVersion(open);
      const module = other ? (reflections.get(source) ?? (await reflectOnce(core, source, open.name))) : shown;
      if (other) reflections.set(source, module);
      const about = { other, module, fileName: distinctName(open, modules.peek()), shownAt: open.shownAt };
      for (const [entryPoint, { name, model }] of module.entryPoints.entries()) {
        candidates.push({ ...about, key: `${other ?? ""}/${entryPoint}`, entryPoint, name, model });
      }
    }
    return candidates;
  }, [shown, identities, ...others.map(currentVersion)]);
}

const isGraphics = (model: string) => /^(Vertex|Tessellation|Geometry|Task|Mesh|Fragment)/.test(model);
const stemOf = ({ fileName }: Candidate) => fileName.split(".")[0];

/** An entry point, with one of each other stage: from its own module, from a namesake, or else the last one shown. */
export function likeliestPipeline(candidates: Candidate[], entryPoint = 0): Candidate[] {
  const own = candidates.find((candidate) => !candidate.other && candidate.entryPoint === entryPoint);
  if (!own || !isGraphics(own.model)) return own ? [own] : [];
  const nearness = (candidate: Candidate) => (!candidate.other ? 2 : Number(stemOf(candidate) === stemOf(own)));
  const byModel = new Map([[own.model, own]]);
  for (const candidate of candidates.toSorted((a, b) => nearness(b) - nearness(a) || b.shownAt - a.shownAt)) {
    const { model } = candidate;
    const hasMesh = byModel.has("MeshEXT") || byModel.has("MeshNV");
    const fits = nearness(candidate) > 0 ? isGraphics(model) : model === "Fragment" || (model === "Vertex" && !hasMesh);
    if (fits && !byModel.has(model)) byModel.set(model, candidate);
  }
  return [...byModel.values()];
}
