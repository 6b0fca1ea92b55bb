// npm run native -- [TARGET...]: builds targets of build/native; all of them by default.
import { buildNative } from "../cmake.ts";

buildNative(process.argv.slice(2));
