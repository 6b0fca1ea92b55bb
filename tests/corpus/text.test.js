import { expectSameText, spirvDis, using } from "../api/text-support.js";
import { corpus } from "../support/corpus.js";
import { reference, spirvAs } from "../support/reference.js";

const afterHeader = (text) => text.slice(text.indexOf("; Schema"));
const expectSameWords = (module, bytes) =>
  expect(Buffer.compare(module.toBinary().subarray(20), bytes.subarray(20))).toBe(0);

test.each(corpus())("$file prints and assembles as in SPIRV-Tools", async (entry) => {
  const bytes = entry.bytes();
  const [raw, friendly] = await using(bytes, (module) => [module.disassemble({ rawIds: true }), module.disassemble()]);
  await using(raw, (module) => expectSameWords(module, bytes));
  const theirs = reference("spirv-dis", ["-"], bytes);
  if (!theirs.ok) return;
  expectSameText(afterHeader(friendly), afterHeader(theirs.stdout.toString()));
  expectSameText(afterHeader(raw), afterHeader(spirvDis(bytes, "--raw-id")));
  await using(friendly, (module) => expectSameWords(module, spirvAs(friendly)));
});
