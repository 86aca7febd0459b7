import { describe, expect, test } from "vitest";
import * as grundy from "../../src/index.js";
import { referenceStatistics, referenceValues } from "../reference/subtraction.js";
import { LIBRARY, script } from "../support/programs.js";
import { expectSame, gather, range, squares } from "../support/sets.js";

const { InputError, outcomes, RunError, statistics, stream, table, tables, value } = grundy;

describe("table", () => {
  test("is the caller's own array", async () => {
    const values = await table("2,5,7", 8);
    await table("1", 8);
    expect(values).toEqual(Uint8Array.of(0, 0, 1, 1, 0, 2, 1, 3));
    expect(values.buffer).toBeInstanceOf(ArrayBuffer);
    expect(values.buffer.byteLength).toBe(8);
  });

  test("takes a million moves", async () => {
    const values = await table("1-1000000", 70_000);
    expect(values).toBeInstanceOf(Uint32Array);
    expectSame(values, range(0, 69_999));
  });

  test.each([
    [() => table("2,5,7", 2 ** 31 + 1), /too big for memory/],
    [() => statistics("squares", 1e12), /too big for memory.*4567732225/],
    [() => statistics("primes", 1e9), /too big for memory.*536870912/],
    [
      () => statistics([1, 3e14], 1e15, { kernel: "layers" }),
      /too big for memory: its earlier heaps need 300 TB/,
    ],
    [() => outcomes("2,5,7", 1e12), /too big for memory/],
    [() => table("misere:1,2", 10), /outcomes only/],
    [() => table("1,2", 10, { kernel: "sieve" }), /lanes, layers, marks/],
    [() => table("1,2", 10, { threads: 0 }), /threads is at least 1/],
    [() => table("1,2", 10, { pool: {} }), /createPool/],
    [() => statistics("1,2", 10, { mod: 0 }), /modulus/],
    [() => gather(stream("1,2", { from: 5, to: 4 })), /descends/],
    [() => gather(tables(["1,2", "0"], 5)), /Game 1: A move/],
    [() => gather(tables("1,2", 5)), /list/],
  ])("bad input %# is refused", async (call, message) => {
    await expect(call()).rejects.toThrow(InputError);
    await expect(call()).rejects.toThrow(message);
  });
});

test("statistics count every value, and report each record once", async () => {
  for (const [moves, count] of [
    [squares(2e5), 2e5],
    [range(1, 700), 9000],
    [[4], 0],
    [[4], 1],
  ]) {
    const records = [];
    const found = await statistics(moves, count, {
      mod: 10,
      onRecord: (record) => records.push(record),
    });
    expect(found).toEqual({
      ...referenceStatistics(referenceValues(moves, count), 10),
      seconds: expect.any(Number),
    });
    expect(records).toEqual(found.firstHeaps.map((heap, value) => ({ value, heap })));
  }
});

describe("stream", () => {
  test("gives a range without gaps, in chunks that only widen", async () => {
    const expected = referenceValues(range(1, 300), 5000);
    const chunks = await gather(stream("1-300", { from: 100, to: 5000 }));
    expect(chunks[0]).toMatchObject({ from: 100, values: expect.any(Uint8Array) });
    expect(chunks.at(-1).values).toBeInstanceOf(Uint16Array);
    expectSame(
      chunks.flatMap(({ values }) => [...values]),
      expected.subarray(100),
    );
  });

  test("reaches past heap 2^32", async () => {
    const cycle = "0011021322031001122332";
    const [{ from, values }] = await gather(stream("2,5,7", { from: 1e11, to: 1e11 + 22 }));
    expect([from, values.join("")]).toEqual([1e11, (cycle + cycle).slice(1e11 % 22).slice(0, 22)]);
    expect((await statistics("2,5,7", 22e14)).sum).toBe(30n * 10n ** 14n);
  });

  test("computes only what is asked for, and needs no end", async () => {
    let done = 0;
    const chunks = stream("squares", { onProgress: (progress) => (done = progress.done) });
    const first = (await chunks.next()).value;
    await new Promise((resolve) => setTimeout(resolve, 100));
    const second = (await chunks.next()).value;
    expect(done).toBe(second.from + second.values.length);
    expect(second.from).toBe(first.values.length);
    await chunks.return();
  });

  test("holds only a window, while it computes past heap 2^32", () => {
    const { stdout, stderr } = script(`
      import { stream } from "${LIBRARY}";
      let last;
      for await (last of stream([64, 129], { from: 2 ** 32 + 1e6, to: 2 ** 32 + 1e6 + 500, kernel: "lanes" }));
      console.log(JSON.stringify([[...last.values], process.resourceUsage().maxRSS]));`);
    expect(stderr).toBe("");
    const [values, kilobytes] = JSON.parse(stdout);
    // Two moves a and b repeat every a + b heaps.
    expectSame(
      values,
      referenceValues([64, 129], 1000)
        .subarray((2 ** 32 + 1e6) % 193)
        .subarray(0, 500),
    );
    expect(kilobytes).toBeLessThan(200_000);
  });
});

describe("value", () => {
  test("answers from the table, and from a period", async () => {
    expect(await value("squares@25")).toBe(3n);
    expect(await value("2,5,7@0")).toBe(0n);
    expect(await value({ game: [2, 5, 7], heap: 7 })).toBe(3n);
    expect(await value("2,5,7@1e100")).toBe(
      BigInt("0011021322031001122332"[Number(10n ** 100n % 22n)]),
    );
    expect(await value(`3,5,9@${10n ** 40n + 1n}`)).toBe(1n);
  });

  test.each([
    ["squares@1e100", {}, /set is infinite/],
    // The table of the first 10^9 heaps has period 2, which the far move breaks.
    ["1,2^40@2^40", { limit: 1e9 }, /no period|not found/],
    ["7,9,65,67,74@1e30", { limit: 1e5 }, /not found/],
  ])("does not guess at %s", async (position, options, message) => {
    await expect(value(position, options)).rejects.toThrow(RunError);
    await expect(value(position, options)).rejects.toThrow(message);
  });
});

describe("progress and cancelling", () => {
  test.each([1, 2])(
    "a long job on %i threads lets timers run, and stops when told",
    async (threads) => {
      const signal = AbortSignal.timeout(500);
      await expect(table("squares", 1e9, { signal, threads })).rejects.toMatchObject({
        name: "TimeoutError",
      });
      expect([...(await table("1", 3))]).toEqual([0, 1, 0]);
    },
  );

  test("a signal that has already aborted stops even the smallest job", async () => {
    await expect(table("1", 0, { signal: AbortSignal.abort() })).rejects.toMatchObject({
      name: "AbortError",
    });
  });

  test("progress rises to the total", async () => {
    const seen = [];
    await table("squares", 3e5, { onProgress: (progress) => seen.push(progress) });
    expect(seen.length).toBeGreaterThan(1);
    expect(seen.at(-1)).toEqual({ done: 3e5, total: 3e5 });
    expect(seen).toEqual(seen.toSorted((a, b) => a.done - b.done));
  });
});
