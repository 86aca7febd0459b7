// Seeded draws of formulas, as text and as a tree that test/reference/formulas.ts evaluates.

import fc from "fast-check";

const OPERATORS = "+ - - * / / // % ^ < <= > >= == != && || & | << >>".split(" ");
const OF_ONE =
  "abs sqrt isprime prime fib fact isqrt floor ceil log2 popcount phi sigma tau omega bigomega".split(
    " ",
  );
const OF_TWO = ["gcd", "lcm", "min", "max", "xor"];
const DECIMALS = ["2.0", "0.5", "1.25"];

/** The spelling that is never ambiguous. */
export const asTest = (text) => `(abs(${text}) != 0)`;

/** With every bracket. */
export function textOf(tree) {
  if (!Array.isArray(tree)) return String(tree);
  const [operator, ...operands] = tree;
  const texts = operands.map(textOf);
  if (operator === "?") return `(${asTest(texts[0])} ? ${texts[1]} : ${texts[2]})`;
  if (["&&", "||"].includes(operator)) return `(${texts.map(asTest).join(operator)})`;
  if (operator === "^") return `(${texts.join("**")})`;
  // A prime that is compared with 0 or 1 may be meant as a test.
  if (operator === "prime") return `abs(prime(${texts}))`;
  return /^[a-z]/.test(operator) ? `${operator}(${texts})` : `(${texts.join(` ${operator} `)})`;
}

export function treesOf(names) {
  const leaf = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...names) },
    { weight: 10, arbitrary: fc.nat(7) },
    { weight: 1, arbitrary: fc.constantFrom(65536, 2 ** 31, 2 ** 45 + 1, ...DECIMALS) },
  );
  const within = (depth) => {
    if (depth === 0) return leaf;
    const part = within(depth - 1);
    return fc.oneof(
      { weight: 2, arbitrary: leaf },
      { weight: 8, arbitrary: fc.tuple(fc.constantFrom(...OPERATORS, ...OF_TWO), part, part) },
      { weight: 3, arbitrary: fc.tuple(fc.constantFrom(...OF_ONE), part) },
      { weight: 1, arbitrary: fc.tuple(fc.constant("?"), part, part, part) },
    );
  };
  return within(3);
}
