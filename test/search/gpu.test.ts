// The real shaders, on a software adapter.

import { cpSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { runSearch } from "../../src/api/search.js";
import { searchCluster, startWorker } from "../../src/cluster.js";
import { openSearchFiles, parseSearchCheckpoint } from "../../src/io/searchFile.js";
import { Cores } from "../../src/runtime/cores.js";
import { GpuBackEnd } from "../../src/search/backEnds/gpuBackEnd.js";
import { besideGpu, processorBackEnd } from "../../src/search/backEnds/local.js";
import { Device, openDevice } from "../../src/search/gpu/device.js";
import { Lane } from "../../src/search/gpu/lane.js";
import { RESULTS } from "../../src/search/gpu/layout.js";
import { DeviceSolver } from "../../src/search/gpu/solver.js";
import { planOf } from "../../src/search/plan.js";
import { searchOf } from "../../src/search/search.js";
import { lacksChromium, newPage, serve } from "../support/browser.js";
import { holds } from "../support/games.js";
import { lacksAdapter } from "../support/gpu.js";
import { CLI, grundy, lacks, ROOT, run, scratch } from "../support/programs.js";
import { hasRedis, startRedis } from "../support/redis.js";
import { searchFor, splitSearch } from "../support/search.js";

const untimed = ({ seconds: _, ...summary }) => summary;
const onProcessor = async (family) => untimed(await searchFor(family, { threads: 1 }));

describe.skipIf(lacksAdapter)("on a software adapter", () => {
  let device = null;
  beforeAll(async () => {
    device = await openDevice();
  });
  afterAll(() => device.close());
  afterEach(() => vi.restoreAllMocks());

  /** A stretch of a family as one chunk: the GPU's summary, the processor's, and what each did. */
  async function bothWays(family, [start, length], sizes) {
    const plan = planOf(family);
    const games = searchOf(plan).to;
    const from = start % games;
    const request = {
      plan,
      chunk: { kind: "indexes", from, count: Math.min(length, games - from) },
    };
    const { signal } = new AbortController();
    const processor = processorBackEnd(new Cores({ threads: 1 }));
    const tally = await new DeviceSolver(device, sizes).solve(request, signal);
    const rest = await processor.solve({ plan, chunk: tally.rest() }, signal);
    return {
      ofGpu: tally.summary(rest.summary),
      expected: (await processor.solve(request, signal)).summary,
      left: rest.summary.games,
    };
  }

  const families = fc.oneof(
    fc.record({ max: fc.oneof(fc.integer({ min: 1, max: 13 }), fc.integer({ min: 30, max: 53 })) }),
    fc
      .tuple(fc.integer({ min: 1, max: 9 }), fc.constantFrom(9, 14, 31, 32, 33, 50, 63, 64))
      .map(([size, max]) => ({ size, max })),
    fc.constantFrom(32, 64).map((max) => ({ size: max - 2, max })),
  );
  const questions = fc.record({
    outcomes: fc.boolean(),
    limit: fc.option(fc.noBias(fc.nat(400)), { nil: undefined, freq: 2 }),
    top: fc.constantFrom(0, 1, 10, 300),
    where: fc.constantFrom(undefined, undefined, "preperiod > 0", "period == 2 || isprime(period)"),
  });
  const stretches = fc.tuple(
    fc.oneof(fc.constant(0), fc.noBias(fc.maxSafeNat())),
    fc.noBias(fc.integer({ min: 1, max: 400 })),
  );
  const sizes = fc.record({
    threads: fc.constantFrom(128, 256),
    handed: fc.constantFrom(16, 1024),
    budget: fc.constantFrom(1, 40, 300, 2000),
  });

  test(
    "any chunk has the processor's summary, at any budget",
    () =>
      holds([families, questions, stretches, sizes], 80, async (sets, question, stretch, size) => {
        const { ofGpu, expected } = await bothWays({ ...sets, ...question }, stretch, size);
        expect(ofGpu).toEqual(expected);
      }),
    240_000,
  );

  test.each([
    { max: 12 },
    { max: 12, outcomes: true, where: "period % 2 == 0 && max == 12" },
    { max: 40, outcomes: true },
    { size: 3, max: 24 },
    { size: 3, max: 64, outcomes: true },
  ])("the device itself tallies nearly all of %j", async (family) => {
    const { ofGpu, expected, left } = await bothWays({ ...family, top: 1 }, [0, 2000], {});
    expect(ofGpu).toEqual(expected);
    expect(left).toBeLessThan(150);
  });

  /** The options of a search whose every chunk is offered to the GPU first, and is 256 games at first. */
  function onGpu(solver, options = {}, chunking = {}) {
    const processor = processorBackEnd(new Cores({ threads: 1 }));
    const gpu = new GpuBackEnd(solver, processor, { sizes: { firstChunk: 256 }, ...options });
    // The tests share a device.
    gpu.close = () => {};
    const last = {
      ...besideGpu(processor),
      ahead: 1,
      chunking: { ...processor.chunking, ...chunking },
    };
    return { signal: options.signal, openBackEnds: async () => [gpu, last] };
  }
  const FAMILY = { max: 16, outcomes: true };
  const wholeSearch = () => searchOf(planOf(FAMILY));

  test("a search whose device is destroyed half-way goes on without it, and says so", async () => {
    const doomed = await openDevice();
    onTestFinished(() => doomed.close());
    const { read } = Lane.prototype;
    let reads = 0;
    vi.spyOn(Lane.prototype, "read").mockImplementation(function () {
      if (++reads === 5) doomed.gpu.destroy();
      return read.call(this);
    });
    const onNotice = vi.fn();
    const options = onGpu(new DeviceSolver(doomed), { onNotice });
    const result = await runSearch(wholeSearch(), options);
    expect(untimed(result)).toEqual(await onProcessor(FAMILY));
    expect(onNotice.mock.calls).toEqual([[expect.stringMatching(/The GPU failed/)]]);
  });

  test("a refused call is a lost device, and not an old buffer", async () => {
    const onNotice = vi.fn();
    const options = onGpu(new DeviceSolver(device, { threads: 2 ** 24 }), { onNotice });
    const result = await runSearch(wholeSearch(), options);
    expect(untimed(result)).toEqual(await onProcessor(FAMILY));
    expect(onNotice).toHaveBeenCalledOnce();
  });

  function corrupt(change, isDue = () => true) {
    const { read } = Lane.prototype;
    vi.spyOn(Lane.prototype, "read").mockImplementation(async function () {
      const results = await read.call(this);
      if (isDue()) change(results);
      return results;
    });
  }

  test.each([
    [/tallies add up to/, (results) => results[RESULTS.histogram + 7]++],
    [/preperiodSum is not the processor's/, (results) => results[RESULTS.preperiodsLow]++],
    [
      /claims a period of 1999/,
      (results) => results.fill(1999, RESULTS.handed, RESULTS.handed + 1),
    ],
  ])("a corrupted tally is caught: %s", async (message, change) => {
    corrupt(change);
    const options = onGpu(new DeviceSolver(device));
    await expect(runSearch(wholeSearch(), options)).rejects.toThrow(message);
  });

  test("a wrong later chunk is caught by the games that are solved again", async () => {
    let reads = 0;
    corrupt(
      (results) => {
        for (let index = 0; index < Math.min(results[RESULTS.handedCount], 1024); index++)
          results[RESULTS.handed + 6 * index + 1]++;
      },
      () => ++reads > 20,
    );
    const options = onGpu(new DeviceSolver(device), {
      sizes: { firstChunk: 256, sampleShare: 0 },
    });
    const search = searchOf(planOf({ max: 22, outcomes: true }));
    await expect(runSearch(search, options)).rejects.toThrow(/solved again has other/);
  });

  test("a wrong tally of a later chunk is caught where that is a sample", async () => {
    const { solve } = DeviceSolver.prototype;
    let chunks = 0;
    vi.spyOn(DeviceSolver.prototype, "solve").mockImplementation(function (...given) {
      chunks++;
      return solve.apply(this, given);
    });
    corrupt(
      (results) => results[RESULTS.preperiodsLow]++,
      () => chunks > 1,
    );
    const options = onGpu(new DeviceSolver(device), {
      sizes: { firstChunk: 256, sampleShare: 1 },
    });
    await expect(runSearch(wholeSearch(), options)).rejects.toThrow(/preperiodSum is not/);
  });

  test("floors keep games on the device, and change no result", async () => {
    const family = { max: 19, outcomes: true, top: 3 };
    const read = vi.spyOn(Lane.prototype, "read");
    const solve = vi.spyOn(DeviceSolver.prototype, "solve");
    const options = onGpu(
      new DeviceSolver(device),
      {
        sizes: { firstChunk: 256, sampleShare: 0 },
      },
      { leastLazy: 0, ofAll: 16 },
    );
    const result = await runSearch(searchOf(planOf(family)), options);
    expect(untimed(result)).toEqual(await onProcessor(family));
    expect(solve.mock.lastCall[0].chunk.floors[19]).toBeGreaterThan(100);
    const handed = read.mock.settledResults.map(({ value }) => value[RESULTS.handedCount]);
    expect(handed.filter((count) => count > 100).length).toBeLessThan(solve.mock.calls.length);
  });

  test("submits still grow where each answer is 100 ms late", async () => {
    const { read } = Lane.prototype;
    vi.spyOn(Lane.prototype, "read").mockImplementation(async function () {
      await new Promise((resolve) => setTimeout(resolve, 100));
      return read.call(this);
    });
    const submit = vi.spyOn(Lane.prototype, "submit");
    const { ofGpu, expected } = await bothWays({ max: 16 }, [0, 2 ** 14], {});
    expect(ofGpu).toEqual(expected);
    expect(Math.max(...submit.mock.calls.map(([{ rounds }]) => rounds))).toBeGreaterThan(16);
  });

  test("a shader that does not compile gives the compiler's words", async () => {
    const own = await openDevice();
    onTestFinished(() => own.close());
    const create = own.gpu.createShaderModule.bind(own.gpu);
    own.gpu.createShaderModule = ({ code }) => create({ code: `${code} const x = noSuchName;` });
    const onNotice = vi.fn();
    await runSearch(wholeSearch(), onGpu(new DeviceSolver(own), { onNotice }));
    expect(onNotice.mock.calls).toEqual([[expect.stringMatching(/refused a shader.*noSuchName/)]]);
  });

  const lacksDeno = lacks(run("deno", ["--version"]).status === 0, "deno");
  test
    .skipIf(lacksDeno)
    .each(
      ["--max 12", "--max 33 --shard 1/4000000", "--size 2 --max 20", "--size 2 --max 40"].flatMap(
        (family) => [family, `${family} --outcomes`],
      ),
    )("Deno, whose compiler is naga, runs the shader of %s", (flags) => {
    const args = ["search", ...flags.split(" "), "--json"];
    const { stdout, stderr } = run("deno", [
      "run",
      "-A",
      "--unstable-webgpu",
      CLI,
      ...args,
      "--gpu",
      "--explain",
    ]);
    expect(stderr).toMatch(/The GPU took [1-9]/);
    expect(untimed(JSON.parse(stdout))).toEqual(untimed(JSON.parse(grundy(...args).stdout)));
  });

  test("after a mismatch the checkpoint has nothing of the device, and the processor resumes it", async () => {
    const checkpoint = scratch()("search.checkpoint");
    const savedGames = () => parseSearchCheckpoint(readFileSync(checkpoint, "utf8")).summary.games;
    corrupt(
      (results) => results[RESULTS.dropped]++,
      () => savedGames() > 0,
    );
    const big = searchOf(planOf({ max: 22, outcomes: true }));
    const openStore = () => openSearchFiles({ checkpoint, existing: "refuse" }, big);
    const running = runSearch(big, { ...onGpu(new DeviceSolver(device)), openStore });
    await expect(running).rejects.toThrow(/wrong answer/);
    expect(savedGames()).toBe(0);
    const args = ["search", "--max", 22, "--outcomes", "--json"];
    const resumed = JSON.parse(grundy(...args, "--checkpoint", checkpoint, "--resume").stdout);
    expect(untimed(resumed)).toEqual(await onProcessor({ max: 22, outcomes: true }));
  });

  test("a search that the GPU began is cancelled, and the processor ends it", async () => {
    const stop = new AbortController();
    let summary = null;
    const store = {
      async save(saved) {
        summary = saved;
        stop.abort();
      },
    };
    const big = searchOf(planOf({ max: 24, outcomes: true }));
    const options = onGpu(new DeviceSolver(device), { signal: stop.signal });
    await expect(runSearch(big, { ...options, openStore: () => store })).rejects.toThrow(/aborted/);
    expect(summary.games).toBeGreaterThan(0);
    const result = await runSearch(big, { openStore: () => ({ summary }) });
    expect(untimed(result)).toEqual(await onProcessor({ max: 24, outcomes: true }));
  });

  test("the command names the adapter, warns that it is slow, and ends", async () => {
    const { stdout, stderr, status } = grundy(
      ..."search --max 20 --outcomes --gpu --explain --json".split(" "),
    );
    expect(status).toBe(0);
    expect(stderr).toMatch(/The GPU is SwiftShader.*far slower.*The GPU took [1-9]/s);
    expect(untimed(JSON.parse(stdout))).toEqual(await onProcessor({ max: 20, outcomes: true }));
  });

  describe.skipIf(lacks(hasRedis, "redis-server"))("a worker with a GPU", () => {
    async function cluster() {
      const { url: redis } = await startRedis();
      const onNotice = vi.fn();
      const worker = await startWorker({ redis, threads: 1, gpu: true, onNotice });
      onTestFinished(() => worker.close());
      return { redis, onNotice };
    }

    test("serves any search", async () => {
      const { redis, onNotice } = await cluster();
      const pipeline = vi.spyOn(Device.prototype, "pipeline");
      for (const family of [FAMILY, { family: "a,a+1", ranges: ["a=1..9"] }])
        expect(untimed(await searchCluster(...splitSearch(family, { redis })))).toEqual(
          await onProcessor(family),
        );
      expect(pipeline).toHaveBeenCalledOnce();
      expect(onNotice).toHaveBeenCalledWith(expect.stringMatching(/runs on the processor/));
    });

    test("stops the search if it is caught out", async () => {
      const { redis } = await cluster();
      corrupt((results) => results[RESULTS.dropped]++);
      await expect(searchCluster(...splitSearch(FAMILY, { redis }))).rejects.toThrow(
        /GPU gave a wrong answer/,
      );
    });
  });
});

test.each([
  [{ size: 2, max: 65 }, /moves up to 64/],
  [{ max: 9, sample: 5 }, /only all the sets/],
  [{ max: 9, variant: "sink" }, /normal play/],
  [{ max: 9, sort: "preperiod" }, /only by their periods/],
  [{ size: 2, max: 9, where: "a > 2" }, /name only the period/],
  [{ size: 2, max: 9, where: "max > 2" }, /name only the period/],
])("%j runs on the processor, with a note", async (family, why) => {
  const onNotice = vi.fn();
  expect(untimed(await searchFor(family, { gpu: true, onNotice }))).toEqual(
    await onProcessor(family),
  );
  expect(onNotice.mock.calls).toEqual([[expect.stringMatching(why)]]);
});

test("with no package, or no adapter, the error says what to install", () => {
  const path = scratch();
  cpSync(CLI, path("cli.cjs"));
  const args = ["search", "--max", 9, "--gpu"];
  const bare = run(process.execPath, [path("cli.cjs"), ...args]);
  expect([bare.status, bare.stderr]).toEqual([1, expect.stringMatching(/npm install webgpu/)]);
  if (lacksAdapter) return;
  const env = { ...process.env, VK_ICD_FILENAMES: path("none.json") };
  const driverless = run(process.execPath, [CLI, ...args], { env });
  expect([driverless.status, driverless.stderr]).toEqual([1, expect.stringMatching(/its Vulkan/)]);
});

test.skipIf(lacksChromium)("the same shaders run in Chromium", async () => {
  const page = await newPage();
  await page.goto(await serve(ROOT, { home: "<p>" }));
  for (const family of [{ max: 14 }, { size: 3, max: 40, outcomes: true }]) {
    const { result, notices } = await page.evaluate(`(async () => {
      const { search } = await import("/dist/index.js");
      const [family, options] = ${JSON.stringify(splitSearch(family, { gpu: true }))};
      const notices = [];
      const onNotice = (notice) => notices.push(notice);
      return { result: await search(family, { ...options, onNotice }), notices };
    })()`);
    expect(notices).toEqual([expect.stringMatching(/adapter is software/)]);
    expect(untimed(result)).toEqual(await onProcessor(family));
  }
});
