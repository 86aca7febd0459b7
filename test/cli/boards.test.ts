// Boards through the command: their files, and files of them that other programs wrote.

import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { grundy, grundyJson, scratch } from "../support/programs.js";

/** Its two heaps do not play alike, so a board that is read the wrong way round fails. */
const GAME = "(1,3),(2,0),k(0,2)";

test.each(["txt", "csv", "npy", "bin"])("a board in a .%s file is checked", (extension) => {
  const path = scratch()(`board.${extension}`);
  expect(grundy("table", GAME, "7x12", "--out", path).status).toBe(0);
  expect(grundyJson("check", path, "--game", GAME)).toMatchObject({ ok: true, checked: 84 });
  expect(grundy("check", path, "--game", "wythoff").status).not.toBe(0);
});

test("a bin file of a board gains rows on resuming", () => {
  const path = scratch();
  grundy("table", "wythoff", "300x200", "--out", path("whole.bin"));
  grundy("table", "wythoff", "170x200", "--out", path("grown.bin"));
  grundy("table", "wythoff", "300x200", "--out", path("grown.bin"), "--resume");
  const whole = readFileSync(path("whole.bin"));
  expect(whole.readUInt32LE(8)).toBe(3);
  expect(readFileSync(path("grown.bin")).equals(whole)).toBe(true);
});

test("the columns of a board's CSV are found by their headings", () => {
  const path = scratch()("board.csv");
  const { values } = grundyJson("table", GAME, 6);
  const lines = values.flatMap((row, x) => row.map((value, y) => `${value},${y},seen,${x}`));
  writeFileSync(path, ["Value,y,remark,x", ...lines].join("\r\n"));
  expect(grundyJson("check", path, "--game", GAME)).toMatchObject({ ok: true, checked: 36 });
});
