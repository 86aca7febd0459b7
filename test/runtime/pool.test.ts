import fc from "fast-check";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { acquireInstance } from "../../src/engine/instance.js";
import { openSlice } from "../../src/engine/slice.js";
import { createPool, RunError, table, tables, WorkerError } from "../../src/index.js";
import { kernelsModule } from "../../src/runtime/module.js";
import { Workers } from "../../src/runtime/pool.js";
import { referenceLosing, referenceValues } from "../reference/subtraction.js";
import { runLosing, runValues, workerScheduler } from "../support/engine.js";
import { draws } from "../support/games.js";
import { LIBRARY, script } from "../support/programs.js";
import { counts, expectSame, gather, moveSets, range, squares } from "../support/sets.js";

/** The worker threads that start during this test. */
function watchWorkers() {
  const started = [];
  const add = (worker) => started.push(worker);
  process.on("worker", add);
  onTestFinished(() => void process.off("worker", add));
  return started;
}

function openPool(threads) {
  const pool = createPool({ threads });
  onTestFinished(() => pool.close());
  return pool;
}

describe("workers that share one table", () => {
  const workers = new Workers();
  afterAll(() => workers.close());

  test.each([1, 2, 3])("%i of them match the definition", async (threads) => {
    const scheduler = workerScheduler(workers, threads, 0.2);
    await fc.assert(
      fc.asyncProperty(moveSets, counts, fc.nat(2), async (moves, count, kernel) => {
        expectSame(
          await runValues(moves, count, ["lanes", "layers", "marks"][kernel], { scheduler }),
          referenceValues(moves, count),
        );
        expectSame(
          await runLosing(moves, 3 * count, ["shifts", "spread", "sieve"][kernel], { scheduler }),
          referenceLosing(moves, 3 * count),
        );
      }),
      { seed: 40 + threads, numRuns: draws(20) },
    );
  });

  test("a trap is a typed error, and the workers go on", async () => {
    const slice = {
      kernel: "shifts",
      block: 1024,
      setup: { shared: 0, scratch: 2 ** 31, scratchBytes: 128 },
      from: 0,
      to: 4096,
    };
    const instance = acquireInstance(kernelsModule());
    openSlice(instance, slice);
    const trapped = workers.helpers(2, 2).run(instance, slice, 2);
    // The scratch lies outside the memory, which an assert notices.
    await expect(trapped).rejects.toThrow(WorkerError);
    await expect(trapped).rejects.toThrow(/unreachable/);
    expectSame(
      await runValues("1,2", 3000, "lanes", { scheduler: workerScheduler(workers, 2, 40) }),
      referenceValues([1, 2], 3000),
    );
  });

  test("so is a task that throws", async () => {
    await expect(gather(workers.host("collect", null, 1))).rejects.toThrow(WorkerError);
  });
});

test("a small job starts no worker", async () => {
  const started = watchWorkers();
  const pool = openPool(2);
  await table("2,5,7", 1000, { pool });
  await gather(tables(["1,2", "3,4"], 1000, { pool }));
  expect(started).toEqual([]);
});

test("long jobs side by side on one pool give what one thread gives", async () => {
  const started = watchWorkers();
  const pool = openPool(2);
  const [a, b] = await Promise.all([
    table("squares", 2e6, { pool }),
    table("triangular", 1e6, { pool }),
  ]);
  expect(started.length).toBeGreaterThan(0);
  expectSame(a, await table("squares", 2e6, { threads: 1 }));
  expectSame(b, await table("triangular", 1e6, { threads: 1 }));
});

describe("tables", () => {
  const games = [squares(1e5), ...range(1, 60).map((k) => [k, 2 * k + 1, 97]), range(1, 400)];

  test.each([true, false])("gives every table once, with ordered %s", async (ordered) => {
    const started = watchWorkers();
    const progress = [];
    const results = await gather(
      tables(games, 1e5, {
        pool: openPool(2),
        ordered,
        onProgress: (state) => progress.push(state),
      }),
    );
    const indices = results.map(({ index }) => index);
    expect(ordered ? indices : indices.toSorted((a, b) => a - b)).toEqual(range(0, 61));
    for (const { index, values } of results) expectSame(values, referenceValues(games[index], 1e5));
    expect(started.length).toBe(2);
    expect(progress.at(-1)).toEqual({ done: 62, total: 62 });
  });

  test("yields a quick table while a slow one runs, and stops when left", async () => {
    const results = tables(["squares", "2,5,7"], 1e8, { pool: openPool(2) });
    expect((await results.next()).value.index).toBe(1);
    expect(await results.return()).toMatchObject({ done: true });
  });

  test("is cancelled", async () => {
    const signal = AbortSignal.timeout(300);
    await expect(gather(tables(["squares", "triangular"], 1e8, { signal }))).rejects.toMatchObject({
      name: "TimeoutError",
    });
  });
});

describe.each([
  ["a shared table", (pool) => table("squares", 1e9, { pool })],
  ["a batch", (pool) => gather(tables(["squares", "triangular"], 1e8, { pool }))],
])("%s", (_, longJob) => {
  test.each([0, 400])(
    "rejects if a worker dies %i ms after it starts, and the pool goes on",
    async (delay) => {
      const pool = openPool(2);
      process.once("worker", (worker) =>
        delay ? setTimeout(() => worker.terminate(), delay) : worker.terminate(),
      );
      await expect(longJob(pool)).rejects.toThrow(WorkerError);
      const results = await gather(tables(["squares", "cubes"], 4e5, { pool, ordered: true }));
      expectSame(results[0].values, await table("squares", 4e5));
    },
  );

  test("rejects if its pool is closed", async () => {
    const pool = openPool(2);
    const failed = expect(longJob(pool)).rejects.toThrow(RunError);
    setTimeout(() => pool.close(), 400);
    await failed;
    await expect(table("1", 1, { pool })).rejects.toThrow(/closed/);
  });
});

test("a script ends by itself, and not before its answer", () => {
  const { status, stdout, stderr } = script(`
    import { createPool, statistics, stream, tables } from "${LIBRARY}";
    await stream("squares").next();
    for await (const _ of tables(["squares", "cubes"], 4e5, { pool: createPool() }));
    console.log((await statistics("squares", 4194304)).zeros);`);
  expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: "37783\n", stderr: "" });
});
