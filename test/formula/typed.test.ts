// Input as people type or save it: it is read as they mean it, or refused with the cause.

import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  count,
  InputError,
  parseGame,
  period,
  search,
  solve,
  table,
  value,
} from "../../src/index.js";
import { parseMovesFile } from "../../src/text/movesFile.js";
import { parseWhole } from "../../src/text/numbers.js";
import { CLI, grundy, grundyJson, run, scratch } from "../support/programs.js";
import { range } from "../support/sets.js";

test.each([
  ["·137", "0.137"],
  ["{1,…,4}", "1-4"],
  ["{1, ..., 4}", "1-4"],
  ["1,2,3,...,9,20", "1-9,20"],
  ["1...4", "1-4"],
  ["$\\{1,\\ldots,4\\}$", "1-4"],
  ["\\{1,3,4\\}", "1,3,4"],
  ["S(2,5,7)", "2,5,7"],
  ["S = {2,5,7}", "2,5,7"],
  ["SUBTRACTION(1,3,4)", "1,3,4"],
  ["allbut(1,2)", "all-but:1,2"],
  ["[[2, 5, 7]]", "2,5,7"],
  ["[[2], [5], [7]]", "2,5,7"],
  ["1,2²,3²", "1,4,9"],
  ["1.5e1", "15"],
  ["4.[3]", "4.(3)"],
  ["0.1e2", "0.1E2"],
])("%s is %s", (text, name) => expect(parseGame(text).name).toBe(name));

test.each([
  ["0.333…", /repeat/],
  ["sub:0.1E2", /octal code/],
  ["{1,2},{1,3}", /two heaps.*Partizan/],
  ["{1},{2}", /Partizan/],
  ["[[1,2],[3,4]]", /two heaps/],
  ["[1,4)", /do not match/],
  ["2(3)", /bracket follows/],
  ["1,3,5,...", /infinite set, such as/],
  ["2,4,...,16", /more than one pattern/],
  ["1'200", /thousands/],
  ["101₂", /whole number/],
  ["take:1,3,4", /is written 1,3,4/],
  ["take:2^2.5", /factor/],
  ["guiles", /^(?!.*Did you mean)Unknown game/],
])("%s is refused", (text, message) => expect(() => parseGame(text)).toThrow(message));

test("a superscript is a power", async () => {
  expect(await value("nim@2⁶⁴")).toBe(2n ** 64n);
  expect((await table("2,5,7", "10³")).length).toBe(1000);
  const matched = async (where) => (await search({ size: 2, max: 60 }, { where })).matched;
  expect(await matched("period>10²")).toBe(await matched("period>100"));
  expect(await matched("a<9 && period>2ᵃ")).toBe(await matched("a<9 && period>2^a"));
});

const PIECES =
  "0 1 2 4 7 12 . , ; - .. ... … ( ) [ ] { } ' \" \\ ² ₂ ½ e ^ _ / : @ # s sub: sink: misere: losing: take: all-but: powers: nim squares kayles set: rule: cut: k x n + for in F"
    .split(" ")
    .concat(" ", "\n", "\0", "\u202e");
const texts = fc.oneof(
  fc.array(fc.constantFrom(...PIECES), { maxLength: 9 }).map((parts) => parts.join("")),
  fc.string({ unit: "binary", maxLength: 12 }),
);

test.each([
  ["game", (text) => parseGame(text).name, (name) => parseGame(name).name],
  ["file of moves", (text) => parseGame(parseMovesFile(text)).name, (name) => parseGame(name).name],
  ["count", (text) => String(parseWhole(text, "N")), (name) => String(parseWhole(name, "N"))],
])("any text is refused, or is a %s whose spelling reads back the same", (_, read, again) => {
  let accepted = 0;
  fc.assert(
    fc.property(texts, (text) => {
      let name = "";
      try {
        name = read(text);
      } catch (error) {
        if (error instanceof InputError) return;
        throw error;
      }
      accepted++;
      expect(again(name)).toBe(name);
    }),
    { seed: 12, numRuns: 20_000 },
  );
  expect(accepted).toBeGreaterThan(100);
});

test.each([
  [() => period([4, 6], { outcome: true }), /no "outcome". It takes outcomes/],
  [() => table("nim", 1, { misere: true }), /no "misere"/],
  [() => table("nim", 1, { myLabel: "x" }), /no "myLabel"/],
  [() => value({ game: "1", heap: 1, misère: true }), /A position has no "misère"/],
  [() => count("nim", 8, { heaps: 3, mod: 5 }), /no "mod"/],
  [() => solve(["nim@1"], { mode: "misere" }), /no "mode"/],
  [() => solve(["nim@1"], { misere: "false" }), /misere is true or false/],
  [() => table("nim", 1, { signal: true }), /signal is an AbortSignal/],
  [() => search({ max: 4 }, { redis: "redis://localhost" }), /has no "redis"/],
  [() => search({ max: 4, outcomes: true }), /A family has no "outcomes"/],
  [() => search({ max: 4, symmetric: "no" }), /symmetric is true or false/],
  [() => table(new Set([9, 1, 4]).values(), 8), /must increase/],
  [() => table(yielding([9, 12, 1]), 8), /must increase/],
])("the library refuses what it would ignore or misread (%#)", async (call, message) => {
  await expect(call()).rejects.toThrow(message);
  await expect(call()).rejects.toThrow(InputError);
});

