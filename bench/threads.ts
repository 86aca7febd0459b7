// One thread against all cores.

import { availableParallelism } from "node:os";
import { createPool, tables } from "../src/index.js";
import { figure, race, ratio, type Timed } from "./measure.js";
import { grundy, grundyStats, workloadFile } from "./programs.js";
import { randomSet, randomSource } from "./randomSets.js";
import type { Row, Suite } from "./suite.js";

/** Game, the documented count, and a smaller one. */
const SINGLE_TABLES: [string, number, number][] = [
  ["squares", 5e6, 5e6],
  ["@many", 2e6, 2e6],
  ["@many", 1e7, 4e6],
  ["primes", 2 ** 22, 2 ** 20],
  ["cubes", 2 ** 26, 2 ** 25],
];

/** Two that are too narrow to share out, and one that is not. */
const BOARDS = ["wythoff 1000000x3", "(1,2),(2,1),(0,1) 10000000x8", "wythoff 8192"];

/** Sets of 2 to 2,000 moves, whose tables cost from microseconds to a good part of a second. */
function mixedGames(): number[][] {
  const random = randomSource(257);
  return Array.from({ length: 1000 }, () => {
    const size = Math.round(2 * 1000 ** (random() ** 2));
    return randomSet(
      random,
      size,
      1 + Math.floor(50 * random()),
      size * Math.round(2 * 100 ** random()),
    );
  });
}

/** With a new pool, so that starting its workers is counted. */
async function timeBatch(games: number[][], count: number, threads: number): Promise<Timed> {
  const started = performance.now();
  const pool = createPool({ threads });
  let lastValues = 0;
  for await (const { index, values } of tables(games, count, { pool }))
    lastValues += index * values[count - 1];
  const seconds = (performance.now() - started) / 1000;
  await pool.close();
  return { seconds, facts: { lastValues } };
}

async function compare(
  job: string,
  rounds: number,
  time: (threads: number) => Timed | Promise<Timed>,
): Promise<Row> {
  const cores = availableParallelism();
  const { one, all } = await race(job, { one: () => time(1), all: () => time(cores) }, rounds);
  // Karp and Flatt's serial fraction: the one for which Amdahl's law gives the measured speed-up.
  const serial = ((cores * Number(all)) / Number(one) - 1) / (cores - 1);
  const predict = (threads: number): number | null =>
    serial > 0 ? ratio(1, serial + (1 - serial) / threads) : null;
  return {
    job,
    "1 thread s": figure(one),
    [`${cores} threads s`]: figure(all),
    "speed-up": ratio(one, all),
    serial: figure(serial),
    "on 16": predict(16),
    "on 64": predict(64),
  };
}

export const threadsSuite: Suite = {
  method:
    "Best of the rounds, interleaved, with the workers' start counted. serial is the Karp-Flatt fraction, and the last two columns are what Amdahl's law predicts from it, not measurements.",
  async *rows({ full, rounds, wants }) {
    const count = full ? 4e5 : 1e5;
    const batch = `1000 mixed games ${count}`;
    const games = mixedGames();
    if (wants(batch))
      yield await compare(batch, rounds, (threads) => timeBatch(games, count, threads));
    for (const [name, fullCount, quickCount] of SINGLE_TABLES) {
      const game = name.startsWith("@") ? workloadFile(name.slice(1)) : name;
      const workload = { kind: "table", game, count: full ? fullCount : quickCount } as const;
      const job = `table ${name} ${workload.count}`;
      if (wants(job)) yield await compare(job, rounds, (threads) => grundyStats(workload, threads));
    }
    for (const job of BOARDS.map((board) => `table ${board}`).filter(wants))
      yield await compare(job, rounds, (threads) => {
        const { seconds, checksum } = grundy(...job.split(" "), "--checksum", "--threads", threads);
        return { seconds, facts: { checksum } };
      });
  },
};
