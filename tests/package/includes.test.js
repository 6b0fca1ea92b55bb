import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./project.js";

const base = ["grammar", "module"];
const belowAnalysis = [...base, "text", "semantics"];
const belowTools = [...belowAnalysis, "analysis"];
const mayInclude = {
  grammar: [],
  module: ["grammar"],
  text: base,
  semantics: base,
  analysis: belowAnalysis,
  validate: belowTools,
  diff: belowTools,
  run: belowTools,
  inspect: belowTools,
  reflect: belowTools,
  transform: [...belowTools, "validate"],
  wgsl: belowTools,
};

const sourcesIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((file) => /\.(h|cpp|tsx?)$/.test(file))
    .map((file) => readFileSync(join(root, folder, file), "utf8"));

const layers = readdirSync(join(root, "core"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

test.each(layers)("core/%s includes only the layers below it", (layer) => {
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
