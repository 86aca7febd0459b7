import fc from "fast-check";
import { expect, test } from "vitest";
import { sequence } from "../../src/formula/sequences.js";
import { InputError, parseGame, table } from "../../src/index.js";
import { parseMovesFile } from "../../src/text/movesFile.js";
import { parseWhole } from "../../src/text/numbers.js";
import { moveSets, range } from "../support/sets.js";

test.each([
  [
    "2,5,7",
    [
      "{2, 5, 7}",
      "2 5 7",
      "[7;5;2;2]",
      " SUB: 2,5,7, ",
      '"2,5,7"',
      "('2', '5', '7')",
      "２，５，７",
      "2.0,5.0,7.0",
      "2\t5\n7",
    ],
  ],
  ["1-4,9", ["9,1,2,3,4", "1 - 4, 9", "1..4,9", "1–4 9", "1-3,2-4,9-9"]],
  ["1000,1024", ["1e3,2^10", "1_000 1024"]],
  ["9007199254740992", ["2^53"]],
  ["squares", [" Squares ", "'SQUARES'", "sub:squares", "{squares}", "squares,"]],
  ["powers:2", ["Powers: 2"]],
  ["misere:2,5,7", ["Misère: {2,5,7}", "misere:sub:2 5 7"]],
])("%s has many spellings", (name, spellings) => {
  expect(spellings.map((text) => parseGame(text).name)).toEqual(spellings.map(() => name));
});

test("a name parses to the same game", () => {
  fc.assert(
    fc.property(moveSets, (moves) => {
      const { name } = parseGame(moves);
      expect(parseGame(name).name).toBe(name);
      expect([...parseMovesFile(name)]).toEqual(moves.toSorted((a, b) => a - b));
    }),
    { seed: 3 },
  );
});

test.each([
  ["0,1", /at least 1; got "0"/],
  ["2,-5", /negative/],
  ["1 -4", /negative/],
  ["2.5", /fraction/],
  ["1,2.5", /fraction/],
  ["sub:4.0", /octal/],
  ["", /empty/],
  ["{}", /empty/],
  ["5-2", /descends/],
  ["9007199254740993", /at most 2\^53/],
  ["9^999999999", /digits/],
  ["1,000,000", /thousands/],
  ["sqaures", /Did you mean "squares"/],
  ["misre:1,2", /Did you mean "misere:"/],
  ["constructor", /Unknown game/],
  ["powers:1", /at least 2/],
  ["2,x", /"x"/],
  ["@moves.txt", /command line/],
  [[1, 0], /at least 1/],
  [[1.5], /fraction/],
  [[Number.NaN], /whole number/],
  [[], /empty/],
  [[3, 2].values(), /must increase/],
  [null, /A game is/],
  [7, /A game is/],
])("%s is refused, with the cause", (game, message) => {
  let error = null;
  try {
    parseGame(game);
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("arrays, sets, parsed games and endless iterables are all games", async () => {
  function* odd() {
    for (let move = 1n; ; move += 2n) yield move;
  }
  const games = [
    [5, 3, 1],
    new Set([3, 1, 5]),
    Uint8Array.of(5, 1, 3),
    parseGame("1,3,5"),
    structuredClone(parseGame("1")),
    odd(),
  ];
  for (const game of games) expect((await table(game, 7)).join("")).toBe("0101010");
});

test("the primes are right across the sieve's segments", () => {
  const isPrime = (n) =>
    range(2, Math.max(2, Math.floor(Math.sqrt(n)))).every((d) => d === n || n % d !== 0);
  const expected = range(2, 70_000).filter(isPrime);
  const primes = sequence("primes");
  expect(expected.map(() => primes.next().value)).toEqual(expected);
});

test("counts read as people write them", () => {
  for (const text of [
    "1000000",
    "1_000_000",
    "1,000,000",
    "1e6",
    "1E+06",
    "0.1e7",
    "10^6",
    " 10**6 ",
    1e6,
    10n ** 6n,
  ]) {
    expect(parseWhole(text, "N")).toBe(1_000_000n);
  }
  expect(parseWhole("1e100", "N")).toBe(10n ** 100n);
  for (const text of [
    "",
    "1.5",
    "1.000",
    "-1",
    "1e-3",
    "1,5",
    "0x10",
    "1e999999999",
    1e100,
    undefined,
  ]) {
    expect(() => parseWhole(text, "N")).toThrow(InputError);
  }
});

test.each([
  "2,5,7",
  "2 5 7\n",
  "2;5;7;;\r\n;;\r\n",
  "\n2\r\n\r\n5\r7",
  "# 3 moves\n2 # the least\n5\n7\n",
  'My set\n"move"\n"2"\n"5"\n"7"\n',
  "2.0\n5.0\n7.0\n",
])("the moves file %j is 2,5,7", (text) => {
  expect([...parseMovesFile(text)]).toEqual([2, 5, 7]);
});

test("a possible b-file is never guessed at", () => {
  const text = "# A000290\n1 1\n2 4\n3 9\n";
  expect(() => parseMovesFile(text)).toThrow(/--read-as bfile.*--read-as list/);
  expect([...parseMovesFile(text, { readAs: "bfile", heapCount: 10 })]).toEqual([1, 4, 9]);
  expect([...parseMovesFile(text, { readAs: "list" })]).toEqual([1, 2, 3, 4, 9]);
});

test.each([
  ["2\n5\nseven\n", /line 3.*"seven"/],
  ["moves\n", /empty/],
  ["moves\nNaN\n5\n", /"NaN"/],
  ["2\r\n#DIV/0!\r\n5", /DIV/],
  ['2\n"1,200"\n', /line 2.*thousands/],
  ["2\0\n\0", /UTF-8/],
])("the moves file %j is refused", (text, message) => {
  expect(() => parseMovesFile(text)).toThrow(message);
});
