// Imports point one way in the TypeScript, as includes do in the core.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./project.js";

/** The parts of web/, lowest first. Each may import only from the rows above its own. */
const layers = [
  ["core", "styles"],
  ["state"],
  ["ui"],
  ["listing", "graph"],
  ["details", "outline", "editor", "search", "examples", "stepping", "comparing", "running"],
  ["views"],
  ["learn"],
  ["shell"],
  ["page"],
  ["element.tsx", "vite.config.ts"],
];

/** Every relative import under a folder, static or dynamic, as the paths of two files within it. */
function importsIn(folder) {
  const files = readdirSync(join(root, folder), { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  return files.flatMap((file) =>
    [
      ...readFileSync(join(root, folder, file), "utf8").matchAll(
        /(import type [^;]*?)?(?:from |import\(?\s*)"(\.[^"?]+)/g,
      ),
    ]
      .map(([, typeOnly, path]) => ({ from: file, to: join(dirname(file), path), typeOnly: Boolean(typeOnly) }))
      .filter(({ to }) => !to.startsWith("..")),
  );
}

/** One circle among the edges, as the names along it, or nothing. */
function circleIn(edges) {
  const cleared = new Set();
  function search(path) {
    const last = path.at(-1);
    if (path.indexOf(last) < path.length - 1) return path.slice(path.indexOf(last));
    if (cleared.has(last)) return undefined;
    for (const { from, to } of edges) {
      const circle = from === last && search([...path, to]);
      if (circle) return circle;
    }
    cleared.add(last);
    return undefined;
  }
  return edges.map(({ from }) => search([from])).find(Boolean);
}

const web = importsIn("web");
const partOf = (file) => file.split("/")[0];
const layerOf = (file) => layers.findIndex((parts) => parts.includes(partOf(file)));

test("each part of web/ imports only the parts below it", () => {
  expect(web.length).toBeGreaterThan(100);
  expect(web.flatMap(({ from, to }) => [from, to]).filter((file) => layerOf(file) < 0)).toEqual([]);
  const upwards = web.filter(({ from, to }) => partOf(from) !== partOf(to) && layerOf(to) >= layerOf(from));
  expect(upwards.map(({ from, to }) => `${from} imports ${to}`)).toEqual([]);
});

test("views build on each other in no circle", () => {
  const viewOf = (file) => file.split("/")[1];
  const between = web
    .filter(({ from, to }) => partOf(from) === "views" && partOf(to) === "views" && viewOf(from) !== viewOf(to))
    .map(({ from, to }) => ({ from: viewOf(from), to: viewOf(to) }));
  expect(between).toContainEqual({ from: "steps", to: "blocks" });
  expect(circleIn(between)).toBeUndefined();
});

test.each(["web", "bindings"])("no file of %s/ needs itself in order to load", (folder) => {
  expect(circleIn(importsIn(folder).filter(({ typeOnly }) => !typeOnly))).toBeUndefined();
});

test("a circle is found where there is one", () => {
  const edges = ["ab", "bc", "cd", "db"].map(([from, to]) => ({ from, to }));
  expect(circleIn(edges)).toEqual(["b", "c", "d", "b"]);
});
