import type { Lesson } from "../lesson.ts";
import source from "./private-to-local.spvasm?raw";

export default {
  name: "private-to-local",
  title: "Private to local",
  summary: "An obvious optimisation, and when it is wrong",
  source,
  glsl: `int count = 0;

int take() { return ++count; }
void main() { result = take(); }`,
  opening: { view: "dependencies", select: "count" },
  passages: [
    {
      text: "A `Private` variable is a global of which each invocation has its own copy. Optimisers do far better with a `Function` variable, since no other function can touch it behind their back.",
    },
    {
      text: "Only one arrow leads to %count, from %take. So why not move it in there? The `private-to-local` pass does, and gives it a new pointer type on the way.",
      show: { label: "Run the pass", view: "transforms", pass: "private-to-local" },
    },
    {
      text: "But the move changes more than who can see the variable. A `Private` one lives as long as the invocation. A `Function` one is made anew, from its initializer, on every call.",
    },
  ],
  question:
    "Take two tickets: add `%first = OpFunctionCall %int %take` above the call in %main. Still only %take uses %count. May it move?",
  edit: [["  %ticket = ", "  %first = OpFunctionCall %int %take\n  %ticket = "]],
  answer: [
    {
      text: "No. The second call reads what the first one wrote, so the module stores 2. With a local %count, each call would start from 0, and it would store 1. Both modules are valid, so no validator would notice.",
      show: { label: "See the pass refuse", view: "transforms", pass: "private-to-local" },
    },
    {
      text: "One user is not enough. The function must also run at most once, or the variable must carry nothing from one call to the next.",
    },
  ],
} satisfies Lesson;
