// A formula's value, from the manual's table: plain recursion on fractions of big integers.
//
// It throws NO_VALUE where the manual gives none, and UNDECIDED where it cannot tell: at a root that
// is irrational, or a number of 2^52 or more.

export const NO_VALUE = new Error("no value");
export const UNDECIDED = new Error("undecided");

const size = (a) => (a < 0n ? -a : a);
const gcd = (a, b) => (b === 0n ? size(a) : gcd(b, a % b));
const floor = ([a, b]) => (a - (((a % b) + b) % b)) / b;
const whole = (number) => [BigInt(number), 1n];
const upTo = (count) => Array.from({ length: Number(count) }, (_, index) => BigInt(index + 1));
const isPrime = (a) => a > 1n && divisors(a).length === 2;

function need(condition, error = NO_VALUE) {
  if (!condition) throw error;
}

function fraction(a, b) {
  need(b !== 0n);
  const common = gcd(a, b) * (b < 0n ? -1n : 1n);
  return [a / common, b / common];
}

function divisors(a) {
  need(a >= 1n);
  need(a < 20_000n, UNDECIDED);
  return upTo(a).filter((each) => a % each === 0n);
}

function root(a) {
  need(a >= 0n);
  let found = BigInt(Math.round(Math.sqrt(Number(a))));
  while (found * found > a) found--;
  return found;
}

function term(index, least, first, next) {
  need(index >= least);
  need(index < 100n, UNDECIDED);
  return upTo(index).reduce(next, first);
}

function nextPrime(a) {
  return isPrime(a + 1n) ? a + 1n : nextPrime(a + 1n);
}

function primeFactors(a) {
  const [, least] = divisors(a);
  return least === undefined ? [] : [least, ...primeFactors(a / least)];
}

function shift(a, by) {
  need(by >= 0n);
  need(by < 100n, UNDECIDED);
  return [a, by];
}

const OF_WHOLES = {
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  xor: (a, b) => a ^ b,
  "<<": (a, b) => shift(a, b).reduce((x, y) => x << y),
  ">>": (a, b) => shift(a, b).reduce((x, y) => x >> y),
  gcd,
  lcm: (a, b) => a && size(a * b) / gcd(a, b),
  isprime: (a) => isPrime(a),
  prime: (a) => term(a, 1n, 1n, nextPrime),
  fact: (a) => term(a, 0n, 1n, (product, each) => product * each),
  fib: (a) => term(a, 0n, [0n, 1n], ([x, y]) => [y, x + y])[0],
  popcount: (a) => need(a >= 0n) ?? a.toString(2).replaceAll("0", "").length,
  phi: (a) => divisors(a) && upTo(a).filter((each) => gcd(a, each) === 1n).length,
  sigma: (a) => divisors(a).reduce((sum, each) => sum + each),
  tau: (a) => divisors(a).length,
  omega: (a) => new Set(primeFactors(a)).size,
  bigomega: (a) => primeFactors(a).length,
};

function apply(operator, [a, b], [c, d]) {
  const difference = a * d - c * b;
  const truths = {
    "<": difference < 0n,
    "<=": difference <= 0n,
    ">": difference > 0n,
    ">=": difference >= 0n,
    "==": difference === 0n,
    "!=": difference !== 0n,
  };
  if (operator in truths) return whole(truths[operator]);
  if (operator in OF_WHOLES) return need(b === 1n && d === 1n) ?? whole(OF_WHOLES[operator](a, c));
  switch (operator) {
    case "+":
      return fraction(a * d + c * b, b * d);
    case "-":
      return fraction(difference, b * d);
    case "*":
      return fraction(a * c, b * d);
    case "/":
    case "//":
      return operator === "/" ? fraction(a * d, b * c) : whole(floor(fraction(a * d, b * c)));
    case "%":
      return fraction(a * d - c * b * floor(fraction(a * d, b * c)), b * d);
    case "^":
      need(d === 1n && size(c) < 200n, UNDECIDED);
      return c < 0n ? fraction(b ** -c, a ** -c) : [a ** c, b ** c];
    case "min":
      return difference < 0n ? [a, b] : [c, d];
    case "max":
      return difference < 0n ? [c, d] : [a, b];
    case "abs":
      return [size(a), b];
    case "floor":
      return whole(floor([a, b]));
    case "ceil":
      return whole(-floor([-a, b]));
    case "log2":
      need(a > 0n);
      need(b === 1n && (a & (a - 1n)) === 0n, UNDECIDED);
      return whole(a.toString(2).length - 1);
    default:
      if (operator === "isqrt") return whole(root(floor([a, b])));
      need(root(a) ** 2n === a && root(b) ** 2n === b, UNDECIDED);
      return [root(a), root(b)];
  }
}

/** A numerator and a denominator. */
export function referenceValue(tree, names) {
  if (typeof tree === "number") return whole(tree);
  if (typeof tree === "string")
    return tree in names ? whole(names[tree]) : fraction(BigInt(100 * Number(tree)), 100n);
  const [operator, ...parts] = tree;
  const inner = (part) => referenceValue(part, names);
  const holds = (part) => inner(part)[0] !== 0n;
  if (operator === "?") return inner(parts[holds(parts[0]) ? 1 : 2]);
  if (operator === "&&") return whole(parts.every(holds));
  if (operator === "||") return whole(parts.some(holds));
  const [first, second = whole(0)] = parts.map(inner);
  const result = apply(operator, first, second);
  need(size(result[0]) < 2n ** 52n && result[1] < 2n ** 52n, UNDECIDED);
  return result;
}
