import { describe, expect, test, vi } from "vitest";
import { certify, checkCertificate, InputError, prove, search } from "../../src/index.js";
import { referencePeriod } from "../reference/periods.js";
import { figuresAt, linearFamily } from "../support/laws.js";
import { grundy, scratch } from "../support/programs.js";
import { range } from "../support/sets.js";

function zhangsTable(c) {
  const rest = c % 18;
  const period = [0, 8, 9, 10, 17].includes(rest) ? c + 2 : 9;
  return [{ 1: 2 * c - 4, 10: c + 5 }[rest] ?? 0, rest === 1 ? 4 : period];
}
const cubic = (s) => 56 * s ** 3 + 52 * s ** 2 + 9 * s + 1;

// Zhang (2024), Bhagat and others (2026), Althöfer and Bültermann (1995), and AtCoder ABC297 G.
test.each([
  ["1,2,c", {}, 3, 3, (c) => [0, c % 3 === 0 ? c + 1 : 3]],
  [
    "1,4,c",
    {},
    5,
    6,
    (c) =>
      [
        [c + 6, c + 1],
        [0, 5],
        [0, c + 1],
        [0, c + 4],
        [0, 5],
      ][c % 5],
  ],
  ["2,3,5,7,c", {}, 18, 11, zhangsTable],
  ["s,2s+1,3s+1", {}, 1, 2, (s) => [0, 4 * s * s + 3 * s]],
  ["3,8,11k+7", {}, 1, 2, (k) => [11 * k + 11, 11 * k + 10]],
  ["s,4s,12s+1,16s+1", { outcomes: true }, 1, 1, (s) => [0, cubic(s)]],
  ["s,4s,12s+1,16s+1", {}, 1, 2, (s) => [28 * s * s - 29 * s - 1, cubic(s)]],
  ["s..3s+1", {}, 1, 1, (s) => [0, 4 * s + 1]],
])("%s with %j has its published law", async (family, options, modulus, from, lawAt) => {
  const law = await prove(family, options);
  expect(law).toMatchObject({ proven: true, modulus, unproven: [] });
  const members = range(from, from + 300);
  expect(members.map((at) => figuresAt(law, at))).toEqual(members.map(lawAt));
  expect(await checkCertificate(certify(law))).toMatchObject({ ok: true });
});

test("a law's formulas can be pasted into a search, and its exceptions are those that fail them", async () => {
  const law = await prove("3,5,8,c");
  const where = `period!=${law.period} or preperiod!=${law.preperiod}`;
  const { top } = await search({ family: "3,5,8,c", ranges: ["c=1..300"] }, { where, top: 99 });
  expect(law.exceptions.length).toBeGreaterThan(0);
  expect(top.length).toBe(law.exceptions.length);
  expect(law.from).toBe(law.exceptions.at(-1).at + 1);
});

test("a family whose period is exponential is not proven", async () => {
  const fixed = "9,11,13,16,51,72,75,77,84,89,104,110,112,124,135,148,156,171,176,186,209,211,249";
  const law = await prove(`${fixed},260k-152,260k-124,260k-16`, { outcomes: true, seconds: 3 });
  expect(law).toMatchObject({ proven: false, period: null, pieces: [] });
  expect(law.unproven.length).toBeGreaterThan(0);
  expect(() => certify(law)).toThrow(/proven for every member/);
});

test.each([
  ["s,s^2", /linear.*--fit|linear.*fit/s],
  ["a,b,a+b", /Give all but one a value/],
  ["2,5,7", /period/],
])("%s is refused, with the way on", async (family, message) => {
  await expect(prove(family)).rejects.toThrow(InputError);
  await expect(prove(family)).rejects.toThrow(message);
});

