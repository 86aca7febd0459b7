import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { graph } from "../../src/graphs.js";
import { optionsOf, solve, value, verify } from "../../src/index.js";
import { holds, setsOf } from "../support/games.js";
import { CLI, grundy, grundyJson, run, scratch } from "../support/programs.js";
import { range } from "../support/sets.js";

const after = (sum, index, { heaps, cap }) =>
  sum.toSpliced(index, 1, ...heaps.map((heap) => ({ game: sum[index].game, heap, cap })));

/** The winning moves, by walking every play. */
function walked(start, misere) {
  const known = new Map();
  const movesOf = (sum) =>
    sum.flatMap((part, component) =>
      optionsOf(part).map((option) => [component, option.heaps, after(sum, component, option)]),
    );
  function loses(sum) {
    const key = sum
      .map(({ game, heap, cap }) => `${game}@${heap}/${cap}`)
      .sort()
      .join(" ");
    if (!known.has(key)) {
      const moves = movesOf(sum);
      known.set(key, moves.length === 0 ? !misere : !moves.some(([, , next]) => loses(next)));
    }
    return known.get(key);
  }
  return {
    outcome: loses(start) ? "P" : "N",
    moves: movesOf(start)
      .filter(([, , next]) => loses(next))
      .map(([component, to]) => ({ component, to })),
  };
}

const tame = fc.oneof(fc.constantFrom("nim", "squares", "all-but:1,3"), setsOf(7, 3).map(String));
const wild = fc.constantFrom(
  "kayles",
  "0.137",
  "take:2",
  "sink:2,5",
  "0.3F",
  "rule:n-2;n/3",
  "nim",
);
const sumsOf = (games, most) =>
  fc.array(fc.record({ game: games, heap: fc.nat(most) }), { maxLength: 3 });

test.each([
  ["by Bouton's rule", sumsOf(tame, 9)],
  ["by search", sumsOf(wild, 6)],
])("misere play %s has the outcome and moves of a walk", (_, sums) =>
  holds([sums], 120, async (sum) => {
    expect(await solve(sum, { misere: true })).toMatchObject(walked(sum, true));
  }),
);

test("heaps that share a game have the moves of a walk", () =>
  holds([fc.oneof(tame, wild), fc.array(fc.nat(6), { maxLength: 4 })], 60, async (game, heaps) => {
    const sum = heaps.map((heap) => ({ game, heap }));
    expect(await solve(sum)).toMatchObject(walked(sum, false));
  }));

test.each([
  ["2,5,7", (index) => [7n, 10n ** 30n, 900_000_000n][index % 3] + BigInt(index)],
  ["6,15,21", (index) => BigInt(index) * 1_000_003n],
  ["fibonacci", (index) => 300_000n + 5000n * BigInt(index)],
  ["nim", (index) => 10n ** BigInt(index % 30)],
  ["kayles", (index) => 3n ** BigInt(index)],
  ["take:2", (index) => BigInt(7 * index)],
])("each of many heaps of %s has its own value", async (game, heapAt) => {
  const sum = range(0, 59).map((index) => ({ game, heap: heapAt(index) }));
  expect((await solve(sum)).values).toEqual(await Promise.all(sum.map((each) => value(each))));
});

test("the rule holds at any size, and a search is refused past its limit", async () => {
  expect(await solve(["nim@1e50", "1,2@1"], { misere: true })).toMatchObject({
    moves: [{ component: 0, to: [] }],
  });
  await expect(solve(["grundys-game@1e9"], { misere: true })).rejects.toThrow(/too big for misere/);
  expect(grundy("solve", "--misere", "nim@0").stdout).toContain("wins (an N-position), having no");
});

test("a graph in misere play", async () => {
  const path = scratch()("moves.txt");
  writeFileSync(path, "a b\nb c\na c\nd a\n");
  expect(grundyJson("graph", path, "--misere")).toMatchObject({
    outcomes: { a: "N", b: "P", c: "N", d: "P" },
    winningMoves: { a: ["b"], b: [], c: [], d: [] },
    lengths: { a: 2, b: 1, c: 0, d: 3 },
  });
  expect(grundyJson("solve", "--misere", `graph:${path}@a`, "nim@1").moves).toEqual([
    { component: 0, from: "a", to: ["c"] },
  ]);
  const solved = await graph("a b", { misere: true });
  await expect(solve([solved.at("a")])).rejects.toThrow(/do not add/);
});

test("positions are read from a file or standard input, as people save them", () => {
  const path = scratch()("sum.csv");
  const text = '\ufeffposition\r\n"2,5,7@9",,\r\n\r\nnim@1 + nim@2  # a note\r\n{1, 2}@5\r\n';
  writeFileSync(path, text);
  const expected = grundyJson("solve", "2,5,7@9", "nim@1", "nim@2", "1,2@5");
  expect(grundyJson("solve", "--positions", path)).toEqual(expected);
  const piped = run(process.execPath, [CLI, "solve", "--positions", "-", "--json"], {
    input: text,
  });
  expect(JSON.parse(piped.stdout)).toEqual(expected);
  writeFileSync(path, "nim@1\n17\n");
  expect(grundy("solve", "--positions", path).stderr).toMatch(/line 2: A position is GAME@HEAP/);
});

test.each([
  ["turning-turtles", "1 2 3 4 5 6 7 8 9"],
  ["Mock Turtles", "1 2 4 7 8 11 13 14 16"],
  ["ruler", "1 2 1 4 1 2 1 8 1"],
  ["turnips", "0 0 1 0 0 1 2 2 1"],
])("%s has the values of Winning Ways, and those of a walk", async (game, values) => {
  const rows = range(0, 8).map((tails) => `${game}@${"T".repeat(tails)}H`);
  expect((await solve(rows)).values.join(" ")).toBe(values);
  expect(await verify([`${game}@HHHHHHH`, "nim@2"])).toMatchObject({ ok: true });
});

test("a winning move names the coins to turn", async () => {
  expect((await solve(["ruler@thht"])).moves).toEqual([
    { component: 0, from: "THHT", to: ["HTHT"], coins: [1, 2] },
    { component: 0, from: "THHT", to: ["TTTT"], coins: [2, 3] },
  ]);
  expect(grundy("solve", "mock-turtles@HTH").stdout).toContain("turn coins 1, 3, leaving TTT.");
  expect(grundy("solve", "ruler@12").stderr).toContain("a row of coins");
  expect(grundy("table", "ruler", 9).stdout.trim().split("\n").join(" ")).toBe("0 1 2 1 4 1 2 1 8");
});
