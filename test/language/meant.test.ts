// Formulas as people write them: each gives what its writer meant, or a note, or a message that names the fault.

import { describe, expect, test } from "vitest";
import {
  count,
  InputError,
  parseGame,
  period,
  search,
  solve,
  table,
  terms,
  value,
} from "../../src/index.js";

const IF = "rule:n-k for k in 1..n if";

async function heard(call) {
  const notes = [];
  const result = await call({ onNotice: (note) => notes.push(note) });
  return { result, notes: notes.join("\n") };
}

async function read(game, heaps = 8) {
  const { result, notes } = await heard((options) => table(game, heaps, options));
  return { values: result.join(" "), notes };
}

describe("a formula that may mean something else keeps its answer, and gets a note", () => {
  test.each([
    ["rule:n-k for k in 1..2/3*n", "0 0 0 0 0 0", "0 0 1 2 0 3"],
    ["rule:n-k for k in 1..n^(1/2)", "0 1 0 1 0 1", "0 1 0 1 2 0"],
    ["set:k*sqrt(2)", "0 1 2 3 4 5", "0 1 2 0 1 2"],
    ["rule:[k,n-k] for k in 1..n if k<n/2", "0 0 0 0 1 0", "0 0 0 1 0 2"],
    [`${IF} k < sqrt(n)`, "0 0 0 0 1 0", "0 0 1 0 1 2"],
    [`${IF} n/k%1==0`, "0 1 2 3 4 5", "0 1 2 1 3 1"],
    [`${IF} k == 1 or 2`, "0 1 2 3 4 5", "0 1 2 0 1 2"],
    [`${IF} prime(k)`, "0 1 2 3 4 5", "0 0 1 1 2 2"],
    [`${IF} (k<3) ^ (k<2)`, "0 1 2 3 4 5", "0 0 1 1 0 0"],
    [`${IF} !n%k`, "0 0 0 0 0 0", "0 1 2 1 3 1"],
    [`${IF} n%2k == 0`, "0 0 1 0 2 0", "0 0 1 0 2 0"],
    ["set:2^2k", "0 0 0 0 1 1", "0 0 0 0 1 1"],
  ])("%s", async (game, released, meant) => {
    const { values, notes } = await read(game, 6);
    expect(values).toBe(released);
    const [, asRead, other] = /read as "(.*?)".* would be "(.*?)", which first differs/.exec(notes);
    expect(await read(asRead, 6)).toMatchObject({ values: released });
    expect(await read(other, 6)).toEqual({ values: meant, notes: "" });
    expect((await read(other, 40)).values).not.toBe((await read(game, 40)).values);
  });

  test.each([
    ["take:5/2x", /floor\(5\/2\.0\*x\)/],
    ["rule:n/2 or n/3", /two clauses: n\/2; n\/3/],
    ["rule:k and n-k for k in 1..n-1", /write \[k,n-k\]/],
    ["rule:[n-1,n-2]", /write n-1; n-2/],
    ["rule:-1;-2", /never gives a move/],
  ])("%s", async (game, note) => expect((await read(game)).notes).toMatch(note));
});

test.each([
  [`${IF} k <= n/2`, "rule:n-k for k in 1..n/2"],
  [`${IF} n%2 == k%2 == 0`, `${IF} n%2==0 && k%2==0`],
  [`${IF} 1 < k != n`, "rule:n-k for k in 2..n-1"],
  [`${IF} 0<2*k<=n`, "rule:n-k for k in 1..n/2"],
  [`${IF} not n mod k`, "rule:n-d for d in divisors(n)"],
  [`${IF} k in [1,3,4]`, "1,3,4"],
  ["rule:n//d for d in [2,3,6] if n", "rule:n/2 if n; n/3 if n; n/6 if n"],
  ["rule:n-r*r for r in range(1, isqrt(n)+1)", "squares"],
  ["rule:n-k for k in squares", "set:n^2"],
  ["rule:(n-1 if n%2 else n-2)", "rule:n-1 if n%2; n-2 if n%2==0"],
  ["rule:n-ceil(n/2) if n", "rule:floor(n/2) if n"],
  ["set:k!", "factorials"],
  ["rule:n-fact(k) for k in 1..n", "factorials"],
  ["rule:n-2^k for k in 0..n", "1,2"],
  ["set:3k+(-1)^k", "set:3k+1-2*(k%2)"],
  ["rule:n-1 if (n>2)>(n>5)", "rule:n-1 if n>=3 && n<=5"],
  ["rule:heaps(n-2-i for i in 0..1)", "rule:[n-2,n-3]"],
])("%s is %s", async (game, plain) => {
  const { values, notes } = await read(game, 70);
  expect(values).toBe((await read(plain, 70)).values);
  expect(notes).toBe("");
});

