// Games of steps and rays against their definition, on any board, however it is sliced and shared out.

import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import {
  certify,
  checkCertificate,
  parseGame,
  period,
  solve,
  statistics,
  table,
  terms,
} from "../../src/index.js";
import { Workers } from "../../src/runtime/pool.js";
import { optionsAt, referenceBoard } from "../reference/boards.js";
import { playedScheduler, runLosing, runValues, workerScheduler } from "../support/engine.js";
import { holds, zerosOf } from "../support/games.js";
import { grundy, grundyJson } from "../support/programs.js";
import { expectSame, range } from "../support/sets.js";

const workers = new Workers();
afterAll(() => workers.close());

const textOf = (steps, rays) =>
  [...steps, ...steps.slice(0, 1)]
    .map((step) => `(${step})`)
    .concat(rays.map((ray) => `k(${ray})`))
    .join();
const ORDERS = {
  2: [
    [0, 1],
    [1, 0],
  ],
  3: [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
  ],
};
const mirrored = (vectors) =>
  vectors.flatMap((vector) =>
    ORDERS[vector.length].map((order) => order.map((axis) => vector[axis])),
  );

/** Games under which play ends: the first entry that is not 0 is positive. */
function gamesOf(axes, { most, rays = 3, steps = 4, least = -2 }) {
  const vector = (entry) =>
    fc.array(entry, { minLength: axes, maxLength: axes }).filter((each) => each.find(Boolean) > 0);
  const small = fc.oneof(fc.nat(1), fc.nat(3), fc.integer({ min: least, max: 2 }));
  const along = [...Array(axes - 1).fill(0), 1];
  return fc
    .tuple(
      fc.array(vector(fc.oneof(small, small, fc.nat(most))), { maxLength: steps }),
      fc.array(fc.oneof(vector(small), vector(small), fc.constant(along)), { maxLength: rays }),
      fc.nat(3),
    )
    .filter(([own, lines]) => own.length + lines.length > 0)
    .map(([own, lines, kind]) =>
      kind === 0 && Math.min(...own.flat(), ...lines.flat()) >= 0
        ? [mirrored(own), mirrored(lines)]
        : [own, lines],
    );
}

const boxOf = (...sides) =>
  fc
    .tuple(fc.tuple(...sides.map((max) => fc.integer({ min: 1, max }))), fc.boolean())
    .map(([shape, isCube]) => (isCube ? shape.map(() => Math.min(...sides)) : shape));
const boards = fc.oneof(
  fc.tuple(gamesOf(2, { most: 20 }), boxOf(40, 50)),
  fc.tuple(gamesOf(2, { most: 200, rays: 0, steps: 18 }), boxOf(20, 700)),
  fc.tuple(gamesOf(3, { most: 4, steps: 2, least: -1 }), boxOf(7, 8, 14)),
);

test("values, and outcomes in both plays", () =>
  holds(
    [boards, fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 9 })],
    120,
    async ([[steps, rays], shape], threads, bands) => {
      const game = textOf(steps, rays);
      const engine = { scheduler: playedScheduler(threads, bands) };
      const expected = referenceBoard(steps, rays, shape);
      expectSame(await runValues(game, shape, undefined, engine), expected);
      expectSame(await runValues(game, shape, "rays"), expected);
      expectSame(await runLosing(game, shape, undefined, engine), zerosOf(expected));
      expectSame(
        await runLosing(`misere:${game}`, shape),
        zerosOf(referenceBoard(steps, rays, shape, 1)),
      );
    },
  ));

test("larger boards on real threads equal those of the general kernel", () =>
  holds(
    [
      gamesOf(2, { most: 900, steps: 9, least: 0 }),
      fc.constantFrom([700, 700], [400, 990], [150, 9000], [3000, 70]),
      fc.integer({ min: 2, max: 5 }),
    ],
    12,
    async ([steps, rays], shape, threads) => {
      const game = textOf(steps, rays.slice(0, 3 * Number(shape[1] < 1000)));
      fc.pre(game !== "");
      const engine = { scheduler: workerScheduler(workers, threads, 3) };
      const expected = await table(game, shape, { kernel: "rays", threads: 1 });
      expectSame(await runValues(game, shape, undefined, engine), expected);
      expectSame(await runLosing(game, shape, undefined, engine), zerosOf(expected));
      expect((await statistics(game, shape)).sum).toBe(
        BigInt(expected.reduce((sum, value) => sum + value, 0)),
      );
    },
  ));

test("where a search leaps over taken lines, it finds the zeros of the general kernel", () => {
  const wide = fc.oneof(
    fc.tuple(gamesOf(2, { most: 9, steps: 2, least: 0 }), fc.constant([400, 700])),
    fc.tuple(gamesOf(3, { most: 3, steps: 1, least: 0 }), fc.constant([9, 40, 300])),
    fc.tuple(gamesOf(3, { most: 3, steps: 1, least: 0 }), fc.constant([35, 35, 35])),
  );
  return holds([wide], 60, async ([[steps, rays], shape]) => {
    const oneHeap = shape.map((_, axis) => shape.map((_, other) => Number(axis === other)));
    const game = textOf(steps, [...rays, ...oneHeap]);
    const expected = await table(game, shape, { kernel: "rays", threads: 1 });
    expectSame(await runLosing(game, shape), zerosOf(expected));
  });
});

