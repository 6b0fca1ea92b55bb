import type { Lesson } from "../lesson.ts";
import source from "./block-order.spvasm?raw";

export default {
  name: "block-order",
  title: "Structured block order",
  summary: "From a heap of blocks back to if and else",
  source,
  glsl: `if (light < 1.0) {
  shade = 0.0;
} else {
  shade = 1.0;
}`,
  opening: { view: "blocks", select: "test" },
  passages: [
    {
      text: "A function is made of **blocks**. Each starts with a label and ends by saying where to go next, so their order in the file means little. Here the last block to run, %join, is written second.",
      show: { label: "Compare the two orders", view: "blocks", mode: "order", select: "join" },
    },
    {
      text: "The braces of the source are not quite lost. Before it branches, the **header** %test names the **merge block** where its paths meet again. The blocks from a header up to its merge block are a **construct**.",
      show: { label: "See the construct", view: "blocks", select: "test" },
    },
    {
      text: "To put the blocks in the order in which code would state them, search depth first, and put each block at the front of a list when you are done with it. What is searched first then ends up last. So from a header, search the merge block first, then the false target, then the true one.",
      show: { label: "Step through the search", view: "steps", algorithm: "order-blocks" },
    },
  ],
  question:
    "Make both arms leave the function: change each `OpBranch %join` to `OpReturn`. No branch leads to %join now. Does it keep its place in the order?",
  edit: [
    ["%one\n  OpBranch %join", "%one\n  OpReturn"],
    ["%zero\n  OpBranch %join", "%zero\n  OpReturn"],
  ],
  answer: [
    {
      text: "Yes: it is unreachable, and still last, at position 3. The search goes to a merge block because the header names it, not because a branch leads there. A construct needs an end, even if nothing ever arrives at it.",
      show: { label: "See the block", view: "blocks", select: "join" },
    },
  ],
} satisfies Lesson;
