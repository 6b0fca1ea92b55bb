import { jest } from "@jest/globals";
import { load } from "spirv-inspector";
import { fixtureText } from "../support/fixtures.js";
import { startAndWatchHeap } from "../support/heap.js";
import { chains } from "../support/shapes.js";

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
    await expect(load("OpNoSuchThing")).rejects.toMatchObject({ code: "unknown-opcode" });
    if (count === 100) afterWarmUp = heapSize();
  }
  expect(heapSize()).toBe(afterWarmUp);
});

test("memory does not follow the id bound", async () => {
  const before = heapSize();
  await useOnce(fixtureText("cases/text/huge-id-bound.spvasm"));
  expect(heapSize()).toBe(before);
});

test("running out of memory is an error after which modules still load", async () => {
  const module = await load(chains.blocks(200_000));
  const grow = jest.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(() => {
    throw new RangeError("The test allows no more memory");
  });
  const copies = [];
  expect(() => {
    for (;;) copies.push(module.transform([]));
  }).toThrow(expect.objectContaining({ name: "SpirvError", code: "out-of-memory" }));
  grow.mockRestore();
  expect((await load(fixtureText("analysis/good.spvasm"))).functions()).toHaveLength(2);
});
