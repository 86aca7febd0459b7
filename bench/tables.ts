// The headline workloads, on one thread.

import { figure, race, ratio } from "./measure.js";
import { plainLoop } from "./plainLoop.js";
import {
  buildNative,
  grundy,
  grundyLibrary,
  grundyStats,
  type Workload,
  workloadFile,
} from "./programs.js";
import type { Suite } from "./suite.js";

/** Reading, game, the documented count, and a count that takes the native loop under half a second. */
const WORKLOADS: [Workload["kind"], string, number, number][] = [
  ["table", "2,5,7", 1e8, 5e7],
  ["table", "@few", 2e8, 3e7],
  ["table", "fibonacci", 5e7, 1e7],
  ["table", "@many", 2e6, 4e5],
  ["table", "squares", 2 ** 22, 2 ** 19],
  ["table", "cubes", 2 ** 24, 2 ** 22],
  ["table", "@dense", 5e5, 1.5e5],
  ["table", "primes", 2 ** 18, 2 ** 17],
  ["outcomes", "squares", 1e8, 1.5e7],
];

export const tablesSuite: Suite = {
  method:
    "One thread. Each side's own seconds, best of the rounds, interleaved. grundy (--stats) and library (table() or outcomes()) start cold, in a new process. Maxima, sums and zeros must agree, and with the native loop a table's checksum too.",
  async *rows({ full, rounds, folder, wants }) {
    const native = buildNative(folder);
    for (const [kind, name, fullCount, quickCount] of WORKLOADS) {
      const count = full ? fullCount : quickCount;
      const job = `${kind} ${name} ${count}`;
      if (!wants(job)) continue;
      const workload = {
        kind,
        game: name.startsWith("@") ? workloadFile(name.slice(1)) : name,
        count,
      };
      const checksum =
        kind === "table"
          ? { checksum: grundy(kind, workload.game, count, "--checksum").checksum }
          : {};
      const best = await race(
        job,
        {
          native: native && ((round) => native(workload, round === 0 && kind === "table")),
          grundy: () => {
            const { seconds, facts } = grundyStats(workload, 1);
            return { seconds, facts: { ...facts, ...checksum } };
          },
          library: () => grundyLibrary(workload),
          javascript: () => plainLoop(workload),
        },
        rounds,
      );
      yield {
        job,
        "grundy s": figure(best.grundy),
        "library s": figure(best.library),
        "C++ s": figure(best.native),
        "JS loop s": figure(best.javascript),
        "x C++": ratio(best.native, best.grundy),
        "x JS loop": ratio(best.javascript, best.grundy),
      };
    }
  },
};
