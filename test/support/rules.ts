// Seeded draws of rules that use the whole language, and their tables by the plain walk.

import fc from "fast-check";
import { cellsOf, placeIn } from "../../src/base/board.js";
import { rulesOf } from "../../src/rulesets/parse.js";
import { movesOfRule } from "../../src/rulesets/rule/walk.js";
import { textOf, treesOf } from "./formulas.js";
import { mexOf } from "./walk.js";

/** Most are wrapped so that they mostly have a move, and not an error. */
export function rulesIn(names) {
  const [first] = names;
  const outer = treesOf(names).map(textOf);
  const inner = treesOf([...names, "k", "k"]).map(textOf);
  const source = fc.oneof(
    fc.constantFrom(
      `1..${first}`,
      `1..${first}/2`,
      `0..sqrt(${first})`,
      `divisors(${first})`,
      "squares",
      "2..5",
    ),
    fc.constantFrom(
      `digits(${first}^3)`,
      `range(${first},0,-3)`,
      `1..${first}/2.5`,
      `${first}/3+1..${first}`,
    ),
    outer.map((end) => `1..min(${end},50)`),
    outer.map((item) => `[1,${item}]`),
    outer.map((number) => `digits(abs(${number}))`),
  );
  const amount = fc.oneof(
    fc.constantFrom("k", "k", "k+1", "2k+1", "k*k+1", "2^k"),
    inner.map((text) => `1+abs(floor(${text}))%9`),
    inner.map((text) => `max(${text},1)`),
  );
  const rest = (take) =>
    names.slice(1).map((name, axis) => (take.length % 2 === axis ? `${name}-k` : name));
  const left = fc.tuple(amount, fc.nat(9)).map(([take, kind]) => {
    const part = `${first}-(${take})`;
    if (names.length > 1) return `(${[part, ...rest(take)]})`;
    return [`[${part},k//9%n]`, `heaps(${part}-j for j in 0..k%3)`][kind] ?? part;
  });
  const test = fc.oneof(
    fc.constantFrom("", "", ` if ${first}%k`, ` if ${first}%k == 0`, ` if 0 < 2k <= ${first}`),
    inner.map((text) => ` if ${text}`),
  );
  const clause = fc
    .tuple(left, source, test)
    .map(([what, from, only]) => `${what} for k in ${from}${only}`);
  return fc
    .array(clause, { minLength: 1, maxLength: 3 })
    .map((clauses) => `rule(${names}):${clauses.join("; ")}`);
}

/** The values, or the first error's message. */
export function walkedTable(game, shape, endValue = 0) {
  const rules = rulesOf(game);
  const known = new Map();
  function valueAt(place) {
    if (known.get(String(place)) === null) throw new Error("cycle");
    if (!known.has(String(place))) {
      known.set(String(place), null);
      const options = Array.from(movesOfRule(rules, place), (left) =>
        shape.length > 1 ? valueAt(left) : left.reduce((sum, heap) => sum ^ valueAt([heap]), 0),
      );
      known.set(String(place), options.length > 0 ? mexOf(options) : endValue);
    }
    return known.get(String(place));
  }
  try {
    return Array.from({ length: cellsOf(shape) }, (_, index) => valueAt(placeIn(shape, index)));
  } catch (error) {
    return error.message;
  }
}
