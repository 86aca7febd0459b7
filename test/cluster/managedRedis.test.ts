// What a managed Redis forbids or does, on a local one.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../../bench/cluster.js";
import { searchCluster, startWorker } from "../../src/cluster.js";
import { lacks } from "../support/programs.js";
import { hasRedis, startRedis } from "../support/redis.js";

const FAMILY = { size: 3, max: 30 };
const until = (check) => vi.waitUntil(check, { timeout: 60_000 });

async function joined(options) {
  const worker = await startWorker({ threads: 1, ...options });
  onTestFinished(() => worker.close());
}

describe.skipIf(lacks(hasRedis, "redis-server"))("a managed Redis", () => {
  test("may forbid CLIENT", async () => {
    const { port, client } = await startRedis();
    await client.acl("SETUSER", "plain", "on", ">word", "~*", "&*", "+@all", "-client");
    const [redis, notices] = [`redis://plain:word@127.0.0.1:${port}`, []];
    await joined({ redis });
    const { games } = await searchCluster(FAMILY, {
      redis,
      onNotice: (text) => notices.push(text),
    });
    expect([games, notices]).toEqual([4060, []]);
  });

  test("has other databases, whose workers do not count", async () => {
    const { url } = await startRedis();
    await joined({ redis: `${url}/1` });
    const notices = [];
    const result = searchCluster(FAMILY, {
      redis: `${url}/2`,
      onNotice: (text) => notices.push(text),
    });
    await until(() => /Waiting for a worker/.test(notices.join()));
    await joined({ redis: `${url}/2` });
    expect((await result).games).toBe(4060);
  });

  test("may fail over, and leave open connections on a replica", async () => {
    const [first, second] = [await startRedis(), await startRedis()];
    let primary = first;
    const address = createServer((socket) => {
      const onward = connect(primary.port, "127.0.0.1").on("error", () => socket.destroy());
      socket
        .on("error", () => onward.destroy())
        .pipe(onward)
        .pipe(socket);
    });
    await once(address.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void address.close());
    const [redis, notices] = [`redis://127.0.0.1:${address.address().port}`, []];
    const result = searchCluster(FAMILY, { redis, onNotice: (text) => notices.push(text) });
    await until(async () => (await first.client.keys("*:wait")).length > 0);
    await joined({ redis });
    primary = second;
    await first.client.replicaof("127.0.0.1", second.port);
    expect((await result).games).toBe(4060);
  });

  test("in cluster mode is named, with the cure", async () => {
    const { url: redis, client } = await startRedis(
      "--cluster-enabled",
      "yes",
      "--cluster-port",
      await freePort(),
    );
    await client.cluster("ADDSLOTSRANGE", 0, 16383);
    await until(async () => /cluster_state:ok/.test(await client.cluster("INFO")));
    await expect(searchCluster(FAMILY, { redis })).rejects.toThrow(/CROSSSLOT: .*cluster mode off/);
  });

  test("that is full is named, with the cure", async () => {
    const { url: redis } = await startRedis("--maxmemory", "1");
    for (const call of [() => searchCluster(FAMILY, { redis }), () => startWorker({ redis })])
      await expect(call()).rejects.toThrow(/OOM: .*Raise its maxmemory/);
  });

  test("that goes away is in a worker's log", async () => {
    const { url: redis, kill } = await startRedis();
    const notices = [];
    await joined({ redis, onNotice: (text) => notices.push(text) });
    await kill();
    await until(() => /ECONNREFUSED/.test(notices.join()));
  });
});
