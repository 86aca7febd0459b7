// Games that are typed as formulas or codes, against plain walks of their definitions.

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  certify,
  checkCertificate,
  InputError,
  outcomes,
  parseGame,
  period,
  search,
  solve,
  statistics,
  table,
  tables,
  terms,
  value,
  verify,
} from "../../src/index.js";
import { GALLERY } from "../../src/rulesets/gallery.js";
import { gridOf } from "../../src/rulesets/index.js";
import { rulesOf } from "../../src/rulesets/parse.js";
import { takeAwayRows } from "../reference/games.js";
import { referenceValues } from "../reference/subtraction.js";
import { runValues } from "../support/engine.js";
import { holds, zerosOf } from "../support/games.js";
import { grundy, grundyJson, ROOT, scratch } from "../support/programs.js";
import { expectSame, gather, range } from "../support/sets.js";
import { walkOf } from "../support/walk.js";

const span = (first, last) => range(first, Math.max(last, first - 1));
const [floor, mod] = [Math.floor, (a, b) => ((a % b) + b) % b];
const gcd = (a, b) => (b === 0 ? Math.abs(a) : gcd(b, a % b));
const isPrime = (k) => k > 1 && span(2, floor(Math.sqrt(k))).every((factor) => k % factor !== 0);

/** `movesFrom` gives lists of heaps. One with a negative heap is no move. */
function walk(count, movesFrom, endValue = 0) {
  const values = [];
  for (let heap = 0; heap < count; heap++) {
    const seen = new Set();
    for (const heaps of heap > 0 ? movesFrom(heap) : [])
      if (heaps.every((left) => left >= 0))
        seen.add(heaps.reduce((sum, left) => sum ^ values[left], 0));
    let mex = seen.size === 0 ? endValue : 0;
    while (seen.has(mex)) mex++;
    values.push(mex);
  }
  return values;
}

