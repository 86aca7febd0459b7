import fc from "fast-check";
import { expect, test } from "vitest";
import {
  certify,
  checkCertificate,
  outcomes,
  period,
  search,
  solve,
  statistics,
  stream,
  table,
  value,
} from "../../src/index.js";
import { referenceValues } from "../reference/subtraction.js";
import { runValues } from "../support/engine.js";
import { holds } from "../support/games.js";
import { grundyJson } from "../support/programs.js";
import { expectSame, gather, range } from "../support/sets.js";

const stretched = fc
  .tuple(
    fc.uniqueArray(fc.integer({ min: 1, max: 14 }), { minLength: 1, maxLength: 4 }),
    fc.constantFrom(1, 2, 3, 10, 97),
  )
  .map(([moves, factor]) => moves.map((move) => move * factor));
const withValues = fc.constantFrom("", "sink:");
const anyPlay = fc.constantFrom("", "sink:", "misere:");
const counts = fc.oneof(fc.nat(300), fc.noBias(fc.nat(2e6)));
// A forced kernel computes every heap of the game as it is.
const [asItIs, outcomesAsItIs] = [{ kernel: "lanes" }, { kernel: "shifts" }];
const timeless = ({ seconds: _, ...rest }) => rest;

test("a common divisor and a period change no table, range or statistic", () =>
  holds(
    [stretched, withValues, counts, fc.nat(100), fc.constantFrom(1, 2, 7, 12, 1000)],
    80,
    async (moves, play, count, percent, mod) => {
      const game = play + moves;
      const expected = await table(game, count, asItIs);
      const from = Math.floor((count * percent) / 100);
      expectSame(await table(game, count), expected);
      const stored = [expected.slice(0, from >> 1), expected.slice(from >> 1, from)];
      expectSame(await runValues(game, count, undefined, { stored }), expected);
      let next = from;
      for (const chunk of await gather(stream(game, { from, to: count }))) {
        expect(chunk.from).toBe(next);
        next += chunk.values.length;
        expectSame(chunk.values, expected.subarray(chunk.from, next));
      }
      expect(next).toBe(count);
      const residues = Array(mod).fill(0);
      for (let heap = 0; heap < count; heap++) if (expected[heap] === 0) residues[heap % mod]++;
      expect(timeless(await statistics(game, count, { mod }))).toEqual({
        ...timeless(await statistics(game, count, asItIs)),
        residues,
      });
    },
  ));

test("nor a losing heap, a period or its certificate", () =>
  holds(
    [stretched, anyPlay, counts, fc.boolean(), fc.constantFrom(-1, 0, 1000)],
    80,
    async (moves, play, count, ofOutcomes, spare) => {
      const game = play + moves;
      expectSame(await outcomes(game, count), await outcomes(game, count, outcomesAsItIs));
      const reading = { outcomes: ofOutcomes || play === "misere:" };
      const whole = await period(game, {
        ...reading,
        ...(reading.outcomes ? outcomesAsItIs : asItIs),
      });
      const limit = whole.preperiod + whole.period + Math.max(...moves) + spare;
      expect(await period(game, { ...reading, limit })).toMatchObject(
        spare < 0 ? { proven: false } : { preperiod: whole.preperiod, period: whole.period },
      );
      const claim = certify(whole);
      expect((await checkCertificate(claim)).ok).toBe(true);
      for (const field of ["preperiod", "period"])
        for (const more of [1, whole.period])
          expect((await checkCertificate({ ...claim, [field]: claim[field] + more })).ok).toBe(
            false,
          );
    },
  ));

test("nor a winning move", () =>
  holds([stretched, withValues, fc.nat(3000)], 60, async (moves, play, heap) => {
    const positions = [`${play}${moves}@${heap}`, `${play}${moves}@1e30`];
    expect(await solve(positions)).toEqual(await solve(positions, asItIs));
  }));

test.each(["", "sink:", "misere:"])("nor a search of %s sets", async (play) => {
  const family = { family: `${play}300*a,300*b,300*a+300*b`, ranges: ["a=1..4", "b=5..9"] };
  const { top, unresolved } = await search(family, { outcomes: true, top: 20, limit: 12_000 });
  expect(top.length + unresolved).toBe(20);
  expect(unresolved).toBeGreaterThan(0);
  for (const row of top)
    expect(
      await period(row.game, { outcomes: true, limit: 12_000, ...outcomesAsItIs }),
    ).toMatchObject({
      preperiod: row.preperiod,
      period: row.period,
    });
});

test("moves in the billions are those of the small game", async () => {
  const [game, small] = ["4e9,6e9,11e9,14e9", await period("4,6,11,14")];
  const found = await period(game, { limit: 1e15 });
  expect([found.preperiod, found.period]).toEqual([small.preperiod * 1e9, small.period * 1e9]);
  expect((await checkCertificate(certify(found))).ok).toBe(true);
  expect(await value(`${game}@1e100`)).toBe(await value("4,6,11,14@1e91"));
  expect((await solve([`${game}@5e9`])).moves).toMatchObject([{ to: [10n ** 9n] }]);
  const { zeros } = await statistics("4,6,11,14", 1e6);
  expect((await statistics(game, 1e15)).zeros).toBe(zeros * 1e9);
});

test.each(["table", "outcomes"])("%s counts remainders through the period", (command) => {
  // 1,2 loses at the multiples of 3, and 21 of those have each remainder three times.
  const { residues } = grundyJson(command, "1,2", 21e12, "--stats", "--mod", 7);
  expect(residues).toEqual(Array(7).fill(1e12));
});

test("a certificate of long runs of moves is checked by its runs", async () => {
  const moves = [...range(3, 70), ...range(200, 290)];
  expectSame(await table(moves, 5000), referenceValues(moves, 5000));
  for (const game of ["", "sink:", "misere:", "losing:-5,-210:"].map((play) => play + moves)) {
    const claim = certify(await period(game, { outcomes: /^[ml]/.test(game) }));
    expect((await checkCertificate(claim)).ok).toBe(true);
    expect((await checkCertificate({ ...claim, period: claim.period + 1 })).ok).toBe(false);
  }
  expect((await checkCertificate(certify(await period("1-200000")))).ok).toBe(true);
});
