import type { Lesson } from "../lesson.ts";
import source from "./dominance.spvasm?raw";

export default {
  name: "dominance",
  title: "Dominance against scope",
  summary: "Where a value may be used",
  source,
  glsl: `if (light < 1.0) {
  float doubled = light + light;
} else {
  discard;
}
shade = doubled; // GLSL refuses this`,
  opening: { view: "blocks", select: "join" },
  passages: [
    {
      text: "In GLSL a name lasts until its closing brace. SPIR-V has no braces. It asks only that a value is sure to have been computed by the time that it is used.",
    },
    {
      text: "One block **dominates** another if every path from the start of the function to the second goes through the first. A value may be used wherever its block dominates. The dominators of a block are its ancestors in a tree.",
      show: { label: "See the tree", view: "blocks", mode: "dominators", select: "join" },
    },
    {
      text: "So this module is valid, and its GLSL is not. %doubled is defined inside the `if` and used after it. But the other arm discards, so the only way to %join is through %dark.",
      show: { label: "See it leave the if", view: "values", select: "doubled" },
    },
  ],
  question:
    "Let the other arm carry on: change `OpKill` to `OpBranch %join`. You have touched neither %doubled nor its use. Is the module still valid?",
  edit: [["OpKill", "OpBranch %join"]],
  answer: [
    {
      text: "No. There is now a way to %join that avoids %dark, so the nearest dominator of %join is %test, and on that way %doubled was never computed. Scope depends only on where two lines stand. Dominance depends on every edge of the function.",
      show: { label: "See the new tree", view: "blocks", mode: "dominators", select: "join" },
    },
    { text: "What %join needs is a value that depends on the way by which it was reached. That is the next lesson." },
  ],
} satisfies Lesson;