/** Each piece of a clause is its text and its meaning. */
const sources = fc.constantFrom(
  ["1..n", (n) => span(1, n)],
  ["1..n/2", (n) => span(1, floor(n / 2))],
  ["n/3+1..n+5", (n) => span(Math.ceil(n / 3) + 1, n + 5)],
  ["1+n%7..sqrt(n)", (n) => span(1 + (n % 7), floor(Math.sqrt(n)))],
  ["2..4", () => [2, 3, 4]],
  ["divisors(n)", (n) => span(1, n).filter((k) => n % k === 0)],
  ["divisors(2n+2)", (n) => span(1, 2 * n + 2).filter((k) => (2 * n + 2) % k === 0)],
  ["digits(n) for j in 1..k", (n) => Array.from(String(n), Number).filter(Boolean)],
);
const lefts = fc.constantFrom(
  ["n-k", (n, k) => [n - k]],
  ["n-k", (n, k) => [n - k]],
  ["-2k+n", (n, k) => [n - 2 * k]],
  ["n/(k+1)", (n, k) => [floor(n / (k + 1))]],
  ["n-k^2", (n, k) => [n - k * k]],
  ["(k-n)%n", (n, k) => [mod(k - n, n)]],
  ["n-lcm(k,2)-abs(3-k)", (n, k) => [n - (k % 2 ? 2 * k : k) - Math.abs(3 - k)]],
  ["[k-1, n-k-1]", (n, k) => [k - 1, n - k - 1]],
  ["[n-k, min(k,n)/2, n>2 ? 1 : 0]", (n, k) => [n - k, floor(Math.min(k, n) / 2), n > 2 ? 1 : 0]],
);
const tests = fc.constantFrom(
  ["", () => true],
  ["", () => true],
  [" if 2k <= n", (n, k) => 2 * k <= n],
  [" if n < 3k && k < n-2", (n, k) => n < 3 * k && k < n - 2],
  [" if n%3 != 1 and k >= 2", (n, k) => n % 3 !== 1 && k >= 2],
  [" if n%k == 0", (n, k) => n % k === 0],
  [" if !(n%k) && k < n", (n, k) => n % k === 0 && k < n],
  [" if n%k", (n, k) => n % k !== 0],
  [" if k > 1 && n%k != 0", (n, k) => k > 1 && n % k !== 0],
  [" if k == 1 || n/(k-1) > 3", (n, k) => k === 1 || n / (k - 1) > 3],
  [" if gcd(n,k) == 1 || isprime(k)", (n, k) => gcd(n, k) === 1 || isPrime(k)],
);
const clauses = fc.oneof(
  {
    weight: 4,
    arbitrary: fc
      .tuple(lefts, sources, tests)
      .map(([left, source, test]) => [
        `${left[0]} for k in ${source[0]}${test[0]}`,
        (n) =>
          source[1](n)
            .filter((k) => test[1](n, k))
            .map((k) => left[1](n, k))
            .filter((heaps) => heaps[0] < n),
        left[0].startsWith("[k-1") && !/^1\.\.n(\/2)?$|^digits|^divisors\(n/.test(source[0]),
      ])
      .filter(([, , mayGrow]) => !mayGrow),
  },
  {
    weight: 1,
    arbitrary: fc.constantFrom(
      ["n-1", (n) => [[n - 1]]],
      ["n/2 if n%2", (n) => (n % 2 ? [[floor(n / 2)]] : [])],
    ),
  },
);

test("a rule matches its definition, from any stored start, and in misere play", () =>
  holds(
    [
      fc.array(clauses, { minLength: 1, maxLength: 3 }),
      fc.constantFrom(0, 1, 2, 90, 700, 1300),
      fc.nat(100),
    ],
    250,
    async (parts, count, percent) => {
      const game = `rule:${parts.map(([text]) => text).join("; ")}`;
      const movesFrom = (heap) => parts.flatMap(([, moves]) => moves(heap));
      const expected = walk(count, movesFrom);
      expectSame(await table(game, count), expected);
      const stored = [Uint32Array.from(expected.slice(0, (count * percent) / 100))];
      expectSame(await runValues(parseGame(game).name, count, undefined, { stored }), expected);
      if (!game.includes("["))
        expectSame(await outcomes(`misere:${game}`, count), zerosOf(walk(count, movesFrom, 1)));
    },
  ));

const digitsOf = (number) => [...String(number)].map(Number);
const between = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);

test.each([
  ["n-1-d for d in digits(n^3 % 2^30)", (n) => digitsOf(n ** 3 % 2 ** 30).map((d) => n - 1 - d)],
  ["n-k for k in 1+n%3..3+n%7", (n) => between(1 + (n % 3), 3 + (n % 7)).map((k) => n - k)],
  ["n-k*k for k in 1..n/150", (n) => between(1, floor(n / 150)).map((k) => n - k * k)],
  [
    "n-2k for k in 1..20; n+1-2k for k in 1..20; n-k for k in 42..400",
    (n) => between(1, 400).flatMap((k) => (k === 41 ? [] : [n - k])),
  ],
])("few options to a heap match the definition: %s", async (rule, leftOf) => {
  const movesFrom = (n) => leftOf(n).flatMap((left) => (left < 0 ? [] : [[left]]));
  expectSame(await table(`rule:${rule}`, 6000), walk(6000, movesFrom));
});

function* partitions(total, parts, least = 1) {
  if (parts === 0 && total === 0) yield [];
  for (
    let first = parts === 1 ? Math.max(total, least) : least;
    parts > 0 && first * parts <= total;
    first++
  )
    for (const rest of partitions(total - first, parts - 1, first)) yield [first, ...rest];
}

