// Compiled rules against the plain walk of their moves: the same values, or an error at the same position.

import fc from "fast-check";
import { expect, test } from "vitest";
import { cellsOf } from "../../src/base/board.js";
import { certify, checkCertificate, outcomes, period, table, value } from "../../src/index.js";
import { holds, zerosOf } from "../support/games.js";
import { rulesIn, walkedTable } from "../support/rules.js";

const resultOf = (promise) =>
  promise.then(
    (values) => [...values],
    (error) => error.message.replace(/.*round the cycle.*/, "cycle"),
  );

test("a random rule on one heap", () =>
  holds([rulesIn(["n"]), fc.constantFrom(9, 70, 200)], 240, async (game, count) => {
    const expected = walkedTable(game, [count]);
    expect(await resultOf(table(game, count, { kernel: "rule" }))).toEqual(expected);
    expect(await resultOf(table(game, count))).toEqual(expected);
    if (typeof expected !== "string" && !/\[n|heaps/.test(game))
      expect([...(await outcomes(`misere:${game}`, count))]).toEqual(
        zerosOf(walkedTable(game, [count], 1)),
      );
  }));

test("a random rule on a tuple", () =>
  holds([fc.oneof(rulesIn(["a", "b"]), rulesIn(["a", "b", "c"]))], 200, async (game) => {
    const shape = game.startsWith("rule(a,b)") ? [9, 13] : [4, 6, 5];
    const expected = walkedTable(game, shape);
    expect(await resultOf(table(game, shape))).toEqual(expected);
    expect(typeof expected === "string" || expected.length === cellsOf(shape)).toBe(true);
  }));

test("a rule that takes bounded amounts under tests of remainders has a proven period", () => {
  const clause = fc
    .tuple(
      fc.integer({ min: 1, max: 9 }),
      fc.integer({ min: 1, max: 6 }),
      fc.nat(5),
      fc.constantFrom("==", "!=", "<"),
    )
    .map(([take, modulus, rest, test]) => `n-${take} if n%${modulus} ${test} ${rest}`);
  return holds([fc.array(clause, { minLength: 1, maxLength: 4 })], 40, async (clauses) => {
    const game = `rule:${clauses.join("; ")}`;
    const found = await period(game);
    const values = walkedTable(game, [2 * (found.preperiod + found.period) + 400]);
    const fails = (each, heap) =>
      heap + found.period < values.length && values[heap + found.period] !== each;
    expect(values.findLastIndex(fails) + 1).toBe(found.preperiod);
    expect((await checkCertificate(certify(found))).ok).toBe(true);
    expect((await checkCertificate({ ...certify(found), period: 2 * found.period })).ok).toBe(
      false,
    );
    expect(await value(`${game}@${10n ** 30n * BigInt(found.period) + 399n}`)).toBe(
      BigInt(values[399]),
    );
  });
});
