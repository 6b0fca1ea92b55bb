// Dumps and arrays are read a character at a time: a match and a string for each of ten million numbers cost too much.

export const codeOf = (character: string) => character.charCodeAt(0);

/** Tells whether a UTF-16 code unit is one that the pattern matches. */
export function characterClass(pattern: RegExp): (code: number) => boolean {
  const isAsciiMember = Array.from({ length: 128 }, (_, code) => pattern.test(String.fromCharCode(code)));
  return (code) => (code < 128 ? isAsciiMember[code] === true : pattern.test(String.fromCharCode(code)));
}

const digitValues = Uint8Array.from({ length: 128 }, (_, code) => {
  const value = Number.parseInt(String.fromCharCode(code), 16);
  return Number.isNaN(value) ? 16 : value;
});

/** The value of a hexadecimal digit, or 16 for any other character. */
export const digitAt = (text: string, at: number) => digitValues[text.charCodeAt(at)] ?? 16;

export function endOfDigits(text: string, start: number, radix: number): number {
  let at = start;
  while (digitAt(text, at) < radix) at++;
  return at;
}

export function numberAt(text: string, start: number, end: number, radix: number): number {
  let value = 0;
  for (let at = start; at < end; at++) value = value * radix + digitAt(text, at);
  return value;
}

/** Where the sticky pattern's match at a position ends. That is the position itself if there is none. */
export function past(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

const lowerCase = 0x20;
export const isX = (text: string, at: number) => (text.charCodeAt(at) | lowerCase) === codeOf("x");
export const isZero = (text: string, at: number) => text.charCodeAt(at) === codeOf("0");
