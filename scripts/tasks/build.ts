// npm run build -- [PART...]: everything, or only some of `library`, `page` and `types`.

import { buildDeclarations, buildLibrary } from "../package.ts";
import { buildPage } from "../page.ts";
import { buildWasm } from "../wasm.ts";

const parts = process.argv.slice(2);
const wanted = (part: string) => parts.length === 0 || parts.includes(part);

if (wanted("library")) {
  buildWasm();
  await buildLibrary();
}
if (wanted("types")) buildDeclarations();
if (wanted("page")) buildPage();
