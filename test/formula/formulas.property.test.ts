// The language of formulas against its plain reference, the released answers, and any text at all.

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exactValue } from "../../src/formula/exact.js";
import { formulaOf } from "../../src/formula/formula.js";
import { parseTerm } from "../../src/formula/parser.js";
import { approximate } from "../../src/formula/real.js";
import { spellTerm } from "../../src/formula/term.js";
import { gamesOf, InputError, parseGame, parseSum, table } from "../../src/index.js";
import { ROUNDING } from "../../src/io/migrations.js";
import { rulesOf } from "../../src/rulesets/parse.js";
import { NO_VALUE, referenceValue, UNDECIDED } from "../reference/formulas.js";
import { textOf, treesOf } from "../support/formulas.js";
import { holds } from "../support/games.js";
import { ROOT } from "../support/programs.js";
import { mexOf } from "../support/walk.js";

const names = ["a", "b"];
const read = (text) => parseTerm(text, { names }, "number");
const migrated = (text) => spellTerm(parseTerm(text, { names, dialect: ROUNDING }, "number"));
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const small = fc.integer({ min: -9, max: 40 });

function attempt(work) {
  try {
    return work();
  } catch (error) {
    return error instanceof InputError ? NO_VALUE : error;
  }
}

test("a formula has its reference's value, and none where that has none", () =>
  holds([treesOf(names), small, small], 3000, async (tree, a, b) => {
    const expected = attempt(() => referenceValue(tree, { a, b }));
    fc.pre(expected !== UNDECIDED);
    const formula = formulaOf(read(textOf(tree)), { names, rounding: "none" });
    const nearest = Array.isArray(expected) ? Number(expected[0]) / Number(expected[1]) : NO_VALUE;
    expect(attempt(() => formula([a, b]) + 0)).toBe(nearest);
    const lookup = { name: (name) => ({ a, b })[name] };
    expect(attempt(() => approximate(exactValue(read(textOf(tree)), lookup)) + 0)).toBe(nearest);
  }));

test("a compiled rule tests exact numbers", () =>
  holds([treesOf(["n", "k"]), treesOf(["n", "k"])], 600, async (left, right) => {
    const tree = ["<", left, right];
    const expected = attempt(() => {
      const values = [];
      for (let n = 0; n < 24; n++) {
        const takes = range(1, Math.min(n, 5)).filter(
          (k) => referenceValue(tree, { n, k })[0] > 0n,
        );
        values.push(mexOf(takes.map((k) => values[n - k])));
      }
      return values;
    });
    fc.pre(Array.isArray(expected));
    const game = `rule:n-k for k in 1..min(n,5) if ${textOf(tree)}`;
    expect([...(await table(game, 24, { kernel: "rule" }))]).toEqual(expected);
  }));

test("a spelling reads back, in a formula and in a rule", () =>
  holds([treesOf(names), treesOf(["n", "k"])], 1000, async (tree, inRule) => {
    const term = read(textOf(tree));
    expect(read(spellTerm(term))).toEqual(term);
    const text = textOf(inRule);
    const game = `rule:[abs(${text}), 1] for k in 1..${text.replaceAll("k", "n")} if ${text}`;
    expect(rulesOf(parseGame(game).name)).toEqual(rulesOf(game));
  }));

test("migrated formulas have the values that the second release gave them", () => {
  const lines = readFileSync(`${ROOT}test/released/second/formulas.jsonl`, "utf8")
    .trim()
    .split("\n");
  for (const [text, a, b, value] of lines.map((line) => JSON.parse(line)))
    expect(formulaOf(read(migrated(text)), { names })([a, b]), text).toBe(value);
  expect(lines.length).toBe(600);
});

const WORDS =
  `n k a 0 1 2 2.5 1e9 1e99 ( ) [ ] { } , ; : .. + - * / // % ^ ! < <= == && || & << ? @ for in if else not
   and mod range digits divisors squares heaps floor sqrt gcd fact rule: rule(a,b): set: take: misere:
   pass: k( (1,2) ² ≤ " \u0000 0.7 -1`.split(/\s+/);
const soup = fc
  .tuple(
    fc.constantFrom("", "rule:", "rule:n-k for k in ", "rule(a,b):", "set:", "take:", "(1,2),"),
    fc.array(fc.constantFrom(...WORDS), { maxLength: 12 }),
    fc.constantFrom("", " "),
    fc.constantFrom(1, 1, 1, 1, 1, 1, 3000),
  )
  .map(([start, words, gap, times]) => start + words.join(gap).repeat(times));

test("any text gives an answer or an InputError", () =>
  holds([soup], 500, async (text) => {
    const readers = [
      () => parseGame(text),
      () => parseSum(`${text}@3`),
      () => gamesOf({ family: text, ranges: ["a=1..2"] }),
      () => gamesOf({ family: "1", ranges: [`a=${text}`] }),
    ];
    for (const reader of readers) {
      const result = attempt(reader);
      expect(result instanceof Error && result !== NO_VALUE ? result : undefined).toBeUndefined();
    }
  }));

test.each([
  ["brackets", `${"(".repeat(5000)}1${")".repeat(5000)}`],
  ["signs", `${"!".repeat(1990)}n`],
  ["arguments", `lcm(${"2,".repeat(600)}1)`],
  ["powers", `${"1^".repeat(990)}1`],
  ["choices", `${"n ? 1 : ".repeat(990)}1`],
  ["exact sums", `floor(${"1/2+".repeat(990)}1)`],
])("a formula of many %s overflows no stack", async (_, formula) => {
  const result = await table(`rule:n-1 if ${formula}`, 5).catch((error) => error);
  expect(result instanceof InputError || result.length === 5).toBe(true);
});