function* yielding(moves) {
  yield* moves;
}

function* powersOfTwo() {
  for (let move = 1; ; move *= 2) yield move;
}

test("an endless iterable has only an observed period, and is read once", async () => {
  for (const options of [{ limit: 1000 }, {}]) {
    expect(await period(powersOfTwo(), options)).toMatchObject({
      proven: false,
      provable: false,
      observed: { preperiod: 0, period: 3 },
    });
  }
  expect(await period([2, 4, 7].values())).toMatchObject({ proven: true, period: 3 });
  const game = powersOfTwo();
  const sum = [5, 100, 4].map((heap) => ({ game, heap }));
  expect((await solve(sum)).values).toEqual([2n, 1n, 1n]);
});

test.each(["misere:1,3,4", "losing:-4:1,3,4"])(
  "the period of %s is that of its outcomes",
  (game) => {
    const { seconds: _, ...asked } = grundyJson("period", game, "--outcomes");
    expect(grundyJson("period", game)).toMatchObject(asked);
  },
);

test("b-files", () => {
  const path = scratch();
  const read = (lines, ...args) => {
    writeFileSync(path("b"), lines.join("\n"));
    return grundy(...args.map((word) => String(word).replace("~", `@${path("b")}`)));
  };
  const squares = range(0, 9).map((k) => `${k} ${k * k}`);
  const powers = range(0, 70).map((k) => `${k} ${2n ** BigInt(k)}`);
  expect(read(["1 2", "2 3", "3 5", "5 11", "6 13"], "table", "~", 9).stderr).toMatch(/--read-as/);
  const near = read(squares, "table", "~", 9, "--read-as", "bfile");
  expect(near.stdout.replaceAll("\n", "")).toBe("010120101");
  expect(read(squares, "value", "~@1000", "--read-as", "bfile").stderr).toMatch(
    /only the heaps up to 81/,
  );
  expect(read(powers, "table", "~", 6, "--read-as", "bfile")).toMatchObject({
    stdout: "0\n1\n2\n0\n1\n2\n",
    stderr: "",
  });
  expect(read(["(2,1)", "(1,3)"], "table", "~", 3).stderr).toMatch(/line 2.*two heaps/);
  expect(read(["[2,", " 5,", " 7]"], "value", "~@7").stdout).toBe("3\n");
});

test("@- is standard input", () => {
  const { stdout } = run(process.execPath, [CLI, "solve", "@-@7", "@-@5", "--json"], {
    input: "2 5 7",
  });
  expect(JSON.parse(stdout).values).toEqual([3, 2]);
});

test.each([
  ["solve treblecross@6", 2, /row of 6 cells, write 0.007@8/],
  ["solve nim@100,200,300", 2, /one heap or several/],
  ["value nim@1,000,000", 0, /^1000000\n$/],
  ["value 2,5,7@10 2,5,7@11", 2, /Several make a sum/],
  ["solve nim@13,17,19", 2, /Several make a sum/],
  ["solve take:2@100 nim@1 --limit 50", 2, /--limit/],
  ["value powers:2@1e30", 1, /set is infinite, so no repeat proves/],
  ["solve sink:2,5,7@4", 0, /take 5 from 4, leaving nothing/],
  ["period --help", 0, /1048576 +an octal or take-away game, an infinite set/],
])("%s says what it must", (command, status, message) => {
  const result = grundy(...command.split(" "));
  expect([result.status, result.stdout + result.stderr]).toEqual([
    status,
    expect.stringMatching(message),
  ]);
});

test("check reads other programs' tables", () => {
  const path = scratch();
  const check = (name, data) => {
    writeFileSync(path(name), data);
    return grundy("check", path(name), "--game", "kayles").stdout;
  };
  const head = `{'descr': '<i8', 'fortran_order': False, 'shape': (5,), }`.padEnd(118);
  const values = Buffer.from(BigInt64Array.of(0n, 1n, 2n, 3n, 1n).buffer);
  for (const [name, data] of [
    ["line.txt", "0, 1, 2,\n3, 1\n"],
    ["pandas.csv", ",0\n0,0\n1,1\n2,2\n3,3\n4,1\n"],
    ["indexed.csv", ",heap,value\n0,0,0\n1,1,1\n2,2,2\n3,3,3\n4,4,1\n"],
    ["swapped.csv", "value,heap\n0,0\n1,1\n2,2\n3,3\n1,4\n"],
    ["one.b", "1 1\n2 2\n3 3\n4 1\n5 4\n"],
    ["wide.npy", Buffer.concat([Buffer.from(`\x93NUMPY\x01\0v\0${head}`, "latin1"), values])],
  ])
    expect(check(name, data), name).toMatch(/^OK: 5 of 5 heaps/);
  expect(check("late.txt", "1\n2\n3\n1\n4\n")).toMatch(
    /^FAILED.*fit if the first is that of heap 1/,
  );
  expect(check("wrong.txt", "1\n2\n3\n3\n4\n")).toMatch(/^FAILED.*give 0.\n$/);
});
