// How fast each format is written, and how soon the command starts.

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { FORMAT_NAMES } from "../src/io/formats.js";
import { figure, race, ratio, stopwatch } from "./measure.js";
import { CLI, grundy } from "./programs.js";
import type { Suite } from "./suite.js";

export const outputSuite: Suite = {
  method:
    "A periodic table, so that writing is all the work; its seconds include syncing the file to disk. A cold start is the whole process's time over that of `node -e 0`, best of ten times the rounds.",
  async *rows({ full, rounds, folder, wants }) {
    for (const format of FORMAT_NAMES) {
      const count = full ? 1e8 : 2e7;
      const job = `table 1-150 ${count} as ${format}`;
      const file = join(folder, "table");
      if (!wants(job)) continue;
      const write = () =>
        grundy("table", "1-150", count, "--out", file, "--format", format, "--force");
      const best = await race(job, { write }, rounds);
      yield {
        job,
        seconds: figure(best.write),
        "MB/s": ratio(statSync(file).size / 1e6, best.write),
      };
    }
    const job = "cold start of table 2,5,7 100";
    if (!wants(job)) return;
    const start = (...args: string[]) => stopwatch(() => execFileSync(process.execPath, args));
    const best = await race(
      job,
      { node: () => start("-e", "0"), cli: () => start(CLI, "table", "2,5,7", "100") },
      10 * rounds,
    );
    yield { job, seconds: figure(Number(best.cli) - Number(best.node)), "MB/s": null };
  },
};
