import type { Lesson } from "../lesson.ts";
import source from "./hoisting.spvasm?raw";

export default {
  name: "hoisting",
  title: "Hoisting",
  summary: "When a value outlives its braces",
  source,
  glsl: `float level = light;
float halved; // hoisted
while (true) {
  halved = level * 0.5;
  if (halved < 1.0) break;
  level = halved;
}
shade = halved;`,
  opening: { view: "values", select: "halved" },
  passages: [
    {
      text: "To turn SPIR-V back into code with braces, every value needs a place. Most are easy: %fits is used once, on the next line, so it is written straight into that use.",
      show: { label: "See an easy one", view: "values", select: "fits" },
    },
    {
      text: "%halved is not. It is defined inside the loop and used after it, in %done. In the chart, its bar crosses the end of the loop's bracket. A name that was given inside the loop would be gone by then.",
      show: { label: "See the bar", view: "values", select: "halved" },
    },
    {
      text: "The cure is to **hoist** it: declare a variable in the smallest construct that holds the definition and every use, and assign it where the definition was. Only the declaration moves. The work stays where it is.",
      show: { label: "Step through its placement", view: "steps", algorithm: "placement", select: "halved" },
    },
  ],
  question:
    "In %done, store %start in place of %halved. %halved is still used outside the loop's bracket, as the phi takes it at the end of %again. Must it still be hoisted?",
  edit: [["OpStore %shade %halved", "OpStore %shade %start"]],
  answer: [
    {
      text: "No: a `let` will do. In WGSL a loop's `continuing` block sits inside its braces and sees the names of its body, so a loop **reaches** over its continue construct.",
      show: { label: "See both verdicts", view: "values", select: "halved" },
    },
    {
      text: "The phi %level stays hoisted, as every phi is: it is assigned in two blocks, so it needs a variable that both can see. Under the chart you will always find a second opinion, from Tint's rule, which hoists more. That is safe, only harder to read.",
    },
  ],
} satisfies Lesson;
