// Published figures, recomputed.

import { figure } from "./measure.js";
import { grundy } from "./programs.js";
import type { Suite } from "./suite.js";

interface Published {
  readonly job: [kind: string, game: string, count: string];
  readonly claim: string;
  readonly source: string;
  readonly published: number;
  /** It reads the losing positions themselves, and not `--stats`. */
  readonly isListed?: boolean;
  read(stats: Record<string, unknown>): unknown;
}

const PUBLISHED: Published[] = [
  {
    job: ["outcomes", "squares", "2^30"],
    claim: "losing heaps",
    source: "sen.ltd/portfolio/subtract-a-square",
    published: 1_816_355,
    read: ({ zeros }) => zeros,
  },
  {
    job: ["table", "squares", "2^24"],
    claim: "greatest value",
    source: "sen.ltd/portfolio/subtract-a-square",
    published: 450,
    read: ({ max }) => max,
  },
  {
    job: ["table", "fibonacci", "1.4e9"],
    claim: "first heap of value 18",
    source: "OEIS A019307",
    published: 1_357_691_960,
    read: ({ firstHeaps }) => (firstHeaps as number[])[18],
  },
  {
    job: ["outcomes", "wythoff", "1e8"],
    claim: "losing positions",
    source: "Wythoff's theorem",
    published: 76_393_203,
    read: ({ zeros }) => zeros,
  },
  {
    job: ["outcomes", "k(1,0),k(0,1),k(1,1),k(1,2),k(2,1)", "5000001x10000001"],
    claim: "total of the losing x <= y with x + y <= 10^7",
    source: "Project Euler 665",
    published: 11_541_685_709_674,
    isListed: true,
    read: ({ losing }) =>
      (losing as number[][]).reduce(
        (sum, [x, y]) => (x <= y && x + y <= 1e7 ? sum + x + y : sum),
        0,
      ),
  },
];

export const recordsSuite: Suite = {
  method: "One run of each, as a whole command, on all cores. The largest needs 1.5 GB.",
  async *rows({ wants }) {
    for (const { job, claim, source, published, isListed, read } of PUBLISHED) {
      if (!wants(job.join(" "))) continue;
      const started = performance.now();
      const stats = grundy(...job, ...(isListed ? [] : ["--stats"]));
      const found = Number(read(stats));
      const verdict = found === published ? "confirmed" : "refuted";
      yield {
        job: job.join(" "),
        seconds: figure((performance.now() - started) / 1000),
        published,
        found,
        verdict,
        claim: `${claim} (${source})`,
      };
    }
  },
};
