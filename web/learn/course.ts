import type { Lesson } from "./lesson.ts";
import anatomy from "./lessons/anatomy.ts";
import blockOrder from "./lessons/block-order.ts";
import declarationOrder from "./lessons/declaration-order.ts";
import dominance from "./lessons/dominance.ts";
import hoisting from "./lessons/hoisting.ts";
import interfaces from "./lessons/interfaces.ts";
import phis from "./lessons/phis.ts";
import privateToLocal from "./lessons/private-to-local.ts";

/** Each builds on those before it. */
export const lessons: Lesson[] = [
  anatomy,
  declarationOrder,
  interfaces,
  blockOrder,
  dominance,
  phis,
  hoisting,
  privateToLocal,
];