test("a code matches its definition", () => {
  const digits = (least) => fc.stringMatching(new RegExp(`^[0-9A-F]{${least},4}$`));
  return holds(
    [fc.constantFrom(0, 4), digits(0), fc.option(digits(1))],
    60,
    async (first, once, cycle) => {
      fc.pre(cycle === null ? once !== "" : /[^0]/.test(cycle));
      const all = [first, ...(once + (cycle ?? "").repeat(99))].map((digit) =>
        Number.parseInt(digit, 16),
      );
      const movesFrom = (heap) =>
        all
          .slice(0, heap + 1)
          .flatMap((digit, take) =>
            [0, 1, 2, 3].flatMap((parts) =>
              digit & (1 << parts) ? [...partitions(heap - take, parts)] : [],
            ),
          );
      expectSame(
        await table(`${first}.${once}${cycle ? `(${cycle})` : ""}`, 45),
        walk(45, movesFrom),
      );
    },
  );
});

test.each([
  ["rule:k for k in 0..n-1", "nim", 70_000],
  ["rule:n-k^2 for k in 1..sqrt(n)", "squares", 20_000],
  ["rule:n-fib(k) for k in 1..30", "fibonacci", 9000],
  ["rule:n-prime(k) for k in 1..n", "primes", 900],
  ["rule:n-fact(k) for k in 1..9", "factorials", 9000],
  ["rule:n-2^k for k in 0..20", "powers:2", 9000],
  ["rule:n-1 if isprime(2^33+n) || 1>0", "1", 300],
  ["rule:[k, n-t-k] for t in 1..2 for k in 0..n-t", "kayles", 600],
  ["rule:n-k for k in 1..n; [k, n-k] for k in 1..n/2", "laskers-nim", 1500],
  ["rule:n-1; [a, b, n-2-a-b] for a in 0..n/3 for b in a..(n-2-a)/2", "0.3F", 620],
  ["rule:[a, b, c, n-a-b-c] for a in 1..n/4 for b in a..n/3 for c in b..n-a-b-1", "cut:3", 70],
  ["rule:n-k for k in 1..n if n%k", "rule:n-k for k in 1..n if n%k+0", 3000],
  ["0.(3)", "nim", 70_000],
  ["cut:1", "4.0", 300],
  ["set:k^2", "squares", 1e5],
  ["set:fact(k)", "factorials", 1e5],
  ["set:fib(k+1), 2-3", "fibonacci", 1e5],
  ["take:2x", "take:2", 1e4],
  ["take:3x/2", "take:3/2", 1e4],
])("%s is %s", async (game, builtIn, count) =>
  expectSame(await table(game, count), await table(builtIn, count)),
);

test.each([
  ["rule:n-k for k in 1..n/2", "0 0 1 0 2 1 3 0 4 2 5 1 6 3 7 0 8"],
  ["rule:n-d for d in divisors(n)", "0 1 2 1 3 1 2 1 4 1 2 1 3 1 2 1 5"],
  ["rule:k for k in 0..n/2", "0 1 2 2 3 3 3 3 4 4 4 4 4 4 4 4 5"],
  ["rule:n-2k for k in 1..(n-1)/2; 0 if n%2", "0 1 0 2 1 3 2 4 3 5 4 6 5 7"],
  ["4.(3)", "0 1 2 4 3 5 6 8 7 9 10 12 11"],
  ["4.[3]", "0 1 2 4 3 5 6 8 7"],
  ["0.3F", "0 1 2 0 1 2 3 4 5 3 4 5 6 7 8 6 7 8 9 10 11"],
  ["0.1E2", "0 1 0 0 2 2 3 4 4 5 1 6 6"],
  ["0.13C", "0 1 1 0 0 1 2 2 3 3 2 4 4 5 5 4 6 6"],
  ["0.2048", "0 0 1 0 1 2 0 1 0 1 2 3 2 3 4 5 4 5 3 4 5"],
  ["cut:1,2", "0 0 1 2 3 1 4 3 2 4 5 6 7 8 9 7 6 9 8 11 10"],
  ["factorials", "0 1 2 0 1 2 3 0 1 2 0 1 2 3 0"],
])("%s has its known values", async (game, values) =>
  expect((await table(game, values.split(" ").length)).join(" ")).toBe(values),
);

