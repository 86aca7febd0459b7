// Formulas as people write them: each gives what its writer meant, or a message that names the fault.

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

const read = async (game, heaps = 8) => (await table(game, heaps)).join(" ");

test.each([
  ["rule:[k,n-k] for k in 1..n if k<n/2", "0 0 0 1 0 2 1 0 2"],
  ["rule:n-k for k in 1..2/3*n", "0 0 1 2 0 3"],
  ["rule:n-k for k in 1..n^(1/2)", "0 1 0 1 2 0"],
  [`${IF} k < sqrt(n)`, "0 0 1 0 1 2"],
  [`${IF} n/k%1==0`, "0 1 2 1 3 1"],
  [`${IF} sqrt(k)==floor(sqrt(k))`, "0 1 0 1 2 0 1 0 1 2"],
])("%s is exact", async (game, values) =>
  expect(await read(game, values.split(" ").length)).toBe(values),
);

test("so are a late test, a cap and a guarded range", async () => {
  expect([...(await table("rule:n-1; n-2 if n/50>1", 54, { from: 50 }))]).toEqual([0, 2, 1, 0]);
  expect(parseGame("take:5/2x").name).toBe("take:5/2");
  expect(await read("rule(a,b): (a-k,b) for k in 1..a//b if b>0; (a,b-1)", [4, 3])).toBe(
    "0 1 0 0 2 0 0 3 1 0 4 0",
  );
});

test.each([
  ["rule:n-n/2", /floor\(n-n\/2\).*n-n\/\/2/],
  ["set:k*sqrt(2)", /floor\(k\*sqrt\(2\)\)/],
  [`${IF} k==1 | k==4`, /"k==1 or k==/],
  [`${IF} k>1 & k<4`, /"k>1 and k</],
  ["rule:k for k in 0..n-1 if (n^k)<n", /"n\*\*k".*"xor\(n,k\)"/],
  [`${IF} (k<3) ^ (k<2)`, /xor\(k<3,k<2\)/],
  [`${IF} k==1 or 4`, /k in \[1,4\]/],
  ["rule:n/2 or n/3", /"n\/2; n\/3"/],
  ["rule:k and n-k for k in 1..n-1", /heaps\(k,n-k\)/],
  [`${IF} prime(k)`, /isprime\(k\)/],
  [`${IF} n%2k==0`, /n%\(2\*k\).*\(n%2\)\*k/],
  ["set:2^2k", /2\^\(2\*k\)/],
  [`${IF} !n%2`, /!\(n % ...\)/],
  ["rule:[n-1,n-2,n-3]", /"n-1; n-2; n-3".*"heaps\(n-1,n-2,n-3\)"/],
  ["rule:[n/2,n/3]", /a choice of moves/],
  ["rule:-1; -2", /write "n-1"/],
  ["rule:n-max(1 2)", /"2" is out of place/],
])("%s is refused, with each spelling", async (game, message) => {
  await expect(read(game)).rejects.toThrow(message);
  await expect(read(game)).rejects.toThrow(InputError);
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
  ["rule:heaps(n-2-i for i in 0..1)", "rule:heaps(n-2,n-3)"],
])("%s is %s", async (game, plain) => {
  expect(await read(game, 70)).toBe(await read(plain, 70));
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
  test("a score is exact", async () => {
    expect((await search(SETS, { sort: "period/max^2" })).top[0].game).toBe("5,26,34,39");
    expect((await search(SETS, { sort: "period//max^2" })).top[0].game).toBe("2,16,35,37");
    expect((await search({ size: 3, max: 12 }, { sort: "period/max" })).top[0].game).toBe("3,8,11");
  });

  test.each([
    [SETS, "period > 3/2*max^2", 4],
    [SETS, "period > 1.5*max^2", 4],
    [{ size: 3, max: 12 }, "b-a = c-b = 2", 8],
    [{ size: 3, max: 15 }, "period==2 && preperiod>0 && expandable", 2],
  ])("%j where %s", async (family, where, matched) =>
    expect((await search(family, { where })).matched).toBe(matched),
  );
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
