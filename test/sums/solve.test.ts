import fc from "fast-check";
import { expect, test } from "vitest";
import { mex, nimProduct, nimSum, optionsOf, solve, table, value } from "../../src/index.js";
import {
  allButTable,
  mexOf,
  octalOptions,
  octalTable,
  takeAwayRows,
  variantTable,
} from "../reference/games.js";
import { codes, factors, holds, setsOf } from "../support/games.js";
import { grundy, grundyJson } from "../support/programs.js";
import { range } from "../support/sets.js";

test("nimbers", () => {
  expect([mex([]), mex([0, 1n, 3])]).toEqual([0, 2]);
  expect([nimSum(2 ** 40, 5, 2 ** 31), nimSum(2n ** 90n, 1), nimSum()]).toEqual([
    2 ** 40 + 2 ** 31 + 5,
    2n ** 90n + 1n,
    0,
  ]);
  const products = [];
  for (const a of range(0, 20)) {
    products.push([]);
    for (const b of range(0, 20)) {
      const options = products
        .slice(0, a)
        .flatMap((row) => row.slice(0, b).map((cell, low) => cell ^ row[b] ^ products[a][low]));
      products[a].push(mexOf(options));
      expect(nimProduct(a, b)).toBe(products[a][b]);
    }
  }
  expect(nimProduct(2n ** 64n, 2n ** 64n)).toBe(3n * 2n ** 63n);
  expect(() => nimSum(-1)).toThrow(/negative/);
});

const heapOption = (values, left) => ({ to: left > 0 ? [left] : [], value: values[left] });
/** Each draws a position, with its value and its options from the definition. */
const positions = fc.oneof(
  fc.tuple(fc.constantFrom("", "sink:"), setsOf(9, 4), fc.nat(400)).map(([play, moves, heap]) => {
    const values = variantTable(play, moves, heap + 1, false);
    const left = moves.flatMap((move) => (move <= heap ? heap - move : play && heap > 0 ? 0 : []));
    return {
      text: `${play}${moves}@${heap}`,
      heap,
      value: values[heap],
      options: [...new Set(left)].map((each) => heapOption(values, each)),
    };
  }),
  fc.tuple(setsOf(4, 3), fc.nat(400)).map(([barred, heap]) => {
    const values = allButTable(barred, heap + 1);
    const options = range(1, heap).flatMap((move) =>
      barred.includes(move) ? [] : heapOption(values, heap - move),
    );
    return { text: `all-but:${barred}@${heap}`, heap, value: values[heap], options };
  }),
  fc
    .tuple(
      fc.oneof(codes, fc.constantFrom("0.77", "0.34", "4.12", "4.3", "0.15", "grundys-game")),
      fc.nat(400),
    )
    .map(([code, heap]) => {
      const values = octalTable(code, heap + 1);
      const options = octalOptions(code, heap).map((to) => ({
        to,
        value: to.reduce((sum, part) => sum ^ values[part], 0),
      }));
      return { text: `${code}@${heap}`, heap, value: values[heap], options };
    }),
  fc
    .tuple(factors, fc.nat(150), fc.option(fc.nat(160), { nil: undefined }))
    .map(([[over, under], heap, cap]) => {
      const capAfter = (take) => Math.floor((take * over) / under);
      const rows = takeAwayRows(capAfter, heap + 1);
      const most = Math.max(Math.min(cap ?? heap - 1, heap), 0);
      const options = range(1, most).map((take) => ({
        to: take < heap ? [heap - take] : [],
        cap: capAfter(take),
        value: rows[heap - take][Math.min(capAfter(take), heap - take)],
      }));
      return {
        text: `take:${over}/${under}@${heap}${cap === undefined ? "" : `/${cap}`}`,
        heap,
        value: rows[heap][most],
        options,
      };
    }),
);

const asMove = ({ to, cap }) => ({
  to: to.map(BigInt),
  ...(cap !== undefined && { cap: BigInt(cap) }),
});