test("long tables have their published form: OEIS A025480, A001511 and A355556", async () => {
  const half = await table("rule:k for k in 0..n if 2k >= n && k < n", 3e5);
  expect(half.every((each, heap) => each === (heap % 2 ? half[heap >> 1] : heap / 2))).toBe(true);
  for (const game of ["rule:n-d for d in divisors(n)", "rule:n-k for k in 1..n if n%k == 0"])
    expect(
      (await table(game, 2e5)).every((each, heap) => each === 32 - Math.clz32(heap & -heap)),
    ).toBe(true);
  expect((await statistics("factorials", 4.1e7)).firstHeaps).toEqual([
    0, 1, 2, 6, 5050, 5056, 5064, 40520, 40696, 630373, 40348521,
  ]);
});

test("unions and formulas of sets and caps", async () => {
  const cubes = range(1, 30).map((k) => k ** 3);
  const moves = [...new Set([7, 8, ...cubes, ...range(1, 150).map((k) => k * k + 1)])];
  expectSame(await table("cubes, 8, set:k²+1, 7", 2e4), referenceValues(moves, 2e4));
  for (const [game, cap] of [
    ["take:2x+1", (x) => 2 * x + 1],
    ["take:3x-2", (x) => 3 * x - 2],
    ["take:x^2", (x) => x * x],
    ["take:2^x", (x) => 2 ** x],
  ]) {
    const openings = takeAwayRows(cap, 150).map((row, heap) => row[Math.max(heap - 1, 0)]);
    expectSame(await table(game, 150), openings);
    expectSame(await outcomes(game, 150), zerosOf(openings));
  }
  expect((await solve(["take:2x+1@1e100"])).outcome).toBe("N");
});

test.each(["nim", "all-but:1,2,5", "take:1", "take:2", "take:x+3", "0.3123", "0.1(02)"])(
  "misere:%s",
  async (game) => {
    const rules = rulesOf(game);
    const { winsMisere } = walkOf(rules);
    expect([...(await outcomes(`misere:${game}`, 70))]).toEqual(
      range(0, 69).filter((heap) => !winsMisere([gridOf(rules).positionAt([heap])])),
    );
  },
);

test.each([
  ["0.3F", { preperiod: 0, period: 6, saltus: 3 }],
  ["0.13C", { preperiod: 11, period: 9, saltus: 4 }],
  ["laskers-nim", { preperiod: 1, period: 4, saltus: 4 }],
  ["0.2048", null],
])("%s has an observed saltus at most, and no proof", async (game, observed) =>
  expect(await period(game, { limit: 1000 })).toMatchObject({ proven: false, observed }),
);

test("a finite code's period is proven by exactly its theorem's heaps", async () => {
  const found = await period("0.B");
  const limit = 3 * (Math.max(found.preperiod, 1) + found.period) + 1;
  expect([
    (await period("0.B", { limit })).proven,
    (await period("0.B", { limit: limit - 1 })).proven,
  ]).toEqual([true, false]);
  expect((await checkCertificate(certify(found))).ok).toBe(true);
  expect((await checkCertificate({ ...certify(found), period: 2 * found.period })).ok).toBe(false);
  expect(await value("0.B@1e30")).toBe(await value("0.B@1000"));
});

