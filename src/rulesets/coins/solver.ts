// A row's value is the nim-sum of those of its heads, each as if it were the only one.

import { heapByHeap, wholeSpans } from "../../engine/wholeTable.js";
import { nimSumOf } from "../../game/heaps/positions.js";
import type { OwnSolver } from "../../game/solver.js";
import { type Coins, headsOf, MOST_COINS, turningMoves, turnsOf } from "./rules.js";

export const coinsSolver: OwnSolver<Coins, string> = {
  tables: {
    spans: (job, engine) =>
      wholeSpans(job, engine, (cells, _arena, done) => {
        const values = cells.values(0, job.to);
        return heapByHeap(cells, done, job.to, (coin) => {
          const seen = new Uint8Array(cells.valueLimit + 1);
          if (coin === 0) return 0;
          turnsOf(job.rules)(coin, (others) => {
            seen[nimSumOf(others, values)] = 1;
          });
          return seen.indexOf(0);
        });
      }),
    longestTable: (_rules, _reading, count) => Math.min(count, MOST_COINS + 1),
    excess: "would take too long",
  },
  estimates: { nanoseconds: (_, count) => count ** 2 },
  sums: {
    async component(rules, rows, context) {
      const longest = rows.reduce((most, row) => Math.max(most, row.length), 0);
      const values = await context.values(rules, 0, longest + 1);
      const valueAt = (row: string): bigint => BigInt(nimSumOf(headsOf(row), values));
      return {
        valueAt,
        valueAfter: (_, { to }) => valueAt(String(to[0])),
        movesTo(row, value) {
          const change = Number(value ^ valueAt(row));
          const isWanted = (head: number, others: readonly number[]): boolean =>
            (values[head] ^ nimSumOf(others, values)) === change;
          return turningMoves(rules, row, isWanted);
        },
      };
    },
  },
};
