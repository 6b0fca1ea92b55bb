import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const web = fileURLToPath(new URL("../../web/", import.meta.url));

/** What Vite does with an import that ends in `?raw`. */
const rawText = {
  name: "raw text",
  setup(bundler) {
    bundler.onResolve({ filter: /\?raw$/ }, ({ path, importer }) => ({
      path: join(dirname(importer), path.replace("?raw", "")),
      namespace: "raw",
    }));
    bundler.onLoad({ filter: /./, namespace: "raw" }, ({ path }) => ({ contents: readFileSync(path), loader: "text" }));
  },
};

/** The exports of some of the page's TypeScript files, named from web/. */
export async function importFromPage(...files) {
  const contents = files.map((file) => `export * from "./${file}";`).join("\n");
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: web },
    bundle: true,
    format: "esm",
    write: false,
    plugins: [rawText],
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}
