// Claims that are almost true. Each must be refused, for its own reason.

import { describe, expect, test } from "vitest";
import { finishWork } from "../../src/base/work.js";
import { checkByWindows } from "../../src/checks/period.js";
import { certify, checkCertificate, misere, period, search, table } from "../../src/index.js";

const claimOf = (game, preperiod, length, rest = {}) => ({
  format: "grundy-period-certificate",
  version: 2,
  game,
  outcomes: false,
  preperiod,
  period: length,
  saltus: 0,
  ...rest,
});
const reasonFor = async (certificate) => (await checkCertificate(certificate)).reason;
const upTo = (count) => [...Array(count).keys()];

const RARE_MOVE = "rule:n-1; n-2 if n%300==299";
const LATE_MOVE = "rule:n-1; n-2 if n==700";

describe("a period", () => {
  test.each([
    [RARE_MOVE, 0, 300],
    [LATE_MOVE, 701, 2],
    ["rule:n-1; n-201; n-2 if n==100; n-2 if n==103", 0, 202],
    ["pass:7,30,37", 253, 434],
  ])("of %s is not the repeat that its first heaps show", async (game, preperiod, length) => {
    const found = await period(game);
    const values = await table(game, 5000);
    const departs = (value, heap) => heap < 4000 && value !== values[heap + found.period];
    expect(values.findLastIndex(departs) + 1).toBe(found.preperiod);
    expect([found.preperiod, found.period]).toEqual([preperiod, length]);
    expect(await reasonFor(certify(found))).toBe(null);
  });

  test.each([
    ["kayles", 1, 3, {}, "Heaps 2 and 5 differ in value."],
    ["kayles", 70, 12, {}, "Heaps 70 and 82 differ in value."],
    ["kayles", 72, 12, {}, /preperiod is not the least/],
    ["kayles", 71, 24, {}, "The least period is 12."],
    ["kayles", 71, 12, { saltus: 1 }, "This game's saltus is 0."],
    ["dawsons-chess", 71, 12, {}, /differ in value/],
    [RARE_MOVE, 0, 2, {}, "Heaps 297 and 299 differ in value."],
    [LATE_MOVE, 0, 2, {}, "Heaps 698 and 700 differ in value."],
    ["rule:n-1; n-400 if n%2==0", 0, 2, {}, "Heaps 398 and 400 differ in value."],
    ["1,400", 0, 2, {}, /do not stand again/],
    ["rule:n-1; n-400", 0, 2, {}, /do not stand again/],
    ["kayles", 1, 1, { outcomes: true }, /certificate/],
    ["all-but:1", 2, 1, { outcomes: true }, /certificate/],
    ["misere:1,2", 0, 3, {}, "This game has no values."],
    ["2,4,7", 7, 3, {}, /do not stand again/],
    ["2,4,7", 9, 3, {}, /preperiod is not the least/],
    ["2,4,7", 8, 6, {}, "The least period is 3."],
    ["4,8,14", 15, 6, {}, /multiple of 2/],
    ["4,8,14", 16, 3, {}, /multiple of 2/],
    ["sink:4,8,14", 24, 6, {}, /multiple of 2/],
    ["sink:4,8,14", 25, 6, {}, /divided by 2: The preperiod is not the least/],
    ["all-but:2,3", 0, 4, { saltus: 3 }, "The saltus is 2."],
    ["all-but:2", 2, 1, { saltus: 1 }, /do not stand again/],
    ["cut:3", 0, 1, {}, "Heaps 3 and 4 differ in value."],
    ["pass:2,5,7", 28, 3, {}, "The least period is 22."],
    ["pass:7,30,37", 253, 127, {}, "The least period is 434."],
    ["pass:7,30,37", 252, 434, {}, "The values do not repeat from heap 252."],
    ["pass:7,30,37", 254, 434, {}, /preperiod is not the least/],
    ["row:3:wythoff", 8, 6, { saltus: 5 }, "The saltus is 6."],
  ])("%s does not have preperiod %i and period %i, with %j", async (game, e, p, rest, reason) => {
    expect(await reasonFor(claimOf(game, e, p, rest))).toMatch(reason);
  });

  const codes = (digits) => digits.flatMap((first) => digits.map((last) => `0.${first}${last}`));
  test.each([
    ["octal", codes([..."01234567"]).flatMap((code) => [`${code}1`, `${code}4`])],
    ["hexadecimal", codes([..."137"]).flatMap((code) => [`${code}8`, `${code}9`])],
  ])("of %s codes, no short claim passes, but the true one", async (_, games) => {
    let passed = 0;
    for (const game of games) {
      const values = await table(game, 400);
      const holds = (from, length) =>
        values.every((value, heap) => heap < from + length || value === values[heap - length]);
      for (const from of upTo(5))
        for (const length of [1, 2, 3, 4]) {
          if ((await reasonFor(claimOf(game, from, length))) !== null) continue;
          expect(holds(from, length), `${game} ${from} ${length}`).toBe(true);
          passed++;
        }
    }
    expect(passed).toBeGreaterThan(0);
  });
});