test("every winning move is listed, by a table or through a period", async () => {
  let throughPeriods = 0;
  await holds([fc.array(positions, { minLength: 1, maxLength: 3 })], 300, async (sum) => {
    const total = sum.reduce((xor, part) => xor ^ part.value, 0);
    const moves = sum.flatMap(({ heap, value, options }, component) =>
      options
        .filter((option) => option.value === (value ^ total))
        .map((option) => ({ component, from: BigInt(heap), ...asMove(option) })),
    );
    const expected = {
      values: sum.map((part) => BigInt(part.value)),
      nimSum: BigInt(total),
      outcome: total ? "N" : "P",
      moves,
      truncated: false,
    };
    const texts = sum.map(({ text }) => text);
    expect(await solve(texts, { moves: 1e4 })).toEqual(expected);
    expect(optionsOf(texts[0]).map(({ heaps, cap }) => asMove({ to: heaps, cap }))).toEqual(
      sum[0].options.map(asMove),
    );
    const limited = await solve(texts, { moves: 1e4, limit: 170 }).catch(
      (error) => void expect(error.message).toMatch(/lies past the/),
    );
    if (limited) expect(limited).toEqual(expected);
    if (limited && sum.some(({ heap }) => heap > 170)) throughPeriods++;
  });
  expect(throughPeriods).toBeGreaterThan(30);
});

test("an error names the component at fault", async () => {
  await expect(solve(["nim@1", "nim@2", "nim@x"])).rejects.toThrow(/^Component 2: A heap/);
  await expect(solve(["nim@1", "nim", "nim@3"])).rejects.toThrow(/^Component 1: /);
});

test("astronomical heaps", async () => {
  const { values, moves, truncated } = await solve(["nim@3", "kayles@1e30"], { moves: 40 });
  expect([moves.length, truncated]).toEqual([40, true]);
  for (const { component, to } of moves) {
    const after = await Promise.all(
      to.map((heap) => value({ game: ["nim", "kayles"][component], heap })),
    );
    expect(nimSum(0n, ...after)).toBe(values[1 - component]);
  }
  expect((await solve(["nim@1e50", "nim@5"])).moves).toEqual([
    { component: 0, from: 10n ** 50n, to: [5n] },
  ]);
  expect((await solve(["all-but:2,3@1e40", "all-but:2,3@1e40"])).outcome).toBe("P");
});

test("a lone take-away heap past the tables is solved by the theorem, and refused in a sum", async () => {
  const heap = 2n ** 3400n + 12n;
  expect(await solve([`take:1@${heap}`])).toMatchObject({
    values: [null],
    nimSum: null,
    outcome: "N",
    moves: [{ to: [heap - 4n] }, { to: [heap - 12n], cap: 12n }],
  });
  expect((await solve([`take:1@${heap}/3`])).outcome).toBe("P");
  await expect(solve([`take:1@${heap}`, "nim@1"])).rejects.toThrow(/alone/);
  expect((await solve(["take:2@200000"], { limit: 9 })).moves).toEqual(
    (await solve(["take:2@200000"])).moves,
  );
  expect((await solve(["take:2@200000"])).nimSum).toBe(
    BigInt((await table("take:2", 200_001)).at(-1)),
  );
});

test("the command speaks in words, columns and JSON", () => {
  const sum = [34, 17, 22, 136, 475].map((heap) => `1-4@${heap}`);
  expect(grundyJson("solve", ...sum)).toEqual({
    values: [4, 2, 2, 1, 0],
    nimSum: 5,
    outcome: "N",
    moves: [
      { component: 0, from: 34, to: [31] },
      { component: 3, from: 136, to: [134] },
    ],
    truncated: false,
  });
  expect(grundy("solve", ...sum, "--explain").stdout).toMatch(
    /nim-sum +5 +1 0 1\n[\s\S]*take 3 from 34, leaving 31/,
  );
  expect(grundy("solve", "{1,", "2}@4", "+", "nim@1").stdout).toMatch(/loses/);
  expect(grundy("solve", "misere:1,2@4").status).toBe(2);
  expect(grundy("solve", "squares@1e30").status).toBe(1);
});

test("a position is picked from a board that is too great to hold", async () => {
  const board = await table("wythoff", [2100, 2100]);
  const sum = ["wythoff@(2099,2090)", "wythoff@(2000,2099)"];
  const { values, moves } = await solve(sum);
  const valueAt = ([x, y]) => BigInt(board[2100 * Number(x) + Number(y)]);
  expect(values).toEqual([valueAt([2099, 2090]), valueAt([2000, 2099])]);
  expect(moves.length).toBeGreaterThan(0);
  for (const { component, to } of moves) expect(valueAt(to)).toBe(values[1 - component]);
});

test("a rule whose play goes round is refused, with the cycle", async () => {
  await expect(value("rule(a,b): (a-1,b); (b,a) if a!=b@(2,1)")).rejects.toThrow(/round the cycle/);
});
