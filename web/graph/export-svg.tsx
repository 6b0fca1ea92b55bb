// A drawing as an SVG file that needs neither the page nor a browser.
import { render, type VNode } from "preact";
import { inSlices } from "../ui/slices.ts";
import type { Drawing, Marks } from "./drawing.ts";
import { boundsOf } from "./geometry.ts";
import { type Label, placeLabels } from "./labels.ts";
import { legendOf, Sample } from "./legend.tsx";
import { smallWidth } from "./lettering.ts";
import { markedEdges } from "./marked-edges.ts";
import { shapesOf } from "./scene.tsx";

const margin = 24;
const legendRow = 18;
const paint = ["fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin", "opacity"];
const lettering = ["fill", "font-family", "font-size", "font-weight", "text-anchor", "opacity"];
/** `data-node` and `data-edge` stay, so that a program can find the graph in the picture. */
const forThePage = /^(role|aria-|data-(?!node|edge))/;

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
export async function toSvgFile(host: HTMLElement, drawing: Drawing, marks: Marks): Promise<Blob> {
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
    for (const name of element.getAttributeNames()) if (forThePage.test(name)) element.removeAttribute(name);
    for (const [name, value] of style) if (name !== "opacity" || value !== "1") element.setAttribute(name, value);
  }

  const labels: Label[] = [];
  await inSlices(placeLabels(drawing, marks), (label) => labels.push(label));
  const bold = markedEdges(drawing, marks);
  const legend = legendOf(drawing.edges, marks);
  const legendBox = {
    x: 0,
    y: drawing.height + margin,
    width: Math.max(0, ...legend.map(({ label }) => 36 + smallWidth(label))),
    height: legend.length * legendRow,
  };
  // Tags and arcs may reach past the drawing's own size.
  const overhanging = [...labels.filter(({ role }) => role === "tag"), ...bold.map(({ edge }) => edge.bounds)];
  const inked = boundsOf(
    [{ ...drawing, x: 0, y: 0 }, legendBox, ...overhanging].flatMap((box) => [
      box,
      { x: box.x + box.width, y: box.y + box.height },
    ]),
  );
  const [x, y] = [inked.x, inked.y].map((start) => Math.floor(start - margin));
  const [width, height] = [inked.width, inked.height].map((length) => Math.ceil(length + 2 * margin));
  const shapes = [
    [<rect key="paper" class="graph-paper" x={x} y={y} width={width} height={height} />],
    shapesOf(drawing, { marks, bold, labels }),
    legend.map((entry, index) => (
      <g key={entry.label} transform={`translate(0 ${legendBox.y + index * legendRow})`}>
        <Sample entry={entry} />
        <text class="graph-detail" x="36" y="10">
          {entry.label}
        </text>
      </g>
    )),
  ];
  const view = `width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}"`;
  // Without xml:space, some renderers drop the spaces between an instruction's words.
  const parts = [`<svg xmlns="http://www.w3.org/2000/svg" xml:space="preserve" ${view}>\n`];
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
  for (const part of shapes) await inSlices(part, write, 16);
  stage.remove();
  return new Blob([...parts, "</svg>\n"]);
}
