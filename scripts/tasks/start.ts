// npm start -- [FILE] [--port N]
import { pathToFileURL } from "node:url";
import { buildWasm } from "../cmake.ts";
import { buildLibrary } from "../package.ts";
import { buildPage } from "../page.ts";
import { root } from "../shell.ts";

buildWasm();
await buildLibrary();
buildPage();
await import(pathToFileURL(`${root}dist/cli.js`).href);
