// npm run jest -- [ARGUMENT...]: runs Jest on what is already built.
import { runJest } from "../jest.ts";

runJest(process.argv.slice(2));
