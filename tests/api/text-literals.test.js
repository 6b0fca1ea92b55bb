import { seeded } from "../support/random.js";
import { spirvAs } from "../support/reference.js";
import { expectAgreement, loadedWords, refusal, using, wordsOf } from "./text-support.js";

const floats = [
  { type: "64", bits: 64, bias: 1023, fraction: 52 },
  { type: "32", bits: 32, bias: 127, fraction: 23 },
  { type: "16", bits: 16, bias: 15, fraction: 10 },
  { type: "16 BFloat16KHR", bits: 16, bias: 127, fraction: 7 },
  { type: "8 Float8E4M3EXT", bits: 8, bias: 7, fraction: 3 },
  { type: "8 Float8E5M2EXT", bits: 8, bias: 15, fraction: 2 },
];
const integers = [1, 8, 16, 24, 32, 48, 64].flatMap((bits) => [0, 1].map((signed) => ({ bits, signed })));

const constants = (type, literals) =>
  `; Version: 1.6\n%t = ${type}\n${literals.map((literal, index) => `%c${index} = OpConstant %t ${literal}\n`).join("")}`;
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const digits = (random, count, radix) => many(count, () => random.below(radix).toString(radix)).join("");

describe.each(floats)("OpTypeFloat $type", ({ type, bits, bias, fraction }) => {
  const declaration = `OpTypeFloat ${type}`;

  test("bit patterns print as spirv-dis prints them, and assemble back", async () => {
    const random = seeded(bits + bias);
    const top = 2 ** Math.min(bits, 32);
    const exponentBits = top / 2 - 2 ** (fraction % 32);
    // Denormals, infinities and NaNs are too rare to leave to chance.
    const shapes = [(word) => word, (word) => word & ~exponentBits, (word) => word | exponentBits];
    const literals = many(1500, (index) => {
      const high = shapes[Math.floor(index / 256) % 3](bits === 8 ? index % 256 : random.below(top)) >>> 0;
      return bits === 64 ? `!${random.word() >>> random.below(32)} !${high}` : `!${high}`;
    });
    const text = constants(declaration, literals);
    await expectAgreement(text);
    const printed = await using(text, (module) => module.disassemble({ rawIds: true }));
    expect(await loadedWords(printed)).toEqual(wordsOf(spirvAs(text)));
  });

  test("hexadecimal text rounds as in spirv-as", () => {
    const random = seeded(bits + bias + 1);
    const literals = many(1500, () => {
      const exponent = random.below(2 * bias + fraction + 16) - bias - fraction - 8;
      const whole = random.pick(["1", "1", "0", digits(random, 1 + random.below(2), 16)]);
      return `${random.pick(["", "-"])}0x${whole}.${digits(random, random.below(18), 16)}p${exponent}`;
    });
    return expectAgreement(constants(declaration, literals));
  });

  test("decimal text rounds as in spirv-as", () => {
    const random = seeded(bits + bias + 2);
    const literals = many(1500, () => {
      const value = (1 + random.word() / 2 ** 32) * 2 ** (random.below(2 * bias + fraction + 3) - bias - fraction - 3);
      return random.pick(["", "-"]) + value.toPrecision(1 + random.below(20));
    });
    return expectAgreement(constants(declaration, [...literals, "0", "-0", "1.", ".5", "+1", "1E1", "1e-400", "010"]));
  });
});

test.each([24, 53])("decimals at and beside a tie between two floats of %i bits round as in spirv-as", (precision) => {
  const random = seeded(precision);
  const literals = many(1000, () => {
    const significand = BigInt(`0b1${digits(random, precision - 1, 2)}1`);
    const places = random.below(precision === 24 ? 16 : 4);
    const tie = significand * 5n ** BigInt(places);
    return [
      `${tie - 1n}e-${places}`,
      `${tie}e-${places}`,
      `${tie + 1n}e-${places}`,
      `${digits(random, 17, 10)}e${random.below(48) - 28}`,
    ];
  });
  return expectAgreement(constants(`OpTypeFloat ${precision === 24 ? 32 : 64}`, literals.flat()));
});

test.each(integers)("integers of $bits bits, signedness $signed", ({ bits, signed }) => {
  const random = seeded(bits + signed);
  const limit = 2n ** BigInt(bits);
  const patterns = [
    0n,
    limit - 1n,
    limit / 2n,
    limit / 2n - 1n,
    ...many(100, () => BigInt(`0x${digits(random, 16, 16)}`) % limit),
  ];
  const literals = patterns.flatMap((pattern) => {
    const value = signed ? BigInt.asIntN(bits, pattern) : pattern;
    const [sign, size] = value < 0 ? ["-", -value] : ["", value];
    return [
      value,
      `0x${pattern.toString(16)}`,
      `${sign}0X${size.toString(16).toUpperCase()}`,
      `${sign}0${size.toString(8)}`,
    ];
  });
  return expectAgreement(constants(`OpTypeInt ${bits} ${signed}`, literals));
});

test.each([
  ["OpTypeInt 32 0", ["-1", "4294967296", "0x100000000", "1.0", "1e3", "0x", "08", "1u", "--1"]],
  ["OpTypeInt 8 1", ["128", "-129", "0x100", "-0x81"]],
  ["OpTypeInt 64 1", ["9223372036854775808", "-9223372036854775809", "99999999999999999999"]],
  ["OpTypeInt 128 0", ["1"]],
  ["OpTypeFloat 32", ["1e39", "inf", "nan", "1.0f", "1e", ".", "0x3f800000", "0x1p", "0x1.g0p0"]],
  ["OpTypeFloat 64", ["1e309"]],
  ["OpTypeFloat 16", ["65536", "-1e9"]],
  ["OpTypeFloat 8 Float8E4M3EXT", ["449", "464", "480"]],
  ["OpTypeFloat 8", ["1"]],
])("what spirv-as refuses for %s is refused", async (type, literals) => {
  for (const literal of literals) {
    const text = constants(type, [literal]);
    expect(() => spirvAs(text)).toThrow();
    expect(await refusal(text)).toMatchObject({ code: "bad-literal", line: 3, column: 21 });
  }
});
