import { Download } from "lucide-preact";
import { useRef } from "preact/hooks";
import { useStore, useWork } from "../state/store.ts";
import { download, stem } from "../ui/download.ts";
import { Menu } from "../ui/menu.tsx";
import type { Drawing, Marks } from "./drawing.ts";
import { toDotFile } from "./export-dot.ts";
import { toSvgFile } from "./export-svg.tsx";

interface Props {
  /** Goes into the file's name. */
  name: string;
  drawing?: Drawing;
  marks: Marks;
  /** For a drawing that shows only a part of its graph. */
  whole?: { detail: string; dot(): string };
}

const mediaTypes = { svg: "image/svg+xml", dot: "text/vnd.graphviz" };

/** Saves the picture on show. Both formats are made from the same drawing and marks. */
export function ExportMenu({ name, drawing, marks, whole }: Props) {
  const { report } = useStore();
  const file = `${stem(useWork().name)}.${name}`;
  const host = useRef<HTMLDivElement>(null);
  const saving = (format: keyof typeof mediaTypes, make: () => Promise<Blob | string>, suffix = "") =>
    async function save() {
      try {
        download(`${file}${suffix}.${format}`, await make(), mediaTypes[format]);
      } catch (error) {
        report("Could not export the graph", error);
      }
    };
  const ofPicture = drawing && [
    {
      label: "SVG",
      detail: "The picture, as it is marked here",
      run: saving("svg", () => toSvgFile(host.current as HTMLElement, drawing, marks)),
    },
    {
      label: "DOT",
      detail: "The same nodes and edges, for Graphviz",
      run: saving("dot", () => toDotFile(name, drawing, marks)),
    },
  ];
  const ofWhole = whole && [
    { label: "The whole graph", detail: whole.detail, run: saving("dot", async () => whole.dot(), ".whole") },
  ];
  return (
    <>
      <Menu label="Export the graph" icon={Download} iconOnly items={[...(ofPicture ?? []), ...(ofWhole ?? [])]} />
      <div ref={host} hidden />
    </>
  );
}
