import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Call once in a test file. Gives a function for the path of a folder that is new for each test, or for the file. */
export function useScratchFolder(before = beforeEach, after = afterEach) {
  let folder;
  before(() => {
    folder = mkdtempSync(join(tmpdir(), "spirv-inspector-"));
  });
  after(() => rmSync(folder, { recursive: true }));
  return () => folder;
}
