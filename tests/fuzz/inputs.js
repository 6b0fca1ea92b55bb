import { readdirSync } from "node:fs";
import { fixturePath } from "../support/fixtures.js";

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map((entry) => `${entry.parentPath}/${entry.name}`);

/** The paths of whatever `npm run fuzz` has found, and of every fixture. */
export const inputsToReplay = () => [...filesIn(fixturePath("../fuzz/findings")), ...filesIn(fixturePath(""))];
