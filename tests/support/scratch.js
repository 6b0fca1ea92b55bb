import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * Call once in a test file. Gives a function for the path of a folder that is new for each test, or for the file.
 * The folders outlive their tests, since a page that has not closed yet may still ask its server for a file in one.
 */
export function useScratchFolder(before = beforeEach) {
  const folders = [];
  before(() => {
    folders.push(mkdtempSync(join(tmpdir(), "spirv-inspector-")));
  });
  afterAll(() => {
    for (const folder of folders) rmSync(folder, { recursive: true });
  });
  return () => folders.at(-1);
}
