// Each quick path against the plain way.

import fc from "fast-check";
import { expect, test } from "vitest";
import { exactValue } from "../../src/formula/exact.js";
import { clearFloorOf } from "../../src/formula/nearby.js";
import { floorOf } from "../../src/formula/real.js";
import {
  certify,
  checkCertificate,
  outcomes,
  period,
  search,
  solve,
  table,
  value,
} from "../../src/index.js";
import { movesByOutcomes } from "../../src/rulesets/boards/byOutcomes.js";
import { rulesOf } from "../../src/rulesets/parse.js";
import { closedBoard } from "../../src/rulesets/rule/closedBoard.js";
import { contextFor } from "../../src/sums/context.js";
import { referencePeriod } from "../reference/periods.js";
import { holds, setsOf } from "../support/games.js";
import { expectSame, range } from "../support/sets.js";

const whole = (min, max) => fc.noBias(fc.integer({ min, max }));

/** The value of any position, from a function that lists its options. */
function valuer(optionsOf, endValue = 0) {
  const known = new Map();
  return function valueAt(at) {
    if (!known.has(String(at))) {
      const seen = new Set(
        optionsOf(...at)
          .filter((to) => to.every((heap) => heap >= 0))
          .map(valueAt),
      );
      let mex = seen.size === 0 ? endValue : 0;
      while (seen.has(mex)) mex++;
      known.set(String(at), mex);
    }
    return known.get(String(at));
  };
}

const CONDITIONS = [
  ["1..x+y", (x, y, k) => k <= x + y],
  ["1..x+y if x+y>2", (x, y) => x + y > 2],
  ["2..x+y", (_x, _y, k) => k >= 2],
  ["1..y//2+1", (_x, y, k) => k <= Math.floor(y / 2) + 1],
  ["1..40 if x+y-k>5", (x, y, k) => x + y - k > 5],
  ["1..40 if k%2==1", (_x, _y, k) => k % 2 === 1],
];

test("the outcomes of rays in a rule, in both plays", () => {
  const ray = fc
    .tuple(fc.nat(2), fc.nat(2), fc.constantFrom(...CONDITIONS))
    .filter(([a, b]) => a + b > 0);
  return holds(
    [fc.array(ray, { minLength: 1, maxLength: 3 }), fc.nat(1), whole(1, 20), whole(1, 20)],
    200,
    async (rays, endValue, rows, columns) => {
      const less = (name, times) =>
        times === 0 ? name : `${name}-${times === 1 ? "" : `${times}*`}k`;
      const clauses = rays.map(
        ([a, b, [text]]) => `(${less("x", a)},${less("y", b)}) for k in ${text}`,
      );
      const valueAt = valuer(
        (x, y) =>
          rays.flatMap(([a, b, [, allows]]) =>
            range(1, 40)
              .filter((k) => allows(x, y, k))
              .map((k) => [x - a * k, y - b * k]),
          ),
        endValue,
      );
      const losing = range(0, rows * columns - 1).filter(
        (cell) => valueAt([Math.floor(cell / columns), cell % columns]) === 0,
      );
      expectSame(
        await outcomes(`${endValue ? "misere:" : ""}rule(x,y): ${clauses.join("; ")}`, [
          rows,
          columns,
        ]),
        losing,
      );
    },
  );
});

test("a heap that grows is found on a closed board", () =>
  holds([whole(8, 14), whole(0, 20), whole(1, 3), whole(2, 4)], 40, async (w, b, times, share) => {
    const game = `rule(w,b): (w-1,b+${times}*w); (w,b-k) for k in 1..b//${share}`;
    const valueAt = valuer((x, y) => [
      [x - 1, y + times * x],
      ...range(1, Math.floor(y / share)).map((k) => [x, y - k]),
    ]);
    expect(closedBoard(rulesOf(game), [w + 1, b + 1]).shape[1]).toBe(
      b + 1 + (times * w * (w + 1)) / 2,
    );
    expect(await value(`${game}@(${w},${b})`)).toBe(BigInt(valueAt([w, b])));
  }));

