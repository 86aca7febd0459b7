// What a fit and groups add to a search.

import { seededRandom } from "../src/base/random.js";
import { runWork } from "../src/base/work.js";
import { fitRows } from "../src/search/fit/index.js";
import { figure, race, stopwatch, type Timed } from "./measure.js";
import { grundy } from "./programs.js";
import type { Suite } from "./suite.js";

const ROWS = 100_000;
const SIDE = 317;
const below = seededRandom(257);

/** Each gives a row's figure, and then its parameters. */
const PLANTED: Record<string, (row: number) => number[]> = {
  "quadratics modulo 251": (row) => [(row % 251) * row * row + 7, row],
  "a cubic in two parameters": (row) => {
    const a = 1 + Math.floor(row / SIDE);
    const b = 1 + (row % SIDE);
    return [a * a * b + 3 * b, a, b];
  },
  "random rows, which nothing fits": (row) => [below(1e6), row],
};

function timeFit(rowAt: (row: number) => number[]): Promise<Timed> {
  const rows = Array.from({ length: ROWS }, (_, row) => rowAt(row));
  const column = (index: number): number[] => rows.map((row) => row[index]);
  const names = ["a", "b"].slice(0, rows[0].length - 1);
  const parameters = Object.fromEntries(names.map((name, index) => [name, column(index + 1)]));
  const points = { figure: "period", parameters, values: column(0), keys: [] };
  return stopwatch(() => runWork(fitRows(points, [...rows.keys()]), {}));
}

export const fitSuite: Suite = {
  method:
    "Best of the rounds, on one thread. A fit is timed alone, on planted rows. A search gives its own seconds, cold.",
  async *rows({ rounds, wants }) {
    for (const [name, rowAt] of Object.entries(PLANTED)) {
      const job = `fit ${ROWS} rows: ${name}`;
      if (!wants(job)) continue;
      const { one } = await race(job, { one: () => timeFit(rowAt) }, rounds);
      yield { job, seconds: figure(one) };
    }
    for (const flags of ["", " --group-by period", " --group-by preperiod", " --group-by size"]) {
      const job = `search --max 24 --outcomes${flags}`;
      if (!wants(job)) continue;
      const { one } = await race(
        job,
        { one: () => grundy(...job.split(" "), "--threads", 1) },
        rounds,
      );
      yield { job, seconds: figure(one) };
    }
  },
};
