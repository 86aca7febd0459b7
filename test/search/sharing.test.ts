// How a search is shared between a GPU and the cores. Both are mocks, on a clock of the test's own.

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { solveChunks, throttleOf } from "../../src/search/backEnds/backEnd.js";
import { GpuBackEnd } from "../../src/search/backEnds/gpuBackEnd.js";
import { besideGpu } from "../../src/search/backEnds/local.js";
import { DeviceFailure } from "../../src/search/gpu/solver.js";
import { planOf } from "../../src/search/plan.js";
import { searchOf } from "../../src/search/search.js";
import { gather } from "../support/sets.js";

const THREADS = 16;
const GPU_THREADS = 100;
const CHUNKING = { ofRest: 64, ofAll: 256, most: 2 ** 18, mostLazy: Infinity, leastLazy: 1 / 64 };

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "performance"], loopLimit: 1e6 }));
afterEach(() => void vi.useRealTimers());

/** So many servers, each of which does one piece of work at a time. */
function servers(count) {
  const freeAt = new Array(count).fill(0);
  return (milliseconds, delay = 0) => {
    const next = freeAt.indexOf(Math.min(...freeAt));
    freeAt[next] = Math.max(freeAt[next], performance.now()) + milliseconds;
    return new Promise((resolve) => setTimeout(resolve, freeAt[next] + delay - performance.now()));
  };
}

async function share(family, gamesPerMs, { delay = 0, lostAt = Infinity }) {
  const search = searchOf(planOf(family));
  const total = search.to;
  const [onCores, onDevice] = [servers(THREADS), servers(1)];
  let running = 0;
  const processor = {
    threads: THREADS,
    listen() {},
    hasRoom: () => running < 2 * THREADS,
    async solve({ chunk }) {
      running++;
      await onCores(chunk.count / gamesPerMs);
      running--;
      return { summary: chunk };
    },
  };
  const solver = {
    warmUp: async () => {},
    async solve({ chunk }) {
      await onDevice(chunk.count / gamesPerMs / GPU_THREADS, delay);
      if (performance.now() > lostAt) throw new DeviceFailure("lost");
      const few = () => ({ count: 100 });
      return { rest: few, spots: few, summary: () => chunk, compare() {}, compareSpots() {} };
    },
  };
  const gpu = new GpuBackEnd(solver, processor, {});
  const backEnds = [gpu, besideGpu(processor)];
  const throttle = throttleOf(search, backEnds, undefined);
  const chunks = search.chunks(0, total, CHUNKING);
  const ending = gather(solveChunks(search, chunks, backEnds, throttle)).then((results) => ({
    milliseconds: performance.now(),
    chunks: results.map(({ summary }) => summary),
  }));
  await vi.runAllTimersAsync();
  const ended = await ending;
  const ends = ended.chunks.map(({ from, count }) => from + count);
  expect([0, ...ends]).toEqual([...ended.chunks.map(({ from }) => from), total]);
  return { ...ended, ideal: total / gamesPerMs / (THREADS + GPU_THREADS) };
}

// A thread's rates are about those of the benchmarks.
test.each([
  [{ max: 32, outcomes: true }, 4000, 0],
  [{ max: 32, outcomes: true }, 4000, 100],
  [{ max: 36, outcomes: true }, 100_000, 0],
  [{ max: 36, outcomes: true }, 100_000, 100],
  [{ size: 7, max: 62, outcomes: true }, 1000, 0],
  [{ size: 7, max: 62, outcomes: true }, 1000, 100],
  [{ max: 38, outcomes: true }, 30_000, 500],
])(
  "%j, at %i games a ms and with a delay of %i ms, ends near the ideal",
  async (family, rate, delay) => {
    const { milliseconds, ideal } = await share(family, rate, { delay });
    expect(milliseconds / ideal).toBeLessThan(1.3);
  },
);

test("the chunks of a lost device are cut again, for all the cores", async () => {
  const { chunks, milliseconds, ideal } = await share({ max: 30, outcomes: true }, 2000, {
    lostAt: 1000,
  });
  const ofDevice = chunks.filter(({ count }) => count > 2 ** 22);
  expect(ofDevice.length).toBeGreaterThan(0);
  expect(milliseconds).toBeLessThan((ideal * (THREADS + GPU_THREADS)) / THREADS);
});
