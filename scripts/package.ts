// Builds the parts of dist/ that are not the page: the library, the command and the type declarations.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { root, runPackage } from "./shell.ts";

const shared: BuildOptions = { absWorkingDir: root, bundle: true, packages: "external", target: "es2022" };

export async function buildLibrary(): Promise<void> {
  const node = { ...shared, platform: "node", entryPoints: ["bindings/api/node.ts"] } satisfies BuildOptions;
  await Promise.all([
    build({ ...shared, entryPoints: ["bindings/api/index.ts"], format: "esm", outfile: "dist/browser.js" }),
    build({ ...node, format: "esm", outfile: "dist/node.js" }),
    build({
      ...node,
      format: "cjs",
      outfile: "dist/node.cjs",
      define: { "import.meta.url": "moduleUrl" },
      banner: { js: '"use strict";\nconst moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
    }),
    build({
      ...node,
      entryPoints: ["bindings/cli/main.ts"],
      format: "esm",
      outdir: "dist",
      entryNames: "cli",
      chunkNames: "cli-[name]",
      splitting: true,
      // The command reaches the library as any program does, by the package's name.
      tsconfigRaw: {},
    }),
  ]);
  copyFileSync(`${root}build/wasm/spirv-inspector.wasm`, `${root}dist/spirv-inspector.wasm`);
}

export function buildDeclarations(): void {
  runPackage("dts-bundle-generator", [
    ...["--silent", "--no-banner", "--no-check", "--export-referenced-types=false"],
    ...["--project", "tsconfig.json", "-o", "build/index.d.ts", "bindings/api/index.ts"],
  ]);
  // A user's compiler may target a version of the language without `Symbol.dispose`.
  const declarations = `/// <reference lib="esnext.disposable" />\n${readFileSync(`${root}build/index.d.ts`, "utf8")}`;
  for (const name of ["index.d.ts", "index.d.cts"]) writeFileSync(`${root}dist/${name}`, declarations);
}
