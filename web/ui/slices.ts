const sliceMilliseconds = 12;

let sliceStart = 0;

/** Lets the browser paint and handle input. Unlike a timer, a message is not delayed in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** A task of its own, just after the next frame. */
export const afterPaint = () => new Promise(requestAnimationFrame).then(nextTask);

/** A loop that never holds the main thread for long. Items added to the array on the way are visited too. */
export async function inSlices<Item>(items: Iterable<Item>, visit: (item: Item, index: number) => void, stride = 256) {
  let index = 0;
  for (const item of items) {
    visit(item, index++);
    if (index % stride > 0 || performance.now() - sliceStart < sliceMilliseconds) continue;
    await nextTask();
    sliceStart = performance.now();
  }
}
