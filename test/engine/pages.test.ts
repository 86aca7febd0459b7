import { readFileSync, truncateSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { scanTable, statistics } from "../../src/api/scan.js";
import { Pages } from "../../src/engine/pages.js";
import { jobFor, resolve } from "../../src/game/jobs.js";
import { fileSink } from "../../src/io/fileSink.js";
import { rulesOf } from "../../src/rulesets/parse.js";
import { mostHeapsKept, squeeze } from "../../src/rulesets/subtraction/windows/squeeze.js";
import { kernelsModule } from "../../src/runtime/module.js";
import { scan } from "../../src/tables/scan.js";
import { referenceLosing, referenceValues } from "../reference/subtraction.js";
import { playedScheduler } from "../support/engine.js";
import { draws } from "../support/games.js";
import { grundy, scratch } from "../support/programs.js";
import { expectSame, gather, range, squares } from "../support/sets.js";

const upTo = (max, maxLength) =>
  fc.array(fc.noBias(fc.integer({ min: 1, max })), { maxLength, size: "max" });
/** Near moves, some of them a run that takes the values past a byte, and far ones on and off the borders. */
const sets = fc
  .tuple(
    fc.oneof(upTo(20, 5), upTo(5000, 30), fc.constant(range(1, 270))),
    upTo(400_000, 8),
    fc.subarray([4095, 4096, 4097, 32767, 32768, 32769, 65536, 131071, 131073, 200_001], {
      minLength: 1,
    }),
  )
  .map((parts) => [...new Set(parts.flat())]);
const counts = fc.noBias(fc.integer({ min: 1, max: 400_000 }));
const pagings = fc.record({
  cellHeaps: fc.constantFrom(32768, 65536, 262144),
  pageHeaps: fc.constantFrom(32768, 98304),
  isListed: fc.constant(false),
});
const schedulers = fc
  .tuple(fc.constantFrom(1, 1, 3), fc.constantFrom(3000, 1e6))
  .map(([threads, heaps]) => playedScheduler(threads, heaps));
const TINY = { cellHeaps: 65536, pageHeaps: 32768, isListed: false };

/** The values or losing heaps of a job. */
async function run(game, reading, count, own, engine = {}) {
  const job = { ...jobFor(resolve(rulesOf(game), reading), { to: count }), ...own };
  const steps = scan({ job, copy: true, tally: false }, { module: kernelsModule(), ...engine });
  return (await gather(steps)).flatMap(({ item }) => [...(item?.values ?? item?.losing ?? [])]);
}

describe("with tiny pages", () => {
  test.each(["lanes", "layers", "marks", "probes", "runs", undefined])(
    "values by %s match the definition",
    (kernel) =>
      fc.assert(
        fc.asyncProperty(sets, counts, pagings, schedulers, async (moves, n, paging, scheduler) =>
          expectSame(
            await run(moves, "values", n, { kernel, paging }, { scheduler }),
            referenceValues(moves, n),
          ),
        ),
        { seed: 15, numRuns: draws(kernel ? 4 : 15) },
      ),
  );

  test.each([
    ...["shifts", "spread", "sieve", "probes", "runs", undefined].map((kernel) => [kernel, false]),
    ["sieve", true],
  ])("outcomes by %s match the definition; from a list: %s", (kernel, isListed) =>
    fc.assert(
      fc.asyncProperty(
        fc.tuple(sets, counts, pagings, schedulers, fc.boolean()),
        async ([moves, count, paging, scheduler, misere]) => {
          const game = `${misere ? "misere:" : ""}${moves}`;
          const own = { kernel, paging: { ...paging, isListed } };
          expectSame(
            await run(game, "outcomes", count, own, { scheduler }),
            referenceLosing(moves, count, misere),
          );
        },
      ),
      { seed: 16, numRuns: draws(isListed ? 20 : 5) },
    ),
  );

  test.each([
    ["fibonacci", "values"],
    ["squares", "values"],
    ["sink:1,4,9,70001,150000", "values"],
    ["sink:1,4,9,70001,150000,1e9", "outcomes"],
    ["losing:-4,-8,-40000:1,11,12,70001,150000", "outcomes"],
    ["3,12,210003,300000", "values"],
  ])("%s has the %s of the unpaged table", async (game, reading) => {
    expectSame(await run(game, reading, 4e5, { paging: TINY }), await run(game, reading, 4e5, {}));
  });

  test("a page that no move can still reach is not kept", async () => {
    const made = vi.spyOn(globalThis, "ArrayBuffer");
    const saves = vi.spyOn(Pages.prototype, "save");
    const job = {
      ...jobFor(resolve(rulesOf("1,2,3000000"), "values"), { to: 3.1e6 }),
      paging: TINY,
    };
    await gather(scan({ job, copy: false, tally: false }, { module: kernelsModule() }));
    expect(saves.mock.calls.length).toBeGreaterThan(90);
    // Four for the first 100,000 heaps, and one that is used over and over.
    expect(made.mock.calls.filter(([bytes]) => bytes === TINY.pageHeaps).length).toBeLessThan(7);
    vi.restoreAllMocks();
  });

  test.each(["fibonacci", "1-300,100001,250000", "2,8,200002,400000"])(
    "the bin file of %s is its own store, and resumes to the same bytes",
    async (game) => {
      const [path, { signal }] = [scratch(), new AbortController()];
      const write = async (name, paging, existing) => {
        const job = { ...jobFor(resolve(rulesOf(game), "values"), { to: 7e5 }), paging };
        const sink = await fileSink({ path: path(name), format: "bin", existing }, job, signal);
        await scanTable(job, { signal, listeners: [() => sink], onRecord() {} });
        return readFileSync(path(name));
      };
      const saves = vi.spyOn(Pages.prototype, "save");
      const whole = await write("whole.bin", undefined, "replace");
      expect((await write("paged.bin", TINY, "replace")).equals(whole)).toBe(true);
      for (const bytes of [500_000, 200_123, 50]) {
        truncateSync(path("paged.bin"), bytes);
        expect((await write("paged.bin", TINY, "resume")).equals(whole)).toBe(true);
      }
      expect(saves).not.toHaveBeenCalled();
      vi.restoreAllMocks();
    },
  );
});

describe.each([2 ** 31, 2 ** 32, 2 ** 33])("around heap %i", (border) => {
  const first = border - 65536;

  test("a squeezed move reaches the heap that the true one does", () => {
    const moves = Float64Array.of(1, 5, 40000, 2 ** 31 - 1, 2 ** 31, 2 ** 32 + 1, 2 ** 33 - 7);
    const squeezed = squeeze(moves, first, border + 65536, 4096, 0);
    const heapOfCell = squeezed.runs.flatMap(([from, to]) => range(from, to - 1));
    expect(heapOfCell.length).toBe(squeezed.heaps);
    for (const heap of [first, border - 1, border, border + 1, border + 65535]) {
      const cells = Array.from(squeezed.moves, (move) => squeezed.heaps + heap - first - move);
      expect(
        cells
          .filter((cell) => cell >= 0)
          .map((cell) => heapOfCell[cell] ?? first + cell - squeezed.heaps),
      ).toEqual([...moves.filter((move) => move <= heap)].map((move) => heap - move));
    }
  });

  test("values follow from those of a store", async () => {
    const moves = [1, 3, 10, 2 ** 31 - 3, 2 ** 31 + 2, 2 ** 32 + 1, 2 ** 33 - 70001, 2 ** 33 + 9];
    const values = new Map();
    const valueAt = (heap) => values.get(heap) ?? ((heap % 1009) ** 2 % 1009) % 5;
    for (const heap of range(first, border + 65535)) {
      const options = moves.filter((move) => move <= heap).map((move) => valueAt(heap - move));
      values.set(
        heap,
        range(0, 9).find((value) => !options.includes(value)),
      );
    }
    async function* readBack(from, to) {
      yield { from, values: Uint8Array.from(range(from, to - 1), valueAt) };
    }
    const own = { start: { heap: first }, paging: TINY };
    expectSame(await run(moves, "values", border + 65536, own, { readBack }), [...values.values()]);
  });

  test("a list of losing heaps that starts here is that from heap 0, moved along", async () => {
    const moves = [...squares(131072), 2 ** 32 + 1];
    const own = { start: { heap: first }, paging: { ...TINY, isListed: true } };
    expectSame(
      await run(moves, "outcomes", border + 65536, own),
      referenceLosing(moves, 131072).map((heap) => heap + first),
    );
  });
});

test("the heaps kept are those that a move can still reach", () => {
  // The last 12! heaps, and the first 75,777,588, which 13! reaches.
  const kept = mostHeapsKept(Float64Array.of(1, 2, 479_001_600, 6_227_020_800), 6_302_798_388);
  expect(kept).toBe(479_001_600 + 75_777_588);
});

test("counts and sums are exact past 2^53", () => {
  const { stdout } = grundy("table", "1-9", "9e15", "--stats", "--json");
  expect(JSON.parse(stdout)).toMatchObject({ sum: "40500000000000000", zeros: 9e14 });
});

test("a table that cannot fit is refused, with what it needs and what would fit", async () => {
  await expect(statistics("fibonacci", 1e15)).rejects.toThrow(
    /need [\d.]+ TB, and .* is free\. Ask for 2\^\d+ heaps, or have the command write it to a bin file/,
  );
  expect(grundy("table", "fibonacci", "9e15", "--out", scratch()("huge.bin"))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(
      /at least 9 PB of disk, and .* is free\. Ask for under \d+ heaps/,
    ),
  });
});
