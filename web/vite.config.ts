import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { glslangFactory } from "../scripts/glslang-factory.ts";
import { workerNotices } from "../scripts/worker-notices.ts";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

const noticesName = "third-party-notices.md";
const notices = workerNotices(path(`../dist/page/${noticesName}`));

export default defineConfig({
  root: path("."),
  // Relative, so that the page runs from any folder of a static host.
  base: "./",
  publicDir: false,
  resolve: {
    alias: [
      { find: /^spirv-inspector$/, replacement: path("../bindings/api/index.ts") },
      { find: /^spirv-inspector\/(?=spirv-inspector\.wasm)/, replacement: path("../build/wasm/") },
    ],
  },
  plugins: [notices.inPage],
  worker: { format: "es", plugins: () => [notices.inWorkers, glslangFactory] },
  build: {
    outDir: path("../dist/page"),
    emptyOutDir: true,
    // The first browsers with light-dark(), relative colours, popovers and vertical sliders.
    target: ["chrome124", "firefox128", "safari18"],
    modulePreload: {
      polyfill: false,
      // An app that bundles element.js renames its chunks, so scripts must not preload them by name.
      resolveDependencies: (_, chunks, { hostType }) => (hostType === "html" ? chunks : []),
    },
    reportCompressedSize: false,
    license: { fileName: noticesName },
    // Graphviz is one large chunk, loaded on demand.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      input: { index: path("index.html"), element: path("element.tsx") },
      output: { entryFileNames: ({ name }) => (name === "element" ? "element.js" : "assets/[name]-[hash].js") },
    },
  },
});
