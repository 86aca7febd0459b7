// Figures of games on two and three heaps, and of games with a pass. One with no source beside it
// was computed by a plain loop.

import { expect, test } from "vitest";
import { count, outcomes, period, statistics, table, terms, value } from "../../src/index.js";
import { GALLERY } from "../../src/rulesets/gallery.js";
import { range } from "../support/sets.js";

const known = (name) => GALLERY.find((each) => each.name.startsWith(name)).game;
const WYTHOFF = "k(1,0),k(0,1),k(1,1)";
const EULER_665 = `${WYTHOFF},k(1,2),k(2,1)`;
const EULER_260 = "k(1,0,0),k(0,1,0),k(0,0,1),k(1,1,0),k(1,0,1),k(0,1,1),k(1,1,1)";
const WYTHOFF_2 =
  "rule(a,b): (a-k,b) for k in 1..a; (a,b-k) for k in 1..b; (a-k,b-k-d) for k in 1..a for d in -1..1 if k+d>0";
const TRIANGULAR =
  "rule(a,b): (a-i,b+j) for i in 2..a for j in 1..i-1; (a+j,b-i) for i in 2..b for j in 1..i-1; (a-k,b-k) for k in 1..min(a,b)";
const YAMA = "rule(a,b): (a-k,b+1) for k in 2..a; (a+1,b-k) for k in 2..b";
const SHARING = `rule(a,b,c):
  (a-k,b+k,c) for k in 1..(a-b)//2; (a-k,b,c+k) for k in 1..(a-c)//2;
  (a+k,b-k,c) for k in 1..(b-a)//2; (a,b-k,c+k) for k in 1..(b-c)//2;
  (a+k,b,c-k) for k in 1..(c-a)//2; (a,b+k,c-k) for k in 1..(c-b)//2`;

const sumOf = (numbers) => numbers.reduce((sum, each) => sum + each, 0);
const ascends = (heaps) => heaps.every((heap, index) => index === 0 || heaps[index - 1] <= heap);

async function losing(game, side, axes = 2) {
  const powers = range(0, axes - 1).map((axis) => side ** (axes - 1 - axis));
  const cells = await outcomes(game, side);
  return Array.from(cells, (cell) => powers.map((power) => Math.floor(cell / power) % side));
}

test.each([
  ["wythoff", "row=0", "OEIS A004481", "0 1 2 3 4 5 6 7 8 9"],
  ["wythoff", "row=1", "OEIS A004481", "1 2 0 4 5 3 7 8 6 10"],
  ["wythoff", "row=2", "OEIS A004481", "2 0 1 5 3 4 8 6 7 11"],
  ["wythoff", "row=3", "OEIS A004481", "3 4 5 6 2 0 1 9 10 12"],
  ["wythoff", "diagonal", "OEIS A047708", "0 2 1 6 7 8 3 5 4 16 14 15 10 9 11 20 13 21 12 25"],
  [WYTHOFF_2, "row=10", "CGSuite's tests", "10 11 12 13 0 14 9 17 18 19"],
  [`${WYTHOFF},k(1,2)`, "row=3", "OEIS A307299", "3 4 5 1 0 8 2 9 6 7"],
  ["(1,2),(2,1),(3,3)", "row=5", "", "0 1 2 2 0 0 0 1 1 1"],
  ["(1,3),(2,-1)", "row=5", "", "0 1 1 1 1 1 1 1 2 2"],
  [SHARING, "row=0,0", "OEIS A271620", "0 0 1 0 0 0 1 0 3 0 1"],
  ["pass:nim", "values", "", "0 2 1 4 3 6 5 8 7"],
])("%s, %s (%s)", async (game, kind, _, values) => {
  expect((await terms(game, kind, values.split(" ").length)).terms.join(" ")).toBe(values);
});

test.each([
  ["wythoff", "OEIS A000201", 19, "0,0 1,2 3,5 4,7 6,10 8,13 9,15 11,18"],
  ["misere:wythoff", "", 8, "0,1 2,2 3,5 4,7"],
  [WYTHOFF_2, "Fraenkel 1982", 18, "0,0 1,3 2,6 4,10 5,13 7,17"],
  ["maharaja", "", 24, "0,0 1,3 2,6 4,5 7,10 8,13 9,16 11,19 12,18 14,23"],
  [EULER_665, "Project Euler 665", 7, "0,0 1,3 2,6 4,5"],
  [TRIANGULAR, "arXiv:2310.06610", 22, "0,0 0,1 1,3 3,6 6,10 10,15 15,21"],
  ["pass:k(1,0),k(0,1)", "", 7, "0,0 1,2 3,4 5,6"],
])("the losing pairs of %s (%s)", async (game, _, side, pairs) => {
  expect((await losing(game, side)).filter(ascends).join(" ")).toBe(pairs);
});

