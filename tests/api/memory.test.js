import { load } from "spirv-inspector";
import { fixtureText } from "../support/fixtures.js";
import { startAndWatchHeap } from "../support/heap.js";

const heapSize = await startAndWatchHeap();
const { doEverything } = await import("../support/everything.js");

async function useOnce(input) {
  const module = await load(input);
  doEverything(module);
  module.dispose();
}

test("10,000 modules leave the heap no larger than the first 100 did", async () => {
  const inputs = ["analysis/good.spvasm", "cases/global-order/true-cycle.spvasm"].map(fixtureText);
  let afterWarmUp;
  for (let count = 1; count <= 10_000; count++) {
    await useOnce(inputs[count % inputs.length]);
    await expect(load("OpNoSuchThing")).rejects.toThrow();
    if (count === 100) afterWarmUp = heapSize();
  }
  expect(heapSize()).toBe(afterWarmUp);
});

test("memory does not follow the id bound", async () => {
  const before = heapSize();
  await useOnce(fixtureText("cases/text/huge-id-bound.spvasm"));
  expect(heapSize()).toBe(before);
});
