// Two workers of one thread each, on a Redis of the suite's own, beside two local threads.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { explainFileError } from "../src/io/files.js";
import { figure, race, ratio, type Timed } from "./measure.js";
import { CLI, grundy } from "./programs.js";
import type { Suite } from "./suite.js";

/** How many chunks a cluster cuts these searches into. */
const CHUNKS = 128;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Starts a program, and waits until it says these words. */
export async function startProgram(
  program: string,
  args: (string | number)[],
  ready: RegExp,
): Promise<ChildProcess> {
  const child = spawn(program, args.map(String));
  let said = "";
  await new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        said += text;
        if (ready.test(said)) resolve();
      });
    }
    child.on("error", (error) => reject(explainFileError(`start ${program}`, error)));
    child.on("exit", () => reject(new Error(`${program} ended: ${said}`)));
  });
  return child;
}

function redisSeconds(port: number): number {
  const info = execFileSync("redis-cli", ["-p", String(port), "info", "cpu"], { encoding: "utf8" });
  return [...info.matchAll(/^used_cpu_(?:sys|user):(\S+)/gm)].reduce(
    (sum, [, seconds]) => sum + Number(seconds),
    0,
  );
}

const COORDINATOR = `
  const { searchCluster } = await import(process.argv[1]);
  const run = (max) => searchCluster({ size: 5, max }, { redis: process.argv[2] });
  await run(20);
  const before = process.cpuUsage();
  await run(Number(process.argv[3]));
  const { user, system } = process.cpuUsage(before);
  console.log((user + system) / 1e6);`;

export const clusterSuite: Suite = {
  method:
    "The search's own seconds, best of the rounds, interleaved; the coordinator and Redis share the cores with the workers. Then the processor time that Redis and the coordinator take for a chunk, polling included, and one thread's time for a sampled 5-subset of 1..200, with a limit of 10^6.",
  async *rows({ full, rounds, folder }) {
    const port = await freePort();
    const url = `redis://127.0.0.1:${port}`;
    const flags = ["--bind", "127.0.0.1", "--port", port, "--dir", folder, "--save", ""];
    const children = [await startProgram("redis-server", flags, /ready to accept/i)];
    try {
      for (const _ of [1, 2])
        children.push(
          await startProgram(
            process.execPath,
            [CLI, "worker", "--redis", url, "--threads", 1],
            /Working/,
          ),
        );
      const max = full ? 72 : 50;
      const job = `search --size 5 --max ${max}`;
      const run =
        (...more: (string | number)[]) =>
        (): Timed => {
          const { seconds, games, periodSum, preperiodSum } = grundy(...job.split(" "), ...more);
          return { seconds, facts: { games, periodSum, preperiodSum } };
        };
      const { local, cluster } = await race(
        job,
        { local: run("--threads", 2), cluster: run("--redis", url) },
        rounds,
      );
      const before = redisSeconds(port);
      const library = new URL("cluster.js", import.meta.url).href;
      const coordinator = Number(
        execFileSync(process.execPath, [
          "--input-type=module",
          "-e",
          COORDINATOR,
          library,
          url,
          "60",
        ]),
      );
      const sample = grundy(
        "search",
        "--size",
        5,
        "--max",
        200,
        "--sample",
        1e6,
        "--limit",
        1e6,
        "--threads",
        1,
      );
      yield {
        job,
        "local s": figure(local),
        "cluster s": figure(cluster),
        "share of rate": ratio(local, cluster),
        "Redis ms": figure((1000 * (redisSeconds(port) - before)) / (2 * CHUNKS)),
        "coord. ms": figure((1000 * coordinator) / CHUNKS),
        "5 of 200 us": figure(sample.seconds),
      };
    } finally {
      for (const child of children) child.kill("SIGKILL");
    }
  },
};