test.each([
  ["rule:n-1; n-k for k in n%5..3", /At heap 5, in the clause "n-k for k in n%5..3".*no smaller/],
  ["rule:heaps(1, n)", /At heap 1, .*no smaller/],
  ["rule:n-1 if 9/(n-7)", /At heap 7, .*9\/\(n-7\) divides by zero/],
  ["rule:n-1 if 2^n % 3", /At heap 53, .*2\^n reaches 2\^53/],
  ["rule:n-k for k in 1..10^15", /At heap 1, .*over 2\^30/],
  ["rule:n-2k for k in 1..10^15", /At heap 1, .*over 2\^30/],
  ["rule:n-j for k in 1..n", /"j" is unknown, at character 8/],
  ["rule:n-1 for n in 1..2", /taken/],
  ["rule:constructor.constructor(1)", /"constructor" is unknown/],
  ["set:fib(k)", /must increase, but is 1 at k = 1 and 1 at k = 2/],
  ["set:k^2-1", /is 0 at k = 1/],
  ["take:x/2", /at least x/],
  ["take:x < 70 ? 2x : x", /never decrease/],
  ["cut:8", /at most 7 cuts/],
  ["misere:kayles", /outcomes only/],
  ["misere:nim", /outcomes only/],
])("%s is refused", (game, message) => expect(table(game, 99)).rejects.toThrow(message));

test("a family's own name wins over a function's", async () => {
  const { top } = await search(
    {
      family: "fib, fib(fib)+9",
      ranges: ["fib=5..5"],
    },
    { where: "fib == 5" },
  );
  expect(top[0].moves).toEqual([5, 14]);
});

test("a game may be a function, in every call that needs no text", async () => {
  const game = {
    options: (n) => [...span(-1, n - 1), ...span(1, n >> 1).map((k) => [k, BigInt(n - k)])],
  };
  const expected = await table("laskers-nim", 600);
  expectSame(await table(game, 600), expected);
  expectSame((await gather(tables([game, "squares"], 600, { ordered: true })))[0].values, expected);
  expect((await solve([{ game, heap: 3 }, "nim@3"])).moves).toContainEqual({
    component: 0,
    from: 3n,
    to: [1n, 2n],
  });
  expect((await verify([{ game, heap: 8 }, "nim@3"])).ok).toBe(true);
  expect((await period(game, { limit: 99 })).observed.saltus).toBe(4);
  await expect(table({ options: (n) => [n] }, 5)).rejects.toThrow(/options\(1\) gave 1/);
  await expect(search([game])).rejects.toThrow(InputError);
});

test("a long rule shows progress, and can be cancelled", async () => {
  const stop = new AbortController();
  const onProgress = ({ done }) => done > 2000 && stop.abort();
  await expect(
    table("rule:n-k for k in 1..n if n%k", 1e8, { signal: stop.signal, onProgress }),
  ).rejects.toMatchObject({ name: "AbortError" });
});

test.each(["rule:n-k for k in 1..n/2", "0.3F", "set:k^2+1, 1", "take:x^2"])(
  "a file of %s resumes, and is checked",
  (game) => {
    const path = scratch()("table.bin");
    grundy("table", game, 300, "--out", path);
    expect(grundyJson("table", game, 700, "--out", path, "--resume", "--checksum").checksum).toBe(
      grundyJson("table", game, 700, "--checksum").checksum,
    );
    expect(grundyJson("check", path)).toMatchObject({ ok: true, checked: 700 });
  },
);

test("docs/gallery.md shows each known game, with its values", async () => {
  const rows = [];
  const rowOf = { 1: "values", 2: "row=5", 3: "row=5,3" };
  for (const { name, game, rules, oeis = "" } of GALLERY) {
    const onNotice = (note) => expect.unreachable(note);
    const { axes } = gridOf(rulesOf(game, Infinity, { onNotice }));
    const { terms: values } = await terms(game, rowOf[axes], 17, { onNotice });
    rows.push(`| ${name} | \`${game}\` | ${rules} | ${values.join(" ")} | ${oeis} |`);
  }
  expect(
    readFileSync(`${ROOT}docs/gallery.md`, "utf8")
      .replace(/ +/g, " ")
      .trim()
      .split("\n")
      .slice(-GALLERY.length),
  ).toEqual(rows.map((row) => row.replace(/ +/g, " ")));
});
