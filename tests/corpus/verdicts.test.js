import { load } from "spirv-inspector";
import { corpus } from "../support/corpus.js";
import { referenceErrors } from "../validate/verdicts.js";

const modules = corpus().map(({ file, bytes }) => ({ file, code: bytes() }));
// spirv-val takes longer on each of the few large modules than on hundreds of others, and they have no blocks to lay out.
const small = modules.filter(({ code }) => code.length < 500_000);

const vulkan = { targetEnv: "vulkan1.3" };
const layoutFlags = [
  { targetEnv: "vulkan1.0" },
  { targetEnv: "vulkan1.0", relaxBlockLayout: true },
  { ...vulkan, uniformBufferStandardLayout: true },
  { ...vulkan, scalarBlockLayout: true },
  { ...vulkan, workgroupScalarBlockLayout: true },
  { ...vulkan, skipBlockLayout: true },
  { relaxBlockLayout: true, scalarBlockLayout: true },
];

test.each([...[{}, vulkan].map((options) => [options, modules]), ...layoutFlags.map((options) => [options, small])])(
  "with the options %j, each module gets spirv-val's verdict",
  async (options, among) => {
    const theirs = referenceErrors(
      among.map(({ code }) => code),
      options,
    );
    const differences = [];
    for (const [index, { file, code }] of among.entries()) {
      const module = await load(code);
      const ours = module.diagnostics(options).find(({ severity }) => severity === "error")?.message ?? "";
      module.dispose();
      if ((ours === "") !== (theirs[index] === "")) differences.push(`${file}: ${ours}${theirs[index]}`);
    }
    expect(differences).toEqual([]);
  },
);
