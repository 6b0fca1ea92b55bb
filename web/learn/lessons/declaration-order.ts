import type { Lesson } from "../lesson.ts";
import source from "./declaration-order.spvasm?raw";

const variable = "%weights = OpVariable %row_ptr Private\n";

export default {
  name: "declaration-order",
  title: "Declaration order",
  summary: "Why types, constants and variables are interleaved",
  source,
  glsl: "float weights[4];",
  opening: { view: "steps", algorithm: "order-globals", select: "weights" },
  passages: [
    {
      text: "A global must be declared before anything uses it. Could a compiler write all the types, then all the constants, then all the variables? Look at %row: it is a type, and its length is the constant %four, which has the type %uint. Types need constants, and constants need types.",
    },
    {
      text: "So the order has to follow the **dependency graph**: each declaration after all that it points to. That is a topological sort, and a depth-first search finds one. Before writing a declaration, put it on a stack and write whatever it still needs.",
      show: { label: "Step through the sort", view: "steps", algorithm: "order-globals" },
    },
    {
      text: "This module is in order already, so the stack never holds more than one declaration. Let us give it work.",
    },
  ],
  question:
    "A compiler meets the variable first. Move the line of %weights up, above %float. In what order will the sort now write the six declarations, and how deep will its stack get?",
  edit: [
    [variable, ""],
    ["%float = ", `${variable}%float = `],
  ],
  answer: [
    {
      text: "It writes %float, %uint, %four, %row, %row_ptr, %weights: the order that you started with. The stack gets five deep, as %weights waits for %row_ptr, which waits for %row, which waits for %four, which waits for %uint.",
      show: { label: "Watch the stack", view: "steps", algorithm: "order-globals" },
    },
    {
      text: "The `order-globals` pass is this sort, so a compiler may emit its globals in any order and repair them afterwards.",
      show: { label: "Run the pass", view: "transforms", pass: "order-globals" },
    },
  ],
} satisfies Lesson;
