import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./project.js";

const base = ["grammar", "module"];
const mayInclude = {
  grammar: [],
  module: ["grammar"],
  text: base,
  analysis: base,
  inspect: [...base, "text", "analysis"],
  transform: [...base, "text", "analysis"],
  wgsl: [...base, "text", "analysis"],
};

const sourcesIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((file) => /\.(h|cpp|tsx?)$/.test(file))
    .map((file) => readFileSync(join(root, folder, file), "utf8"));

test.each(Object.keys(mayInclude))("core/%s includes only the layers below it", (layer) => {
  const included = sourcesIn(`core/${layer}`).flatMap((text) =>
    [...text.matchAll(/^#include "(\w+)\//gm)].map(([, folder]) => folder),
  );
  expect(included).toContain(layer);
  expect([...new Set(included)].filter((folder) => folder !== layer && !mayInclude[layer].includes(folder))).toEqual(
    [],
  );
});

test.each(["web", "bindings/cli"])("%s reaches the core only through the package's entry point", (folder) => {
  const imports = sourcesIn(folder).flatMap((text) => [...text.matchAll(/from "([^"]+)"/g)].map(([, path]) => path));
  expect(imports).toContain("spirv-inspector");
  expect(imports.filter((path) => /\/(api|build)\//.test(path))).toEqual([]);
});
