// Formulas and loops in words, to show how they were read.

import type { Loop, Loops } from "./loops.js";
import { lastStepRounded } from "./rounding.js";
import { levelOf, operandsOf, operatorOf, spellTerm, type Term } from "./term.js";

type Wording = (a: string, b: string, c: string) => string;

const WORDS: Readonly<Record<string, Wording>> = {
  "?": (a, b, c) => `${b} if ${a}, and else ${c}`,
  "||": (a, b) => `${a} or ${b}`,
  "&&": (a, b) => `${a} and ${b}`,
  "==": (a, b) => `${a} is ${b}`,
  "!=": (a, b) => `${a} is not ${b}`,
  "<": (a, b) => `${a} is below ${b}`,
  "<=": (a, b) => `${a} is at most ${b}`,
  ">": (a, b) => `${a} is above ${b}`,
  ">=": (a, b) => `${a} is at least ${b}`,
  "+": (a, b) => `${a} plus ${b}`,
  "-": (a, b) => (a === "0" ? `minus ${b}` : `${a} minus ${b}`),
  "*": (a, b) => `${a} times ${b}`,
  "/": (a, b) => `${a} divided by ${b}`,
  "//": (a, b) => `${a} divided by ${b}, rounded down`,
  "%": (a, b) => `the remainder of ${a} divided by ${b}`,
  "^": (a, b) => `${a} to the power ${b}`,
  "**": (a, b) => `${a} to the power ${b}`,
  "&": (a, b) => `the bits in both ${a} and ${b}`,
  "|": (a, b) => `the bits in either ${a} or ${b}`,
  xor: (a, b) => `the nim-sum of ${a} and ${b}`,
  sqrt: (a) => `the square root of ${a}`,
  isqrt: (a) => `the square root of ${a}, rounded down`,
  log2: (a) => `the logarithm of ${a} to base 2`,
  floor: (a) => `${a}, rounded down`,
  ceil: (a) => `${a}, rounded up`,
  min: (a, b) => `the lesser of ${a} and ${b}`,
  max: (a, b) => `the greater of ${a} and ${b}`,
  isprime: (a) => `${a} is a prime`,
  prime: (a) => `prime number ${a} in order`,
  fact: (a) => `the factorial of ${a}`,
};

export function termInWords(term: Term, isTest = false): string {
  const operator = operatorOf(term);
  const [a, b] = operandsOf(term);
  const isLogic = operator === "&&" || operator === "||";
  const inner = (operand: Term, index: number): string => {
    const text = termInWords(operand, isLogic || (operator === "?" && index === 0));
    const isChained = operatorOf(operand) === operator && isLogic;
    const isClear = isLogic && levelOf(operatorOf(operand)) > levelOf("&&");
    return operatorOf(operand) in WORDS && !isChained && !isClear ? `(${text})` : text;
  };
  if (["==", "!="].includes(operator) && b === 0 && operatorOf(a) === "%") {
    const [whole, part] = operandsOf(a).map(inner);
    return `${part} ${operator === "==" ? "divides" : "does not divide"} ${whole}`;
  }
  const [first, second, third] = operandsOf(term).map(inner);
  const words = WORDS[operator]?.(first, second, third) ?? spellTerm(term);
  const isTruth = levelOf(operator) >= 1 && levelOf(operator) <= levelOf("==");
  return isTest && !isTruth && operator !== "isprime" ? `${words} is not 0` : words;
}

function loopInWords({ name, source, terms, set }: Loop): string {
  const words = terms.map((term) => termInWords(source === "range" ? term : lastStepRounded(term)));
  const [first, second, third] = words;
  if (source === "range") return `any ${name} from ${first} to ${second}`;
  if (source === "steps")
    return `any ${name} from ${first}, in steps of ${third}, short of ${second}`;
  if (source === "list") return `any ${name} among ${words.join(", ")}`;
  return set ? `any ${name} among the ${set}` : `any ${source.slice(0, -1)} ${name} of ${first}`;
}

/** What follows the thing that the loops give. */
export function loopsInWords({ loops, test }: Loops): string {
  const names = loops.length > 0 ? `, for ${loops.map(loopInWords).join(", and ")}` : "";
  return test === undefined ? names : `${names}, if ${termInWords(test, true)}`;
}