// Thue and Morse's word and its complement have the same polynomial hash, to any odd base.
test("two windows are not the same for having one hash", () => {
  const term = (index) => index.toString(2).replaceAll("0", "").length % 2;
  const claim = { preperiod: 0, period: 1024 };
  expect(finishWork(checkByWindows(term, 1024, claim))).toMatch(/do not stand again/);
});

test("no short claim about a rule passes, but the true one", async () => {
  let passed = 0;
  for (const [near, far, modulus] of [
    [1, 6, 2],
    [2, 7, 3],
    [3, 8, 2],
    [2, 9, 1],
    [4, 7, 1],
  ])
    for (const rest of upTo(modulus)) {
      const game = `rule:n-${near}; n-${far - 3}; n-${far} if n%${2 * modulus}==${rest}`;
      const { preperiod, period: length } = await period(game);
      for (const from of upTo(16))
        for (const step of [1, 2, 3, 4, 6]) {
          const isTrue = from === preperiod && step === length;
          expect((await reasonFor(claimOf(game, from, step))) === null, game).toBe(isTrue);
          passed += Number(isTrue);
        }
    }
  expect(passed).toBeGreaterThan(0);
});

describe("a quotient", () => {
  test.each([
    ["0.75", 4, "0.3", "The sum 1 + 2 does not lose, and has no winning move."],
    ["0.75", 4, "kayles", "A move in heap 3 joins two sums that lose."],
    ["kayles", 4, "0.75", "The sum 3 does not lose, and has no winning move."],
    ["0.3", 4, "0.1", "Heap 3 has no move, and is not the identity."],
    ["0.3", 5, "kayles", "Its heaps do not prove a period of this game."],
  ])("of %s to heap %i is not that of %s", async (own, to, game, reason) => {
    const honest = certify(await misere(own, { to }));
    expect([await reasonFor(honest), await reasonFor({ ...honest, game })]).toEqual([null, reason]);
  });

  test.each([
    ["The identity loses", { losing: [0] }],
    ["Two of its elements are alike", { losing: [] }],
    [
      "depend on the order",
      {
        generators: [1, 2],
        products: [
          [1, 2],
          [1, 1],
          [2, 2],
        ],
        pretending: [0, 1, 2],
      },
    ],
  ])("that is forged so that %s is refused", async (reason, forged) => {
    const honest = certify(await misere("nim", { to: 1 }));
    expect(await reasonFor({ ...honest, ...forged })).toMatch(reason);
  });

  test.each([
    ["kayles", 4, 1, 3],
    ["rule:n-1; n-2 if n%30==29", 12, 0, 2],
  ])("of %s has no period that only its first heaps show", async (game, to, preperiod, length) => {
    const claim = { ...certify(await misere(game, { to })), preperiod, period: length };
    expect(await reasonFor(claim)).toMatch(/do not prove a period/);
  });

  test.each([
    [-1, 1, /does not have that period/],
    [1, 1, /preperiod is not the least/],
    [0, 2, /least period is 5/],
  ])(
    "of 0.123 has no preperiod greater by %i with a period %i times as long",
    async (more, times, reason) => {
      const honest = certify(await misere("0.123", { to: 60 }));
      const claim = {
        ...honest,
        preperiod: honest.preperiod + more,
        period: times * honest.period,
      };
      expect(await reasonFor(claim)).toMatch(reason);
    },
  );
});

// With c//1 the family is not taken as linear, so no proof is tried.
describe("a fit", () => {
  test.each([
    ["1,40,c//1", "c=6..28", /with c=40, it gives 80 and the game has 41/],
    ["1,40,c//1", "c=41..46", /too few games/],
  ])("of %s over %s is refused", async (family, range, reason) => {
    const { fit, whyNoFit } = await search({ family, ranges: [range] }, { fit: true });
    expect([fit, whyNoFit]).toEqual([null, expect.stringMatching(reason)]);
  });

  test.each([
    ["c^3", 8, 9],
    ["c^4", 10, 11],
    ["c", 6, 7],
  ])("of %s is not confirmed by %i games, but by %i", async (fit, few, enough) => {
    const fitTo = async (last) =>
      (await search({ family: "1,c//1", ranges: [`c=1..${last}`] }, { fit })).fit?.formula;
    expect([await fitTo(few), await fitTo(enough)]).toEqual([undefined, fit]);
  });
});

test("a rule that is a set of moves has the set's certificate of outcomes", async () => {
  const found = await period("rule:n-2; n-4; n-7", { outcomes: true });
  expect(await reasonFor(certify(found))).toBe(null);
  expect(await reasonFor({ ...certify(found), period: 6 })).toBe("The least period is 3.");
});
