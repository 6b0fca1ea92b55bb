/** The names of the files in web/learn/lessons. Each lesson builds on those before it. */
export const courseOrder = [
  "anatomy",
  "control-flow",
  "layout",
  "validation",
  "races",
  "declaration-order",
  "interfaces",
  "block-order",
  "dominance",
  "phis",
  "ssa",
  "hoisting",
  "private-to-local",
];