test("vectors are refused exactly if no weights of the heaps make every move a loss", () => {
  const vector = fc.array(fc.integer({ min: -2, max: 3 }), { minLength: 3, maxLength: 3 });
  const weights = range(0, 30).flatMap((a) =>
    range(0, 30).flatMap((b) => range(0, 30).map((c) => [a, b, c])),
  );
  return holds([fc.array(vector, { minLength: 2, maxLength: 4 })], 200, async (steps) => {
    const ends = weights.some(([a, b, c]) => steps.every(([x, y, z]) => a * x + b * y + c * z > 0));
    if (!ends) expect(() => parseGame(textOf(steps, []))).toThrow(/for ever.*takes nothing/);
    else expectSame(await table(textOf(steps, []), 2), referenceBoard(steps, [], [2, 2, 2]));
  });
});

test("a row's period is proven, least, and has a certificate", () =>
  holds([gamesOf(2, { most: 6 }), fc.nat(5)], 60, async ([steps, all], row) => {
    const rays = all.filter(([x]) => x > 0);
    fc.pre(steps.length + rays.length > 0);
    const game = textOf(steps, rays);
    const found = await period(game, { row });
    const count = 3 * (found.preperiod + found.period) + 50;
    const values = referenceBoard(steps, rays, [row + 1, count]).slice(-count);
    const lastFault = (distance) =>
      values.findLastIndex((value, y) => y + distance < count && values[y + distance] !== value);
    expect(lastFault(found.period) + 1).toBe(found.preperiod);
    expect(range(1, found.period).find((distance) => lastFault(distance) < found.preperiod)).toBe(
      found.period,
    );
    expect((await terms(game, `row=${row}`, count)).terms).toEqual(values);
    expect((await checkCertificate(certify(found))).ok).toBe(true);
    for (const field of ["preperiod", "period", "saltus"])
      expect((await checkCertificate({ ...certify(found), [field]: found[field] + 1 })).ok).toBe(
        false,
      );
  }));

test("Wythoff's theorem gives the winning moves that a board does", () =>
  holds(
    [fc.nat(60), fc.nat(60)],
    150,
    async (x, y) => {
      const values = referenceBoard(
        [],
        [
          [0, 1],
          [1, 0],
          [1, 1],
        ],
        [x + 1, y + 1],
      );
      const winning = optionsAt(
        [],
        [
          [0, 1],
          [1, 0],
          [1, 1],
        ],
        [x, y],
      ).filter(([a, b]) => values[a * (y + 1) + b] === 0);
      for (const limit of [undefined, 0]) {
        const { moves } = await solve([`wythoff@${x},${y}`], { limit });
        expect(moves.map(({ to }) => to.map(Number))).toEqual(winning);
      }
    },
    [
      [0, 0],
      [3, 5],
      [7, 7],
    ],
  ));

test("a set with a pass has its definition's values, and a proven period", () =>
  holds(
    [fc.uniqueArray(fc.integer({ min: 1, max: 14 }), { minLength: 1, maxLength: 4 })],
    40,
    async (moves) => {
      const found = await period(`pass:${moves}`);
      const count = 2 * (found.preperiod + found.period) + 50;
      const mex = (seen) => range(0, seen.length).find((value) => !seen.includes(value));
      const plain = [];
      const passing = [];
      for (const heap of range(0, count - 1)) {
        const options = moves.map((move) => heap - move).filter((option) => option >= 0);
        plain.push(mex(options.map((option) => plain[option])));
        passing.push(
          options.length > 0 ? mex([plain[heap], ...options.map((option) => passing[option])]) : 0,
        );
      }
      expectSame(await table(`pass:${moves}`, count), passing);
      const fails = (value, heap) =>
        heap + found.period < count && passing[heap + found.period] !== value;
      expect(passing.findLastIndex(fails) + 1).toBe(found.preperiod);
      expect((await checkCertificate(certify(found))).ok).toBe(true);
      expect((await checkCertificate({ ...certify(found), period: 2 * found.period })).ok).toBe(
        false,
      );
    },
  ));

test.each([
  ["(1,2),(2,1),(3,3)", "come again"],
  ["(64,128),(32,128)", "differ only by the tile at their corner"],
  ["(0,3),(1,7),(5,1),(13,2),(2,29),(17,40),(64,5),(3,0)", "keep changing"],
])("the tiles of %s, which %s, give what every cell computed gives", async (game) => {
  const plain = { kernel: "untiled", threads: 1 };
  const shape = [2100, 8300];
  expectSame(await table(game, shape), await table(game, shape, plain));
  const figures = async (options) => ({ ...(await statistics(game, shape, options)), seconds: 0 });
  expect(await figures({})).toEqual(await figures(plain));
  const zeros = (...flags) => grundyJson("outcomes", game, "2100x66000", "--stats", ...flags).zeros;
  expect(zeros()).toBe(zeros("--kernel", "untiled"));
  expect(grundy("table", game, "2100x8300", "--stats", "--explain").stderr).toMatch(/in tiles/);
});
