import { load } from "spirv-inspector";
import { caseFiles, readCases } from "./cases.js";
import { departures, judged } from "./verdicts.js";

const cases = await judged(caseFiles.flatMap(readCases));

test.each(cases)("$name", (one) => expect(departures(one)).toEqual([]));

test("each repair that is offered makes its module valid", async () => {
  const repaired = [];
  for (const { name, text, options, diagnostics } of cases) {
    const fix = diagnostics[0]?.fix;
    if (!fix) continue;
    const { module } = (await load(text)).transform([fix]);
    repaired.push({ name, fix, options, text: module.toBinary(), isRejectedByReference: false });
  }
  const faults = (await judged(repaired)).flatMap((one) => departures(one).map((fault) => `${one.name}: ${fault}`));
  expect(faults).toEqual([]);
  expect(repaired.map(({ fix }) => fix)).toEqual(
    expect.arrayContaining(["declare-requirements", "declare-for-vulkan", "merge-types", "fix-access-chains"]),
  );
});
