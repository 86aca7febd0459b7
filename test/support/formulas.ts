// Seeded draws of formulas, as text and as a tree that test/reference/formulas.ts evaluates.

import fc from "fast-check";

const RELEASED = {
  operators: ["+", "-", "-", "*", "/", "%", "^", "<", "<=", ">", ">=", "==", "!=", "&&", "||"],
  ofOne: ["abs", "sqrt", "isprime", "prime", "fib", "fact"],
  ofTwo: ["gcd", "lcm", "min", "max"],
};
const ALL = {
  operators: [...RELEASED.operators, "//", "&", "|", "<<", ">>"],
  ofOne: [
    ...RELEASED.ofOne,
    ...["isqrt", "floor", "ceil", "log2", "popcount", "phi", "sigma", "tau", "omega", "bigomega"],
  ],
  ofTwo: [...RELEASED.ofTwo, "xor"],
};

/** With every bracket. */
export function textOf(tree) {
  if (!Array.isArray(tree)) return String(tree);
  const [operator, ...operands] = tree;
  const texts = operands.map(textOf);
  if (operator === "?") return `(${texts[0]} ? ${texts[1]} : ${texts[2]})`;
  return /^[a-z]/.test(operator) ? `${operator}(${texts})` : `(${texts.join(` ${operator} `)})`;
}

export function treesOf(names, { hasDecimals = true, isReleased = false } = {}) {
  const { operators, ofOne, ofTwo } = isReleased ? RELEASED : ALL;
  const decimals = hasDecimals && !isReleased ? ["2.0", "0.5", "1.25"] : [];
  const leaf = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...names) },
    { weight: 10, arbitrary: fc.nat(7) },
    { weight: 1, arbitrary: fc.constantFrom(65536, 2 ** 31, 2 ** 45 + 1, ...decimals) },
  );
  const within = (depth) => {
    if (depth === 0) return leaf;
    const part = within(depth - 1);
    return fc.oneof(
      { weight: 2, arbitrary: leaf },
      { weight: 8, arbitrary: fc.tuple(fc.constantFrom(...operators, ...ofTwo), part, part) },
      { weight: 3, arbitrary: fc.tuple(fc.constantFrom(...ofOne), part) },
      { weight: 1, arbitrary: fc.tuple(fc.constant("?"), part, part, part) },
    );
  };
  return within(3);
}
