// An octal table that is kept whole, beside one that is long enough to forget its middle.

import { figure } from "./measure.js";
import { grundyLibrary } from "./programs.js";
import type { Suite } from "./suite.js";

const GAME = "0.106";

export const octalLongSuite: Suite = {
  method: "One run of each, cold, on one thread. With --full, the first needs over 1 GB.",
  async *rows({ full, wants }) {
    for (const count of [full ? 2 ** 28 : 2 ** 25, 2 ** 28 + 2 ** 20]) {
      const job = `table ${GAME} ${count}`;
      if (!wants(job)) continue;
      const { seconds, megabytes } = grundyLibrary(
        { kind: "table", game: GAME, count },
        "statistics",
      );
      yield {
        job,
        seconds: figure(seconds),
        "million heaps a second": figure(count / seconds / 1e6),
        "peak MB": figure(megabytes),
      };
    }
  },
};
