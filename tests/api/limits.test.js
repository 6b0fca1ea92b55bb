import { load } from "spirv-inspector";
import { jobs } from "../support/everything.js";
import { chains } from "../support/shapes.js";

test.each(Object.keys(chains))("a chain of 100,000 %s goes through every job", async (shape) => {
  const module = await load(chains[shape](100_000));
  for (const job of Object.values(jobs)) job(module);
  expect(module.diagnostics().map(({ code }) => code)).toEqual(shape === "selections" ? ["nesting-too-deep"] : []);
  module.dispose();
});
