import { existsSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { Queue, Worker } from "bullmq";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../../bench/cluster.js";
import { QUEUE } from "../../src/cluster/connection.js";
import { searchCluster, startWorker } from "../../src/cluster.js";
import { search } from "../../src/index.js";
import { grundy, grundyJson, lacks, run, scratch, start } from "../support/programs.js";
import { hasRedis, startRedis } from "../support/redis.js";
import { searchFor, splitSearch } from "../support/search.js";

const timeless = ({ seconds: _, ...rest }) => rest;
const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 10 });
const jobKeys = (client) => client.keys(`*${QUEUE}:s*-*`);
const FAMILY = ["search", "--size", 4, "--max", 80];

async function joined(options) {
  const worker = await startWorker({ threads: 1, ...options });
  onTestFinished(() => worker.close());
  return worker;
}

/** A worker that does with each job whatever the test says. */
function impostor({ port }, process, queue = QUEUE) {
  const worker = new Worker(queue, process, { connection: { host: "127.0.0.1", port } }).on(
    "error",
    () => {},
  );
  onTestFinished(() => worker.close(true));
  return worker;
}

async function resultOf({ child, ended }) {
  const [stdout, [status]] = await Promise.all([text(child.stdout), ended]);
  expect(status).toBe(0);
  return timeless(JSON.parse(stdout));
}

