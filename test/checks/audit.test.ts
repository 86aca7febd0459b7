import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { table } from "../../src/index.js";
import { BinEncoder } from "../../src/io/bin.js";
import { checkTable } from "../../src/node.js";
import { grundy, grundyJson, scratch } from "../support/programs.js";

function writeBin(path, game, values) {
  const encoder = new BinEncoder(game, values.length);
  writeFileSync(path, Buffer.concat([encoder.head, encoder.encode(values), encoder.end()]));
}

test.each([
  "2,5,7",
  "squares",
  "sink:3,9000",
  "all-but:2,3,5",
  "nim",
  "take:3/2",
  "0.16",
  "0.127",
  "grundys-game",
])("a table of %s passes, and its first wrong heap is named", async (game) => {
  const [path, values] = [scratch()("table.bin"), await table(game, 3000)];
  writeBin(path, game, values);
  expect(await checkTable(path)).toMatchObject({
    ok: true,
    game,
    count: 3000,
    checked: 3000,
    wrong: null,
  });
  expect(await checkTable(path, { sample: 70, seed: 3 })).toMatchObject({ ok: true, checked: 70 });
  const expected = values[2345];
  for (const heap of [2345, 2900]) values[heap] ^= 1;
  writeBin(path, game, values);
  expect((await checkTable(path)).wrong).toEqual({ heap: 2345, stored: expected ^ 1, expected });
});

test("a sample finds a wrong stretch", async () => {
  const path = scratch()("table.bin");
  writeBin(path, "squares", (await table("squares", 1e5)).fill(1, 60_000, 63_000));
  const { status, stdout } = grundy("check", path, "--sample", 100, "--seed", 5);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/heap 6[0-2]\d\d\d is stored as 1/)]);
});

test.each(["txt", "b", "csv", "npy"])(
  "a .%s table is checked against the game given",
  (extension) => {
    const path = scratch()(`table.${extension}`);
    grundy("table", "squares", 500, "--out", path);
    expect(grundyJson("check", path, "--game", "squares")).toMatchObject({
      ok: true,
      checked: 500,
    });
    expect(grundyJson("check", path, "--game", "1,4,9").wrong.heap).toBe(25);
    expect(grundy("check", path)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--game/),
    });
  },
);

test("a damaged bin file fails the check", () => {
  const path = scratch()("table.bin");
  grundy("table", "squares", 500, "--out", path);
  writeFileSync(path, readFileSync(path).fill(9, 100, 101));
  expect(grundy("check", path)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/corrupt/),
  });
});

test.each([
  ["values", (value) => `${value}\n`],
  ["heaps and values, as Windows ends lines", (value, heap) => `${heap} ${value}\r\n`],
])("a long text of %s is checked to its end", async (_, lineOf) => {
  const path = scratch()("long.txt");
  const values = Array.from(await table("squares", 1e5));
  writeFileSync(path, values.map(lineOf).join(""));
  expect(await checkTable(path, { game: "squares" })).toMatchObject({ ok: true, checked: 1e5 });
  writeFileSync(path, values.with(99_000, 999).map(lineOf).join(""));
  expect((await checkTable(path, { game: "squares" })).wrong).toMatchObject({ heap: 99_000 });
});

test("a board whose moves may add to a heap is audited by its moves", async () => {
  const game = "(1,-1),(0,1),(0,3)";
  const path = scratch()("board.txt");
  const lines = grundy("table", game, "6x9").stdout;
  writeFileSync(path, lines);
  expect(await checkTable(path, { game })).toMatchObject({ ok: true, checked: 54 });
  writeFileSync(path, lines.replace(/\d\n$/, "7\n"));
  expect((await checkTable(path, { game })).wrong).toMatchObject({ position: [5, 8], stored: 7 });
});
