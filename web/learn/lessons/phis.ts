import type { Lesson } from "../lesson.ts";
import source from "./phis.spvasm?raw";

const first = "  %a = OpPhi %int %zero %entry %b %again\n";
const second = "  %b = OpPhi %int %one %entry %sum %again\n";

export default {
  name: "phis",
  title: "Phis",
  summary: "A value that depends on the way in",
  source,
  glsl: `int a = 0, b = 1;
while (a < 10) {
  int sum = a + b;
  a = b;
  b = sum;
}
result = a;`,
  opening: { view: "blocks", select: "b" },
  passages: [
    {
      text: "If an id is defined only once, how can a loop count? With a **phi**, which stands at the top of a block and has one value for each block that branches there. Read %b as: %one if we came from %entry, and %sum if we came from %again.",
      show: { label: "See its inputs", view: "blocks", select: "b" },
    },
    {
      text: "The choice is made on the edge, as control leaves the earlier block. That is why %b may name %sum, which is defined further down: %sum need only exist by the end of %again.",
    },
    {
      text: "In a language without phis, each one becomes a variable that is declared before the loop and assigned on every edge into its block.",
      show: { label: "See the assignments", view: "code", select: "b" },
    },
  ],
  question:
    "This loop stores 13, the first Fibonacci number that is not under 10. Swap the two `OpPhi` lines, so that %b comes first. In the GLSL, swapping the two assignments would give 16. What does the module store?",
  edit: [[first + second, second + first]],
  answer: [
    {
      text: "Still 13. The phis of a block all happen **at once**: each reads its input before any of them changes, so %a always gets the old %b. A translator that assigns them one by one must find a safe order, or keep a copy. Getting this wrong is a classic compiler bug.",
      show: { label: "See how the WGSL does it", view: "code", select: "a" },
    },
  ],
} satisfies Lesson;