describe.skipIf(lacks(hasRedis, "redis-server"))("a cluster", () => {
  test("runs several searches at once, as one machine would, and leaves nothing behind", async () => {
    const { url: redis, client } = await startRedis();
    await Promise.all([joined({ redis }), joined({ redis })]);
    const families = [
      { size: 3, max: 50, limit: 900 },
      { size: 3, max: 50, outcomes: true },
      { family: "a,b,a+b", ranges: ["a=1..20", "b=a+1..40"], where: "period > 99" },
      { octal: 1, limit: 500 },
      { size: 3, max: 20, sort: "greatestValue - outcomePeriod" },
      { family: "all-but:a,b", ranges: ["a=1..4", "b=5..9"], sort: "saltus" },
      { size: 2, max: 7, allSeeds: true },
      ["2,5,7", "all-but:2,3"],
    ];
    const results = await Promise.all(
      families.map((family) => searchCluster(...splitSearch(family, { redis }))),
    );
    for (const [index, family] of families.entries())
      expect(JSON.stringify(timeless(results[index]))).toBe(
        JSON.stringify(timeless(await searchFor(family))),
      );
    await expect(
      searchCluster({ family: "a-1", ranges: ["a=1..3"] }, { redis }),
    ).rejects.toMatchObject({ name: "InputError" });
    expect((await jobKeys(client)).length).toBeLessThan(3);
  });

  test("survives SIGKILL of a worker, of the coordinator and of Redis", async () => {
    const [server, path] = [await startRedis("--appendonly", "yes"), scratch()];
    const whole = timeless(grundyJson(...FAMILY, "--out", path("whole.csv")));
    const stored = () =>
      existsSync(path("rows.csv.checkpoint"))
        ? JSON.parse(readFileSync(path("rows.csv.checkpoint"), "utf8")).body.summary.games
        : 0;
    const command = [...FAMILY, "--out", path("rows.csv"), "--redis", server.url, "--json"];
    const [first, doomed] = [
      start(...command),
      start("worker", "--redis", server.url, "--threads", 1),
    ];
    await until(() => stored() > 0);
    await until(() => server.client.llen(`bull:${QUEUE}:active`));
    for (const { child } of [doomed, first]) child.kill("SIGKILL");
    await Promise.all([doomed.ended, first.ended]);
    expect((await jobKeys(server.client)).length).toBeLessThan(60);
    const before = stored();

    const [second, worker] = [
      start(...command),
      start("worker", "--redis", server.url, "--threads", 1),
    ];
    await until(() => stored() > before);
    await server.kill();
    expect(stored()).toBeLessThan(whole.games);
    await server.start();
    expect(await resultOf(second)).toEqual(whole);
    expect(readFileSync(path("rows.csv")).equals(readFileSync(path("whole.csv")))).toBe(true);
    worker.child.kill("SIGTERM");
    expect(await worker.ended).toEqual([0, null]);
  });

  test("with no file, it is picked up from Redis, and outlives the loss of every job", async () => {
    const { url: redis, client } = await startRedis();
    await joined({ redis });
    const [family, stop] = [{ size: 5, max: 60 }, new AbortController()];
    const stopped = searchCluster(family, { redis, signal: stop.signal }).catch((reason) => reason);
    await until(async () => (await client.keys("*summary")).length);
    const { body } = JSON.parse(await client.get((await client.keys("*summary"))[0]));
    stop.abort("enough");
    expect(await stopped).toBe("enough");
    const reports = [];
    const onProgress = ({ done }) => reports.push(done) === 2 && client.flushall();
    expect(timeless(await searchCluster(family, { redis, onProgress }))).toEqual(
      timeless(await search(family)),
    );
    expect(body.games).toBeGreaterThan(0);
    expect(reports[0]).toBeGreaterThanOrEqual(body.games);
  });

  test("says that it waits, since a worker of another version takes nothing", async () => {
    const server = await startRedis();
    const taken = vi.fn();
    await impostor(server, taken, "grundy-v0").waitUntilReady();
    const onNotice = vi.fn();
    const result = searchCluster({ size: 2, max: 9 }, { redis: server.url, onNotice });
    await until(() => onNotice.mock.lastCall);
    expect(onNotice.mock.lastCall[0]).toMatch(/Waiting for a worker/);
    await joined({ redis: server.url });
    expect([(await result).games, taken.mock.calls]).toEqual([36, []]);
  });

  test.each([
    [
      () => Promise.reject(new Error("out of order")),
      /games 0 to 0 failed, after 4 attempts: out of order/,
    ],
    [async () => ({ summary: { games: "many" }, rows: "" }), /games 0 to 0 failed.*malformed/],
  ])("reports a chunk that keeps failing", async (process, message) => {
    const server = await startRedis();
    impostor(server, process);
    await expect(searchCluster({ size: 1, max: 2 }, { redis: server.url })).rejects.toThrow(
      message,
    );
  });

  test("a worker refuses a bad job, and goes on", async () => {
    const { url: redis, client } = await startRedis();
    await joined({ redis });
    const queue = new Queue(QUEUE, { connection: client });
    const plan = {
      sets: { kind: "sets", size: 2, max: 5, symmetric: false },
      variant: "",
      outcomes: false,
      top: 1,
    };
    const chunk = { kind: "indexes", from: 0, count: 1 };
    const jobs = [
      null,
      { plan, chunk: { ...chunk, from: 9, count: 2 } },
      { plan: { ...plan, where: "process.exit()" }, chunk },
      {
        plan: { ...plan, sets: { kind: "list" } },
        chunk: { ...chunk, kind: "names", games: ["@moves.txt"] },
      },
    ];
    for (const job of jobs) await queue.add("chunk", job);
    await until(async () => (await queue.getFailedCount()) === jobs.length);
    await queue.close();
    expect((await searchCluster({ size: 2, max: 5 }, { redis })).games).toBe(10);
  });

  test("rediss:// works, and no password is printed or stored", async () => {
    const [path, port] = [scratch(), await freePort()];
    const [key, certificate] = [path("key.pem"), path("certificate.pem")];
    run("openssl", [
      "req",
      "-x509",
      "-newkey",
      "rsa:2048",
      "-nodes",
      "-keyout",
      key,
      "-out",
      certificate,
      "-subj",
      "/CN=test",
      "-addext",
      "subjectAltName=IP:127.0.0.1",
    ]);
    await startRedis(
      "--requirepass",
      "hush/hush",
      "--tls-port",
      port,
      "--tls-cert-file",
      certificate,
      "--tls-key-file",
      key,
      "--tls-auth-clients",
      "no",
    );
    vi.stubEnv("NODE_EXTRA_CA_CERTS", certificate);
    vi.stubEnv("GRUNDY_REDIS_URL", `rediss://:hush%2Fhush@127.0.0.1:${port}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    start("worker", "--threads", 1);
    const runs = [
      grundy("search", "--max", 5, "--redis", "--out", path("rows.csv")),
      grundy("search", "--max", 5, "--redis", `rediss://:hush-wrong@127.0.0.1:${port}`),
      grundy("worker", "--redis", `redis://:hush@127.0.0.1:${await freePort()}`),
      grundy("worker", "--redis", "redis://:hush/hush@127.0.0.1"),
      grundy("worker", "--reddis=redis://:hush@127.0.0.1"),
    ];
    expect(runs.map(({ status }) => status)).toEqual([0, 1, 1, 2, 2]);
    expect(runs[2].stderr).toMatch(/Cannot use the Redis at 127\.0\.0\.1:\d+: .*ECONNREFUSED/);
    expect(
      runs.map(({ stdout, stderr }) => stdout + stderr) + readFileSync(path("rows.csv.checkpoint")),
    ).not.toMatch(/hush/);
  });

  test("a Redis that may evict is refused", async () => {
    const { url } = await startRedis("--maxmemory-policy", "allkeys-lru");
    await expect(startWorker({ redis: url })).rejects.toThrow(/noeviction/);
  });
});
