import { Download } from "lucide-preact";
import { render, type VNode } from "preact";
import { useRef } from "preact/hooks";
import { useStore, useWork } from "../state/store.ts";
import { download, stem } from "../ui/download.ts";
import { Menu } from "../ui/menu.tsx";
import { inSlices } from "../ui/slices.ts";
import { type Drawing, type Marks, smallWidth } from "./drawing.ts";
import { LineSample, stylesIn } from "./legend.tsx";
import { markedEdges, shapesOf } from "./scene.tsx";

const margin = 24;
const legendRow = 18;
const paint = ["fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin", "opacity"];
const lettering = ["fill", "font-family", "font-size", "font-weight", "text-anchor", "opacity"];

/** Drawing programs know neither the page's variables nor `color()`, so a colour is painted and read back. */
function plainColours() {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  return (value: string) => {
    if (!pixel || !value.startsWith("color(")) return value;
    pixel.fillStyle = value;
    pixel.fillRect(0, 0, 1, 1);
    return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3).join(", ")})`;
  };
}

/** A file that stands alone: each shape is drawn inside `host`, and keeps the style that it gets there. */
async function toSvg(host: HTMLElement, drawing: Drawing, marks: Marks): Promise<Blob> {
  const plain = plainColours();
  const styles = new Map<string, [string, string][]>();
  function freeze(element: Element, context: string) {
    const path = `${context} ${element.tagName}.${element.getAttribute("class")}`;
    const properties =
      { text: lettering, tspan: ["fill", "font-weight"], g: ["opacity"], svg: [] }[element.tagName] ?? paint;
    const style =
      styles.get(path) ?? properties.map((name) => [name, plain(getComputedStyle(element).getPropertyValue(name))]);
    styles.set(path, style);
    for (const child of element.children) freeze(child, path);
    for (const name of element.getAttributeNames()) if (/^(role|aria-|data-)/.test(name)) element.removeAttribute(name);
    for (const [name, value] of style) if (name !== "opacity" || value !== "1") element.setAttribute(name, value);
  }

  const legend = stylesIn(drawing.edges);
  const width = Math.max(drawing.width, ...legend.map(({ label }) => 36 + smallWidth(label))) + 2 * margin;
  const height = drawing.height + 3 * margin + legend.length * legendRow;
  const shapes: VNode[] = [
    <rect key="paper" class="graph-paper" x={-margin} y={-margin} width={width} height={height} />,
    ...shapesOf(drawing, { marks, bold: markedEdges(drawing, marks) }),
    ...legend.map((style, index) => (
      <g key={style.label} transform={`translate(0 ${drawing.height + margin + index * legendRow})`}>
        <LineSample style={style} />
        <text class="graph-detail" x="36" y="10">
          {style.label}
        </text>
      </g>
    )),
  ];
  const view = `width="${width}" height="${height}" viewBox="${-margin} ${-margin} ${width} ${height}"`;
  const parts = [`<svg xmlns="http://www.w3.org/2000/svg" ${view}>\n`];
  const stage = host.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  const serializer = new XMLSerializer();
  function write(shape: VNode) {
    render(shape, stage);
    for (const element of stage.children) {
      freeze(element, "");
      parts.push(serializer.serializeToString(element).replace(/ xmlns="[^"]*"/, ""), "\n");
    }
    render(null, stage);
  }
  await inSlices(shapes, write, 16);
  stage.remove();
  return new Blob([...parts, "</svg>\n"]);
}

interface Props {
  /** Goes into the file's name. */
  name: string;
  drawing?: Drawing;
  marks: Marks;
  dot(): string;
}

export function ExportMenu({ name, drawing, marks, dot }: Props) {
  const { report } = useStore();
  const file = `${stem(useWork().name)}.${name}`;
  const host = useRef<HTMLDivElement>(null);
  async function saveSvg() {
    try {
      if (host.current && drawing) download(`${file}.svg`, await toSvg(host.current, drawing, marks), "image/svg+xml");
    } catch (error) {
      report("Could not export the graph", error);
    }
  }
  const items = [
    ...(drawing ? [{ label: "SVG", detail: "The picture, as it is marked here", run: saveSvg }] : []),
    {
      label: "DOT",
      detail: "The whole graph, for Graphviz",
      run: () => download(`${file}.dot`, dot(), "text/vnd.graphviz"),
    },
  ];
  return (
    <>
      <Menu label="Export the graph" icon={Download} iconOnly items={items} />
      <div ref={host} hidden />
    </>
  );
}