test.each(["rule:n-1 if +(n>2)>(n>5)", `rule:n-max(${Array(340).fill(1)})`])(
  "a stored spelling is the same game (%#)",
  async (game) => {
    const { name } = parseGame(game);
    expect(parseGame(name).name).toBe(name);
    expect(await table(name, 9)).toEqual(await table(game, 9));
  },
);

describe("in a search", () => {
  const SETS = { size: 4, max: 40 };
  test("a score is rounded unless it has a decimal point", async () => {
    const rounded = await heard((options) => search(SETS, { ...options, sort: "period/max^2" }));
    expect(rounded.result.top[0].game).toBe("2,16,35,37");
    expect(rounded.notes).toContain('"1.0*period/max^2"');
    const exact = await heard((options) => search(SETS, { ...options, sort: "1.0*period/max^2" }));
    expect([exact.result.top[0].game, exact.notes]).toEqual(["5,26,34,39", ""]);
  });

  test.each([
    [SETS, "period > 3/2*max^2", 25, /3\/2\.0\*max/],
    [SETS, "period > 1.5*max^2", 4, /^$/],
    [{ size: 3, max: 12 }, "b-a = c-b = 2", 8, /^$/],
    [{ size: 3, max: 12 }, "period % 2a == 0", 96, /period%\(2\*a\)/],
    [{ size: 3, max: 15 }, "period==2 && preperiod>0 && expandable", 2, /^$/],
  ])("%j where %s", async (family, where, matched, note) => {
    const { result, notes } = await heard((options) => search(family, { ...options, where }));
    expect(result.matched).toBe(matched);
    expect(notes).toMatch(note);
  });
});

test.each([
  [() => table("rule:[n-k for k in range(1,4)]", 9), /drop the brackets.*heaps\(\.\.\.\)/],
  [() => table("rule:n-flor(n)", 9), /"flor" is unknown, at character 8. Did you mean "floor"/],
  [() => table("0.3F", 32769), /would take too long/],
  [() => solve(["squares@3,5,7"]), /has one heap. Several make a sum/],
  [
    () => search({ family: "all-but:a,b", ranges: ["a=1..3", "b=4..5"], variant: "misere" }),
    /only a plain set of moves takes the variant/,
  ],
])("bad input names its cause (%#)", async (call, message) => {
  await expect(call()).rejects.toThrow(message);
  await expect(call()).rejects.toThrow(InputError);
});

test("a limit says what kind it is, and whether raising it can help", async () => {
  await expect(value("laskers-nim@1e7")).rejects.toThrow(/time to compute/);
  await expect(count("rule:n-1; n/2", "1e14", { heaps: 3 })).rejects.toMatchObject({
    code: "too-big",
  });
  await expect(value("squares@5000", { limit: 100 })).rejects.toMatchObject({
    code: "past-limit",
    field: "limit",
  });
});

test("large or costly questions that have an answer get it", async () => {
  expect(await period("4e9,6e9,11e9,14e9")).toMatchObject({ preperiod: 18e9, period: 34e9 });
  expect(
    (await terms("rule:n-d for d in divisors(n)", "first-heaps", 20)).terms.map(Number).at(-1),
  ).toBe(2 ** 18);
  expect(await period("rule:n-2; n-5; n-7")).toMatchObject({ proven: true, period: 22 });
  expect(await period("misere:0.33")).toMatchObject({ proven: true, period: 3 });
  const near = await table("rule:n/2 if n; n/3 if n; n/6 if n", 70_001);
  expect(await value("rule:n/2; n/3; n/6@70000")).toBe(BigInt(near[70_000]));
  expect(await value("rule:n/2; n/3; n/6@1e15")).toBeLessThan(4n);
});
