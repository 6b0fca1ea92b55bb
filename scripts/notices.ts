// Writes the licences of all the third-party code that is compiled or bundled into dist/.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { root } from "./shell.ts";
import { compilerTools } from "./toolchain.ts";

const read = (path: string) => readFileSync(path, "utf8").trim();
const section = ([title, text]: string[]) => `## ${title}\n\n\`\`\`text\n${text}\n\`\`\`\n`;

/** Needs a fresh build of the page, for which Vite lists the npm packages that it bundled. */
export function writeNotices(): void {
  const { prefix, emscripten } = compilerTools();
  const grammar = JSON.parse(read(`${prefix}/include/spirv/unified1/spirv.core.grammar.json`));
  const inTheCore = [
    ["SPIRV-Headers (the grammar tables)", grammar.copyright.join("\n")],
    ["Emscripten", read(`${emscripten}/LICENSE`)],
    ["musl", read(`${emscripten}/system/lib/libc/musl/COPYRIGHT`)],
    ["libc++ and libc++abi", read(`${emscripten}/system/lib/libcxx/LICENSE.TXT`)],
  ];
  const insideViz = [
    "Graphviz and Expat (inside @viz-js/viz)",
    "Graphviz is under the Eclipse Public License, and its source is at https://graphviz.org.\n" +
      "Expat is under the MIT licence, and its source is at https://libexpat.github.io.",
  ];
  // Its package names this text and does not hold it.
  const insideGlslang = ["glslang (inside @webgpu/glslang)", read(`${root}scripts/licences/glslang.txt`)];
  const fromVite = `${root}dist/page/third-party-notices.md`;
  const bundled = read(fromVite).replace(/^[\s\S]*?(?=^## )/m, "");
  const text = [
    "# Third-party notices\n",
    ...[...inTheCore, insideViz, insideGlslang].map(section),
    `${bundled}\n`,
  ].join("\n");
  rmSync(fromVite);
  // The page is also published on its own.
  for (const folder of ["dist", "dist/page"]) writeFileSync(`${root}${folder}/THIRD-PARTY-NOTICES.md`, text);
}
