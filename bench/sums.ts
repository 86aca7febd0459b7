// The verifier beside a plain JavaScript walk, and whole commands on a graph, long sums and counts.

import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { seededRandom } from "../src/base/random.js";
import { figure, race, ratio, stopwatch, type Timed } from "./measure.js";
import { grundy } from "./programs.js";
import type { Suite } from "./suite.js";

const SETS = [
  [2, 5, 7],
  [1, 3, 4],
  [1, 2],
];

/** The options of one component, as a bit for each value. */
function seenIn(
  values: Uint8Array,
  at: number,
  heap: number,
  moves: number[],
  stride: number,
): number {
  let seen = 0;
  for (let index = 0; index < moves.length && moves[index] <= heap; index++)
    seen |= 1 << values[at - moves[index] * stride];
  return seen;
}

/** It only walks, and compares nothing. */
function plainWalk(side: number): void {
  const values = new Uint8Array(side ** 3);
  for (let at = 0, x = 0; x < side; x++) {
    for (let y = 0; y < side; y++) {
      for (let z = 0; z < side; z++, at++) {
        const seen =
          seenIn(values, at, x, SETS[0], side * side) |
          seenIn(values, at, y, SETS[1], side) |
          seenIn(values, at, z, SETS[2], 1);
        values[at] = 31 - Math.clz32(~seen & (seen + 1));
      }
    }
  }
}

function randomGraph(positions: number): string {
  const below = seededRandom(257);
  const lines: string[] = [];
  for (let from = 1; from < positions; from++)
    lines.push(Array.from({ length: 10 }, () => `${from} ${below(from)}`).join("\n"));
  return lines.join("\n");
}

export const sumsSuite: Suite = {
  method:
    "verify's own seconds, cold, with its comparison, beside a typed-array walk that compares nothing. The other jobs are whole commands, from starting the process to printing JSON.",
  async *rows({ full, rounds, folder, wants }) {
    const side = full ? 465 : 300;
    const positions = full ? 1e6 : 1e5;
    const cores = availableParallelism();
    const row = (
      job: string,
      { one, all, plain }: Record<string, number | undefined>,
    ): Record<string, string | number | null> => ({
      job,
      "grundy s": figure(one),
      "JS loop s": figure(plain),
      "x JS loop": ratio(plain, one),
      [`${cores} threads s`]: figure(all),
    });
    const walk = `verify ${side ** 3} positions`;
    if (wants(walk)) {
      const on = (threads: number) => (): Timed => {
        const result = grundy(
          "verify",
          ...SETS.map((moves) => `${moves}@${side - 1}`),
          "--threads",
          threads,
        );
        return { seconds: result.seconds, facts: { positions: result.positions, ok: result.ok } };
      };
      const plain = async (): Promise<Timed> => ({
        ...(await stopwatch(() => plainWalk(side))),
        facts: { positions: side ** 3, ok: true },
      });
      yield row(walk, await race(walk, { one: on(1), all: on(cores), plain }, rounds));
    }
    const file = (text: string): string => {
      writeFileSync(join(folder, "input.txt"), text);
      return join(folder, "input.txt");
    };
    const below = seededRandom(257);
    const sum = (game: string, count: number): string[] => [
      "solve",
      "--positions",
      file(Array.from({ length: count }, () => `${game}@${below(1e6)}\n`).join("")),
    ];
    const commands: Record<string, () => string[]> = {
      [`graph of ${positions} positions, 10 moves each`]: () => [
        "graph",
        file(randomGraph(positions)),
      ],
      "solve 10000 heaps of nim": () => sum("nim", 1e4),
      "solve 200000 heaps of 2,5,7": () => sum("2,5,7", 2e5),
      "count Project Euler 509": () => [
        "count",
        "rule:n-d for d in divisors(n) if d<n",
        ..."101 --from 1 --heaps 3".split(" "),
      ],
      "count Project Euler 888": () =>
        "count 4.330300003 12491250 --from 1 --heaps 1249 --unordered --modulo 912491249".split(
          " ",
        ),
    };
    for (const [job, wordsOf] of Object.entries(commands)) {
      if (!wants(job)) continue;
      const words = wordsOf();
      const one = (): Promise<Timed> => stopwatch(() => grundy(...words, "--threads", 1));
      yield row(job, await race(job, { one }, rounds));
    }
  },
};