test("no board is closed where a heap grows and the first stays", () => {
  expect(closedBoard(rulesOf("rule(a,b): (a,b+1) if b<9; (a-1,b)"), [5, 5])).toBeUndefined();
});

test("an all-but game with a pass", () =>
  holds([fc.option(setsOf(12, 4), { nil: [] })], 60, async (barred) => {
    const movesOf = (heap) => range(1, heap).filter((move) => !barred.includes(move));
    const valueAt = valuer((heap, pass) => [
      ...movesOf(heap).map((move) => [heap - move, pass]),
      ...(movesOf(heap).length > 0 ? [[heap, pass - 1]] : []),
    ]);
    const game = barred.length > 0 ? `all-but:${barred}` : "nim";
    expectSame(
      await table(`pass:${game}`, 70),
      range(0, 69).map((heap) => valueAt([heap, 1])),
    );
  }));

test("doubles give a floor only where it is the exact one", async () => {
  const leaves = fc.oneof(fc.constant("k"), whole(1, 9), fc.constant("0.3"));
  const { term } = fc.letrec((tie) => ({
    term: fc.oneof(
      { maxDepth: 3 },
      leaves,
      fc.tuple(fc.constantFrom("+", "*", "/"), tie("term"), tie("term")),
      fc.tuple(fc.constant("sqrt"), tie("term")),
      fc.tuple(fc.constant("^"), tie("term"), fc.constant(["/", 1, 3])),
    ),
  }));
  let clear = 0;
  await holds([term, term, whole(1, 999)], 600, async (first, second, k) => {
    const difference = ["-", first, ["log2", second]];
    const floor = clearFloorOf(difference, ["k"])([k]);
    if (Number.isNaN(floor)) return;
    clear++;
    expect(BigInt(floor)).toBe(floorOf(exactValue(difference, { name: () => k })));
  });
  expect(clear).toBeGreaterThan(50);
  expect(clearFloorOf(["^", "k", ["/", 1, 3]], ["k"])([1000])).toBeNaN();
});

test("a far position's winning moves are those that a board of values gives", () =>
  holds(
    [
      fc.constantFrom("maharaja", "k(1,0),k(0,1),k(1,1),k(1,2),k(2,1)", "k(0,1),k(1,-1),(2,3)"),
      whole(3, 60),
      whole(3, 60),
    ],
    60,
    async (game, x, y) => {
      const context = {
        ...contextFor({}),
        checkBoard() {
          throw new Error("too great");
        },
      };
      const moves = await movesByOutcomes(rulesOf(game), [BigInt(x), BigInt(y)], context);
      expect(moves).toEqual((await solve([`${game}@(${x},${y})`])).moves.map(({ to }) => ({ to })));
    },
  ));

test("every seed of a set", () =>
  holds([setsOf(9, 3).filter((moves) => moves.at(-1) <= 10)], 20, async (moves) => {
    const rows = [];
    await search([moves], { allSeeds: true, onRows: (some) => void rows.push(...some) });
    expect(rows.length).toBe(2 ** Math.max(...moves));
    for (const { game, preperiod, period: length } of rows) {
      const expected = referencePeriod(game.replace(/[\d,-]*$/, ""), moves, true);
      expect([game, preperiod, length]).toEqual([game, expected.preperiod, expected.period]);
    }
  }));

test("a row of a board in misere play has a proven period, which checks", () =>
  holds(
    [fc.array(fc.tuple(fc.nat(2), whole(1, 5)), { minLength: 2, maxLength: 3 }), fc.nat(4)],
    40,
    async (steps, row) => {
      const found = await period(`misere:${steps.map((step) => `(${step})`)}`, {
        row: String(row),
      });
      const valueAt = valuer((x, y) => steps.map(([a, b]) => [x - a, y - b]), 1);
      const loses = (y) => valueAt([row, y]) === 0;
      const { preperiod, period: length } = found;
      const columns = range(0, preperiod + 3 * length + 50);
      expect(columns.findLast((y) => loses(y) !== loses(y + length)) ?? -1).toBe(preperiod - 1);
      expect(await checkCertificate(certify(found))).toMatchObject({ ok: true });
    },
  ));