describe("the checker refuses", async () => {
  const honest = async (family) => JSON.stringify(certify(await prove(family)));
  const [linear, square] = [await honest("1,4,c"), await honest("s,2s+1,3s+1")];
  const loopOf = ({ classes }) => classes[0].cycle.find((item) => item.body);

  test.each([
    ["a changed coefficient", square, (law) => law.pieces[0].period[1]++, /least period is/],
    [
      "a changed preperiod",
      square,
      (law) => Object.assign(law.pieces[0], { preperiod: [1] }),
      /repeat starts/,
    ],
    ["a lower threshold", square, (law) => Object.assign(law.classes[0], { threshold: 0 }), /./],
    ["a changed count", square, (law) => loopOf(law).count[0]--, /does not lead/],
    ["a missing class", linear, (law) => law.classes.pop(), /No class has the member/],
    ["a class that stands twice", linear, (law) => law.classes.push(law.classes[0]), /Two classes/],
    [
      "a missing exception",
      linear,
      (law) => Object.assign(law, { exceptions: [], from: law.start }),
      /With c = /,
    ],
    ["a changed exception", linear, (law) => law.exceptions.at(-1).period++, /With c = 5/],
    ["too early a start of the law", linear, (law) => law.from--, /holds from 6/],
    [
      "a multiple of the period, with a cycle that goes round twice",
      square,
      (law) => {
        law.pieces[0].period = law.pieces[0].period.map((coefficient) => 2 * coefficient);
        law.classes[0].cycle.push(...law.classes[0].cycle);
      },
      /not shown to be the least/,
    ],
    [
      "an honest certificate of another family",
      square,
      (law) => Object.assign(law, { family: "s,2s+1,3s+2" }),
      /./,
    ],
    [
      "an honest certificate of another play",
      linear,
      (law) => Object.assign(law, { family: "sink:1,4,c" }),
      /./,
    ],
  ])("%s", async (_, text, forge, reason) => {
    const certificate = JSON.parse(text);
    expect(await checkCertificate(certificate)).toMatchObject({ ok: true });
    forge(certificate);
    expect(await checkCertificate(certificate)).toMatchObject({
      ok: false,
      reason: expect.stringMatching(reason),
    });
  });
});

test("a proof takes the place of a fit that is true only of its range", async () => {
  const { fit } = await search({ family: "1,40,c", ranges: ["c=6..28"] }, { fit: true });
  expect(fit).toMatchObject({ proven: true });
  expect(fit.modulus % 41).toBe(0);
});

test("the command prints a theorem and its block, and writes a certificate", () => {
  const path = scratch();
  const { stdout } = grundy("prove", "s,2s+1,3s+1", "--show", "--out", path("law.json"));
  expect(stdout).toMatch(/^Theorem\. For every s >= 1.*4\*s\^2\+3\*s.*0\^s 1\^s .*∏/s);
  expect(grundy("check", path("law.json")).status).toBe(0);
});

// About one random family in a thousand is like the first two.
test.each([
  [
    "a loop is unrolled to find the preperiod",
    "",
    [
      [1, 0],
      [4, 2],
      [5, 2],
      [6, 1],
    ],
  ],
  [
    "the prefix and the cycle end in one loop",
    "",
    [
      [1, 1],
      [1, 2],
      [2, 0],
      [3, 1],
      [4, 3],
    ],
  ],
  [
    "a loop's count splits the class",
    "misere:",
    [
      [1, 0],
      [5, -2],
      [6, -2],
    ],
  ],
])("the law is the reference's where %s", async (_, play, moves) => {
  const { family, movesAt } = linearFamily(play, moves);
  const law = await prove(family, { outcomes: true });
  for (const s of range(law.start, 40)) {
    const { preperiod, period } = referencePeriod(play, movesAt(s), true);
    expect([s, ...figuresAt(law, s)]).toEqual([s, preperiod, period]);
  }
  expect(await checkCertificate(certify(law))).toMatchObject({ ok: true });
});

test("a law whose time runs out is not proven, and has no certificate", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const proving = prove("s,8s,30s+1,37s+1,38s+1", { threads: 1 });
  vi.advanceTimersByTime(60_000);
  vi.useRealTimers();
  const law = await proving;
  expect(law).toMatchObject({ proven: false, period: null });
  expect(law.unproven.map(({ why }) => why)).toContain("the time ran out");
  expect(() => certify(law)).toThrow(/proven for every member/);
});
