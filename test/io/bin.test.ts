import { readFileSync, statSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { table } from "../../src/index.js";
import { BinEncoder } from "../../src/io/bin.js";
import { openTable, TableFileError } from "../../src/node.js";
import { CLI, grundy, grundyJson, run, scratch, start } from "../support/programs.js";
import { expectSame, range } from "../support/sets.js";

/** Its values pass 255 only after some blocks, so that blocks of two widths are mixed. */
const GAME = range(1, 300)
  .map((k) => 100 * k)
  .join(",");
const BLOCK_BYTES = 16400;

function written(path, game, count) {
  expect(grundy("table", game, count, "--out", path, "--force").status).toBe(0);
  return readFileSync(path);
}

function flipped(bytes, at) {
  const copy = Buffer.from(bytes);
  copy[at < 0 ? copy.length + at : at] ^= 0x10;
  return copy;
}

describe("openTable", () => {
  test("reads any range", async () => {
    const path = scratch()("a.bin");
    written(path, GAME, 2e5);
    const expected = await table(GAME, 2e5);
    const file = await openTable(path, { game: GAME });
    expect(file).toMatchObject({ game: GAME, count: 2e5 });
    expectSame(await file.read(), expected);
    const heap = fc.oneof(fc.nat(2e5), fc.constantFrom(0, 16383, 16384, 16385, 2e5));
    await fc.assert(
      fc.asyncProperty(heap, heap, async (a, b) => {
        const [from, to] = [Math.min(a, b), Math.max(a, b)];
        expectSame(await file.read(from, to), expected.subarray(from, to));
      }),
      { seed: 5 },
    );
    await expect(file.read(0, 2e5 + 1)).rejects.toThrow(/at most 200000/);
    await file.close();
  });

  test("reads version 1 as it was released", async () => {
    const path = scratch()("a.bin");
    writeFileSync(
      path,
      Buffer.from(
        "4752554e44591a0a01000000050000000800000000000000a7e50b54138d1a51322c352c375eb5f6080800010000000000000000000000010100020103",
        "hex",
      ),
    );
    const file = await openTable(path);
    expect([file.game, [...(await file.read())]]).toEqual(["2,5,7", [0, 0, 1, 1, 0, 2, 1, 3]]);
    await file.close();
  });

  test("names what is wrong with a file", async () => {
    const path = scratch()("a.bin");
    const whole = written(path, "squares", 1e5);
    const problemOf = async (bytes, options) => {
      writeFileSync(path, bytes);
      const error = await openTable(path, options)
        .then((file) => file.read().finally(() => file.close()))
        .catch((thrown) => thrown);
      expect(error).toBeInstanceOf(TableFileError);
      return error.problem;
    };
    for (const length of [0, 5, 35, 39, 45, 39 + BLOCK_BYTES, whole.length - 1]) {
      expect(await problemOf(whole.subarray(0, length))).toBe("truncated");
    }
    for (const at of [12, 17, 29, 33, 40, 50, 3 * BLOCK_BYTES, -1])
      expect(await problemOf(flipped(whole, at))).toBe("corrupt");
    expect(await problemOf(Buffer.concat([whole, Buffer.of(0)]))).toBe("corrupt");
    expect(await problemOf(flipped(whole, 8))).toBe("newer-version");
    expect(await problemOf(whole, { game: "cubes" })).toBe("other-game");
    expect(await problemOf("0\n1\n")).toBe("not-a-table");
  });

  test("still reads the blocks around a corrupt one", async () => {
    const path = scratch()("a.bin");
    writeFileSync(path, flipped(written(path, "squares", 1e5), 3.5 * BLOCK_BYTES));
    const expected = await table("squares", 1e5);
    const file = await openTable(path);
    for (const from of [0, 40_000, 70_000, 99_000])
      expectSame(await file.read(from, from + 9), expected.subarray(from, from + 9));
    await expect(file.read(50_000, 50_001)).rejects.toThrow(/corrupt/);
    await file.close();
  });
});

test("the bytes do not depend on how the values arrive", async () => {
  const values = await table("1-70000", 80_000);
  const encode = (size) => {
    const encoder = new BinEncoder("g", values.length);
    const parts = range(0, Math.floor(values.length / size)).map((k) =>
      encoder.encode(values.subarray(k * size, (k + 1) * size)),
    );
    return Buffer.concat([...parts, encoder.end()]);
  };
  for (const size of [999, 16384, 16385]) expect(encode(size).equals(encode(1e6))).toBe(true);
});

describe("--resume", () => {
  const resume = (path, game, count, ...flags) =>
    grundy("table", game, count, "--out", path, "--resume", ...flags);

  test("finishes a file that was cut anywhere, or whose last block is torn", () => {
    const path = scratch()("a.bin");
    const whole = written(path, GAME, 6e4);
    const head = 32 + GAME.length;
    const cuts = [
      0,
      7,
      20,
      100,
      head,
      head + 9,
      head + BLOCK_BYTES,
      head + 2.5 * BLOCK_BYTES,
      whole.length - 1,
      whole.length,
    ];
    for (const bytes of [...cuts.map((length) => whole.subarray(0, length)), flipped(whole, -9)]) {
      writeFileSync(path, bytes);
      expect(resume(path, GAME, 6e4)).toMatchObject({ status: 0, stderr: "" });
      expect(readFileSync(path).equals(whole)).toBe(true);
    }
  });

  test("starts and extends, computing only new heaps and counting all", () => {
    const path = scratch();
    for (const count of [0, 10, 16384, 20_000, 26_000, 9e4]) {
      expect(resume(path("a.bin"), GAME, count).status).toBe(0);
      expect(readFileSync(path("a.bin")).equals(written(path("b.bin"), GAME, count))).toBe(true);
    }
    resume(path("c.bin"), "squares", 1e5);
    const { stdout, stderr } = resume(
      path("c.bin"),
      "squares",
      2e5,
      "--stats",
      "--checksum",
      "--json",
      "--explain",
    );
    expect(stderr).toMatch(/^A move.*\nFrom heap 98304:/);
    const { seconds, ...fresh } = grundyJson("table", "squares", 2e5, "--stats", "--checksum");
    expect(JSON.parse(stdout)).toMatchObject(fresh);
  });

  test("refuses what it cannot go on with, and leaves it as it was", () => {
    const path = scratch()("a.bin");
    const whole = written(path, "squares", 1e5);
    for (const [bytes, game, count, message] of [
      [whole, "squares", 99_999, /smaller/],
      [whole, "cubes", 1e5, /another game/],
      [flipped(whole, 20_000), "squares", 2e5, /corrupt/],
      [flipped(whole, 8), "squares", 2e5, /newer version/],
      [Buffer.from("notes"), "squares", 2e5, /not a grundy table/],
    ]) {
      writeFileSync(path, bytes);
      expect(resume(path, game, count)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(message),
      });
      expect(readFileSync(path).equals(bytes)).toBe(true);
    }
  });

  test("refuses a second writer, and survives SIGKILL again and again", async () => {
    const path = scratch();
    const sizeOf = () => statSync(path("a.bin"), { throwIfNoEntry: false })?.size ?? 0;
    for (const size of [1, 5e5, 1.5e6]) {
      const { child, ended } = start("table", "squares", 3.6e6, "--out", path("a.bin"), "--resume");
      await vi.waitUntil(() => sizeOf() >= size, { timeout: 60_000, interval: 2 });
      child.kill("SIGSTOP");
      expect(resume(path("a.bin"), "squares", 3.6e6)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("Another writer"),
      });
      child.kill("SIGKILL");
      expect(await ended).toEqual([null, "SIGKILL"]);
    }
    expect(resume(path("a.bin"), "squares", 3.6e6, "--threads", 1).status).toBe(0);
    expect(readFileSync(path("a.bin")).equals(written(path("b.bin"), "squares", 3.6e6))).toBe(true);
  });

  test("goes on after the disk has taken no more", () => {
    const path = scratch();
    const limited = run("bash", [
      "-c",
      'ulimit -f 100; exec "$@"',
      "-",
      process.execPath,
      CLI,
      "table",
      "cubes",
      1e6,
      "--out",
      path("a.bin"),
    ]);
    expect(limited).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^grundy: Cannot write .*--resume.*\n$/),
    });
    expect(resume(path("a.bin"), "cubes", 1e6).status).toBe(0);
    expect(readFileSync(path("a.bin")).equals(written(path("b.bin"), "cubes", 1e6))).toBe(true);
  });
});
