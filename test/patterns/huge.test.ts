import { describe, expect, test } from "vitest";
import {
  certify,
  checkCertificate,
  period,
  search,
  solve,
  statistics,
  table,
  terms,
  value,
} from "../../src/index.js";
import { solve as solvePattern } from "../../src/patterns/solve.js";
import { witnessOf } from "../../src/patterns/witness.js";
import { checkClaim, gameOf, resultOf } from "../support/patterns.js";
import { grundy, grundyJson } from "../support/programs.js";

// Each is the value of a law: Zhang (2024), Ho (2015), Althöfer and Bültermann (1995), or that of a,b,a+b.
const MEMBERS = [
  ["1000000007,1000000009", false, 0, 2000000016],
  ["1000000007,1414213562,3141592653", true, 0, 4555806215],
  ["1,2,999999999", false, 0, 1000000000],
  ["3,5,8,1000000000007", false, 0, 11],
  ["3,5,8,1000000000001", false, 1000000000019, 1000000000026],
  ["1000000,2000001,3000001", false, 0, 4000003000000],
  ["1000000001,2000000003,3000000003", false, 2000000003000000000n, 2],
  ["1000000,4000000,12000001,16000001", false, 27999970999999, 56000052000009000001n],
  ["300000000-700000000", false, 0, 1000000000],
];

describe.each(MEMBERS)("%s, with outcomes %s", (game, outcomes, preperiod, length) => {
  const plus = (figure, more) => String(BigInt(figure) + BigInt(more));

  test("has its known period, whose certificate checks, and no near miss does", async () => {
    const found = await period(game, { outcomes });
    expect(found).toMatchObject({ proven: true, preperiod, period: length });
    const certificate = JSON.parse(JSON.stringify(certify(found)));
    expect(await checkCertificate(certificate)).toMatchObject({ ok: true });
    const stored = (text) => (Number.isSafeInteger(Number(text)) ? Number(text) : text);
    for (const [change, reason] of [
      [{ period: stored(plus(length, length)) }, /least period/],
      [{ period: stored(plus(length, 1)) }, /least period/],
      [{ preperiod: stored(plus(preperiod, 1)) }, /repeat starts/],
    ])
      expect(await checkCertificate({ ...certificate, ...change })).toMatchObject({
        ok: false,
        reason: expect.stringMatching(reason),
      });
  });
});

describe("a witness is refused", () => {
  const game = gameOf("", [40, 81, 121], false);
  const witness = witnessOf(resultOf(solvePattern(game, { width: 1 })));
  const PERIOD = 4 * 40 ** 2 + 3 * 40;
  const loop = witness.cycle.findIndex((item) => "body" in item);
  const withLoop = (change) => ({
    ...witness,
    cycle: witness.cycle.with(loop, { ...witness.cycle[loop], ...change }),
  });
  const { count, body } = witness.cycle[loop];

  test("but not as it stands", () => {
    expect(() => checkClaim(game, witness, 0, PERIOD)).not.toThrow();
  });

  test.each([
    [
      "that goes round twice",
      { ...witness, cycle: [...witness.cycle, ...witness.cycle] },
      2 * PERIOD,
      /not shown to be the least/,
    ],
    [
      "whose loop is a round short",
      withLoop({ count: [count[0] - 1n] }),
      PERIOD,
      /does not lead back|round/,
    ],
    ["whose loop goes on too long", withLoop({ count: [count[0] + 40n] }), PERIOD, /./],
    ["whose loop lacks a step", withLoop({ body: body.slice(1) }), PERIOD, /does not lead/],
    ["whose loop has no round", withLoop({ count: [0n] }), PERIOD, /not always positive/],
  ])("%s", (_, forged, length, reason) => {
    expect(() => checkClaim(game, forged, 0, length)).toThrow(reason);
  });

  test("for another game", () => {
    expect(() => checkClaim(gameOf("", [40, 81, 122], false), witness, 0, PERIOD)).toThrow();
  });
});

describe("a range of a billion moves", () => {
  const [least, greatest] = [300_000_000n, 700_000_000n];
  const game = `${least}-${greatest}`;
  // AtCoder ABC297 G.
  const valueAt = (heap) => (heap % (least + greatest)) / least;

  test.each([0n, least - 1n, least, 10n ** 9n - 1n, 10n ** 30n + 654_321_000n])(
    "has its value at %s",
    async (heap) => expect(await value(`${game}@${heap}`)).toBe(valueAt(heap)),
  );

  test("has a table from a far heap, and statistics", async () => {
    const from = 10 ** 15 + 6 * 10 ** 8 - 2;
    expect([...(await table(game, from + 4, { from }))]).toEqual([1, 1, 2, 2]);
    expect((await statistics(game, 1e15)).histogram).toEqual([3e14, 3e14, 3e14, 1e14]);
  });

  test("has winning moves", async () => {
    const heap = 10n ** 20n + 950_000_000n;
    const { moves } = await solve([`${game}@${heap}`], { moves: 3 });
    expect(moves.map(({ to }) => heap - BigInt(to[0]))).toEqual([
      650_000_001n,
      650_000_002n,
      650_000_003n,
    ]);
  });
});

test("a search takes huge moves", async () => {
  const family = { family: "s,2s+1,3s+1", ranges: ["s=1000000..1000009"] };
  const sum = Array.from({ length: 10 }, (_, index) => 1e6 + index).reduce(
    (total, s) => total + BigInt(4 * s * s + 3 * s),
    0n,
  );
  const found = await search(family);
  expect([found.unresolved, BigInt(found.periodSum)]).toEqual([0, sum]);
});

test("a limit that is given still bounds the heaps", async () => {
  expect(await period("1000000007,1000000009", { limit: 2e9 })).toMatchObject({ proven: false });
  expect(await period("1000000007,1000000009", { limit: 4e9 })).toMatchObject({ proven: true });
});

test("the command shows a period in runs, and writes a great figure as text", () => {
  expect(grundy("period", "1000000007,1000000009", "--show").stdout).toContain(
    "0^1000000007 1^1000000007 2^2",
  );
  expect(grundyJson("period", MEMBERS[7][0]).period).toBe("56000052000009000001");
});

test("the terms of huge moves come from their pattern, and end where it has no more", async () => {
  // Heaps go 0 1 0 1 ... until the great move gives the first 2, and two moves never give a 3.
  const game = "1,1000000000000";
  expect(await terms(game, "first-heaps", 9)).toMatchObject({
    terms: [0, 1, 1e12],
    complete: true,
  });
  expect((await terms(game, "value=2", 3)).terms).toEqual([1e12, 2e12 + 1, 3e12 + 2]);
  const busy = "20000,40001,60001";
  const values = await table(busy, 2e6, { kernel: "lanes" });
  expect(await terms(busy, "first-heaps", 9, { kernel: "pattern" })).toMatchObject({
    terms: [0, 1, 2, 3].map((each) => values.indexOf(each)),
    complete: true,
  });
});

test("a search's figures of huge moves come from their pattern", async () => {
  const where = "greatestValue == 2 and zeros == 500000000000 and g(1000000000000) == 2";
  expect(await search(["1,1000000000000", "1,1000000000001"], { where })).toMatchObject({
    matched: 1,
    unresolved: 0,
    top: [{ game: "1,1000000000000", period: 1e12 + 1 }],
  });
});
