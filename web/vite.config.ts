import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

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
  worker: { format: "es" },
  build: {
    outDir: path("../dist/page"),
    emptyOutDir: true,
    // The first browsers with both light-dark() and popovers.
    target: ["chrome123", "firefox125", "safari17.5"],
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    license: { fileName: "third-party-notices.md" },
    // Graphviz is one large chunk, loaded on demand.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      input: { index: path("index.html"), element: path("element.tsx") },
      output: { entryFileNames: ({ name }) => (name === "element" ? "element.js" : "assets/[name]-[hash].js") },
    },
  },
});
