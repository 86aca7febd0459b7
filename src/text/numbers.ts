// Whole numbers as people write them: 1000000, 1_000_000, 1,000,000, 1e6, 2.5e6, 2^20.

import { InputError, quote } from "../base/errors.js";
import { plainText } from "./typed.js";

/** A count or a heap: exact as a `bigint` or as text, and as a number below 2^53. */
export type CountInput = number | bigint | string;

const MOST_DIGITS = 100_000;
const DECIMAL = /^\+?(\d+)(?:\.(\d*))?(?:e\+?(\d+))?$/i;
const POWER = /^\+?(\d+)(?:\^|\*\*)(\d+)$/;
const GROUPED = /^[1-9]\d{0,2}([, ])\d{3}(\1\d{3})*$/;

/** Whether the text is one number with thousands separators. */
export const isGrouped = (text: string): boolean => GROUPED.test(plainText(text).trim());

function checkDigits(digits: number, text: string, what: string): void {
  if (digits > MOST_DIGITS) {
    throw new InputError(`${what} has at most ${MOST_DIGITS} digits, and ${quote(text)} has more.`);
  }
}

function readText(text: string, what: string): bigint {
  if (/^\d{1,99}$/.test(text)) return BigInt(text);
  const typed = plainText(text).trim();
  const plain = isGrouped(typed) ? typed.replace(/\D/g, "") : typed.replace(/(?<=\d)_(?=\d)/g, "");
  const power = POWER.exec(plain);
  if (power) {
    checkDigits(Math.log10(Math.max(2, Number(power[1]))) * Number(power[2]), text, what);
    return BigInt(power[1]) ** BigInt(power[2]);
  }
  const decimal = DECIMAL.exec(plain);
  if (!decimal) {
    const cause = /^[-−][\d.]/.test(plain)
      ? "cannot be negative"
      : "is a whole number, like 1000, 1e6 or 2^20";
    throw new InputError(`${what} ${cause}; got ${quote(text)}.`);
  }
  const [, whole, fraction = "", exponent = "0"] = decimal;
  checkDigits(whole.length + fraction.length + Number(exponent), text, what);
  const scaled = BigInt(whole + fraction) * 10n ** BigInt(exponent);
  const divisor = 10n ** BigInt(fraction.length);
  // "1.000" is a thousand in half the world, so it is not read as 1.
  if (scaled % divisor !== 0n || /^\d{1,3}\.000$/.test(plain)) {
    throw new InputError(`${what} is a whole number, not a fraction; got ${quote(text)}.`);
  }
  return scaled / divisor;
}

/** A whole number of any size, from 0 up. `what` starts the error message: "A heap". */
export function parseWhole(input: unknown, what: string): bigint {
  if (typeof input === "string") return readText(input, what);
  if (typeof input !== "number" && typeof input !== "bigint") {
    throw new InputError(`${what} is a whole number; got ${quote(input)}.`);
  }
  if (input < 0) throw new InputError(`${what} cannot be negative; got ${input}.`);
  if (typeof input === "bigint") return input;
  if (!Number.isInteger(input)) {
    const kind = Number.isFinite(input) ? ", not a fraction" : "";
    throw new InputError(`${what} is a whole number${kind}; got ${input}.`);
  }
  if (input > 2 ** 53) {
    throw new InputError(`${what} past 2^53 is not exact as a number; got ${input}.`);
  }
  return BigInt(input);
}

/** A whole number from `least` to `most`, which is at most 2^53. */
export function parseCount(input: unknown, what: string, least = 0, most = 2 ** 53): number {
  const count = parseWhole(input, what);
  if (count < least) throw new InputError(`${what} is at least ${least}; got ${quote(input)}.`);
  if (count > most) {
    throw new InputError(
      `${what} is at most ${most === 2 ** 53 ? "2^53" : most}; got ${quote(input)}.`,
    );
  }
  return Number(count);
}

/** A number up to 2^53, and a bigint only past that. */
export const narrowed = (whole: bigint): number | bigint =>
  whole > 2 ** 53 ? whole : Number(whole);

/** A whole number that may be negative, of at most this size. */
export function parseInteger(given: CountInput, what: string, most: number): number {
  const [, size] = /^\s*[-−](\d.*)$/.exec(String(given)) ?? [];
  const number = parseCount(size ?? given, what, 0, most);
  return size === undefined ? number : 0 - number;
}
