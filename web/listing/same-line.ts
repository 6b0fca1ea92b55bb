import { useQuery } from "../state/query.ts";
import { useStore } from "../state/store.ts";

/** For a module that was compiled here: tells whether an instruction came from the same line as the selected one. */
export function useSameLine(): (instruction: number) => boolean {
  const { selection, glsl } = useStore();
  const source = glsl.value && selection.value?.source;
  const runs = useQuery(
    async (module) =>
      source && (await module.ask("sources"))[source.file]?.lines.filter(({ line }) => line === source.line),
    [source?.file, source?.line],
  ).value;
  return (index) =>
    runs?.some(({ instruction, count }) => instruction <= index && index < instruction + count) ?? false;
}
