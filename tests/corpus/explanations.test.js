import { using } from "../api/text-support.js";
import { corpus } from "../support/corpus.js";
import { disagreements } from "../support/explanations.js";

test("every instruction has WGSL or a reason, and every value is placed as is said", async () => {
  const faults = [];
  for (const { file, bytes } of corpus()) {
    const [first] = await using(bytes(), disagreements);
    if (first) faults.push([file, first]);
  }
  expect(faults).toEqual([]);
});