test.each([
  ["wythoff", 100, 149, 621004n, 77],
  ["maharaja", 100, 151, 619705n, 75],
  ["(2,1),(1,3)", 100, 2, 6777n, 4425],
  ["(1,2),(2,1),(3,3)", 100, 3, 13645n, 2752],
  ["(1,3),(2,-1)", 100, 2, 8057n, 3989],
  ["(1,2),(2,1),(3,3)", 32768, 3, 1503120589n, 286359553],
  ["pass:k(1,0,0),k(0,1,0),k(0,0,1)", 20, 31, 90458n, 360],
])("the box of %s with side %i", async (game, side, max, sum, zeros) => {
  expect(await statistics(game, side)).toMatchObject({ max, sum, zeros });
});

test("Wythoff's rows have their published periods, each its own saltus (OEIS A046874, A046875)", async () => {
  const preperiods = [0, 0, 0, 8, 9, 27, 37, 92, 102, 127, 224, 277];
  for (const [row, length] of [1, 3, 3, 6, 12, 24, 12, 24, 24, 24, 24, 48].entries())
    expect(await period(`row:${row}:wythoff`)).toMatchObject({
      proven: true,
      preperiod: preperiods[row],
      period: length,
      saltus: length,
    });
});

test("Project Euler 665 and 260", async () => {
  const total = (positions) => sumOf(positions.filter(ascends).flat());
  const pairs = await losing(EULER_665, 1001);
  const below = (most) => total(pairs.filter((pair) => sumOf(pair) <= most));
  expect([10, 100, 1000].map(below)).toEqual([21, 1164, 117002]);
  const triples = await losing(EULER_260, 1001, 3);
  expect(total(triples)).toBe(167542057);
  expect(total(triples.filter((triple) => triple[2] <= 100))).toBe(173895);
  expect(triples.map(String)).toEqual(expect.arrayContaining(["0,1,2", "1,1,4", "1,3,3", "2,2,6"]));
});

test("with two steps, a position loses just when it does with both added (arXiv:2307.12458)", async () => {
  const values = await table("(2,1),(1,3)", 64);
  for (const x of range(0, 59))
    for (const y of range(0, 59))
      expect(values[64 * x + y] === 0).toBe(values[64 * (x + 3) + y + 4] === 0);
});

test.each([
  [
    known("Euclid"),
    "Nivasch 2006",
    (x, y) => Math.floor(Math.abs(x * x - y * y) / (x * y || Infinity)),
  ],
  [YAMA, "arXiv:2310.06610", (x, y) => (Math.abs(x - y) <= 1 ? 0 : Math.min(x, y) + 1)],
])("the formula of %s (%s)", async (game, _, formula) => {
  const expected = range(0, 39).flatMap((x) => range(0, 39).map((y) => formula(x, y)));
  expect([...(await table(game, 40))]).toEqual(expected);
});

test("Chomp's losing positions, and their counts (OEIS A029899)", async () => {
  const bars = (await losing(known("Chomp"), 51, 3)).filter(
    ([a, b, c]) => a >= Math.max(b, 1) && b >= c,
  );
  expect(bars.slice(0, 10).join(" ")).toBe(
    "1,0,0 2,1,0 2,2,1 3,1,1 3,2,0 4,2,2 4,3,0 5,3,2 5,4,0 5,5,3",
  );
  const counts = [...range(1, 10), 50].map((most) => bars.filter(([a]) => a <= most).length);
  expect(counts).toEqual([1, 3, 5, 7, 10, 13, 17, 20, 25, 29, 490]);
});

test("sharing nim has the value 12 at (0,0,24) (OEIS A271620)", async () => {
  expect(await value(`${SHARING}@(0,0,24)`)).toBe(12n);
});

test("three Nim heaps with one pass (arXiv:1204.3222)", async () => {
  const triples = await losing("pass:k(1,0,0),k(0,1,0),k(0,0,1)", 12, 3);
  const withOne = [1, ...range(3, 11)].map((heap) => `1,${heap},${heap}`);
  expect(triples.filter((each) => each[0] > 0 && ascends(each)).join(" ")).toBe(
    `${withOne.join(" ")} 2,2,2 2,3,5 2,4,7 2,6,8 2,10,11 3,6,7 3,8,9 4,5,8 4,6,9 5,7,9`,
  );
});

test.each([
  ["1,2,3", "021430123012", 4, 4],
  ["1,3,4", "02121034210103231010323", 9, 7],
  ["2,5,7", "002211241034031021021021021021031021422031001122", 37, 22],
  ["2,12,14", "002211001100114400223322330011331100112233004422", 46, 24],
])("the set %s with a pass", async (moves, digits, preperiod, length) => {
  expect((await table(`pass:${moves}`, digits.length)).join("")).toBe(digits);
  expect(await period(`pass:${moves}`)).toMatchObject({ proven: true, preperiod, period: length });
});

test("sums of cells of a board are counted as sums of heaps are", async () => {
  const values = [...(await table("wythoff", [4, 6]))];
  const equal = values.flatMap((first) => values.filter((second) => second === first)).length;
  expect(await count("wythoff", "4x6", { heaps: 2 })).toEqual({
    losing: BigInt(equal),
    winning: BigInt(24 * 24 - equal),
  });
});
