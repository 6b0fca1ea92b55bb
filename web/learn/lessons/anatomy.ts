import type { Lesson } from "../lesson.ts";
import source from "./anatomy.spvasm?raw";

export default {
  name: "anatomy",
  title: "The anatomy of a module",
  summary: "Instructions, ids and the order of sections",
  source,
  glsl: `layout(location = 0) in float light;
layout(location = 0) out float shade;

void main() {
  shade = light * 0.5;
}`,
  opening: { view: "dependencies", select: "dimmed" },
  passages: [
    {
      text: "A module is one flat list of **instructions**. Nothing nests. An instruction that makes something gives it an **id**, and other instructions use that id to refer to it. Read %dimmed as: multiply, giving a %float, the values %level and %half.",
    },
    {
      text: "Nothing is built in, so even %float is declared. A variable's id is a **pointer**, which is why one line of GLSL takes three steps: load from %light, multiply, store to %shade.",
    },
    {
      text: "The list has **sections** in a fixed order: what the module needs and where it starts; names and decorations; types, constants and globals; functions. A driver can read it once, from top to bottom.",
      show: { label: "See the sections", view: "overview" },
    },
  ],
  question:
    "Square the result by adding `%dimmed = OpFMul %float %dimmed %dimmed` before the store, as you would write `x = x * x`. Is that allowed?",
  edit: [["  OpStore", "  %dimmed = OpFMul %float %dimmed %dimmed\n  OpStore"]],
  answer: [
    {
      text: "No. An id is not a variable: it names the result of exactly one instruction, for good. This is **static single assignment**, and it is why any id can be a link to its definition. Give the new result a new id, and store that.",
      show: { label: "See the problem", view: "problems" },
    },
  ],
} satisfies Lesson;
