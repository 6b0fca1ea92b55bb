// What the fields of the Run view's form make of what is typed into them.
import { importFromPage } from "../graph/source.js";

const { parseValue, typedText } = await importFromPage("views/run/typed-values.ts");

test.each([
  [" .5 ", 0.5],
  ["1 -2\t3e2,", [1, -2, 300]],
  [
    "(1, 0), (0 1)",
    [
      [1, 0],
      [0, 1],
    ],
  ],
  ["0xff", 255],
  ["18446744073709551615", "18446744073709551615"],
  ["NaN, -Infinity, true", ["NaN", "-Infinity", true]],
  ["identity", "identity"],
  ['{mass: 2, "at": [1, 2]}', { mass: 2, at: [1, 2] }],
  ["(1, 2", "(1, 2"],
  ["", undefined],
])("%j is %j, and is shown in a form that reads back", (typed, value) => {
  expect(parseValue(typed)).toEqual(value);
  expect(parseValue(typedText(value))).toEqual(value);
});

test("where a list is wanted, one value is a list of one", () => {
  expect([parseValue("7", true), parseValue("(1, 2)", true)]).toEqual([[7], [[1, 2]]]);
});
