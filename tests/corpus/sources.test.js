import { using } from "../api/text-support.js";
import { corpus } from "../support/corpus.js";

const wordsOf = (text) => text.match(/[A-Za-z]\w*/g) ?? [];

test("every line of embedded source is matched, and names a variable that its instructions use", async () => {
  const faults = [];
  for (const { file, bytes } of corpus()) {
    await using(bytes(), (module) => {
      for (const { text, lines, unmatched } of module.sources()) {
        if (unmatched) faults.push([file, "unmatched"]);
        const rows = text?.split("\n");
        for (const { line, instruction } of rows ? lines : []) {
          const { opcode, operands } = module.instruction(instruction);
          // DXC names a counter after its buffer.
          const variable = /^Op(Load|AccessChain)$/.test(opcode) && operands[1].text.replace(/^%(counter_var_)?/, "");
          const words = wordsOf(rows[line - 1]);
          // What an entry point's wrapper does is put down to the function's brace.
          if (/^[a-z]/i.test(variable || "") && words.length > 0 && !words.includes(variable))
            faults.push([file, variable, rows[line - 1]]);
        }
      }
    });
  }
  expect(faults).toEqual([]);
});
