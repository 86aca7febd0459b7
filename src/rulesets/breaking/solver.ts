import { RunError } from "../../base/errors.js";
import { TABLE } from "../../engine/cells.js";
import type { Engine } from "../../engine/driver.js";
import type { Job } from "../../engine/job.js";
import type { Span } from "../../engine/span.js";
import { heapByHeap, type LayOut, wholeSpans } from "../../engine/wholeTable.js";
import { componentByMoves, heapSums } from "../../game/heaps/components.js";
import type { OwnSolver } from "../../game/solver.js";
import { BREAKING_PACKED_BYTES } from "../../generated/layout.js";
import type { PeriodMethod } from "../../periods/finding.js";
import { limitFor } from "../../periods/limits.js";
import { observing } from "../../periods/observe.js";
import { proveByTable, type TableMaker } from "../../periods/proveByTable.js";
import { heapsForSplits } from "../../periods/theorems.js";
import { type Breaking, breakingMoves, mostPartsOf } from "./rules.js";

/** With three heaps or more, every total keeps a bitset of values. */
const longest = (rules: Breaking): number => (mostPartsOf(rules) > 2 ? 2 ** 15 : 2 ** 20);
const DEFAULT_LIMIT = limitFor("code");

function breakingSpans(job: Job<Breaking>, engine: Engine): AsyncGenerator<Span> {
  const { rules, to } = job;
  const { digits, cycle } = rules;
  const mostParts = mostPartsOf(rules);
  const layOut: LayOut = (cells, arena) => {
    const setBytes = cells.valueLimit / 8;
    const packed = Array.from({ length: Math.max(mostParts - 2, 0) }, () => {
      const starts = arena.words(to + 1);
      starts[0] = arena.take((to * setBytes * BREAKING_PACKED_BYTES) / 16);
      return starts.byteOffset;
    });
    const { address } = arena.struct("Breaking", {
      cells: TABLE,
      cellBits: cells.bits,
      setBytes,
      digits: arena.put(digits),
      digitCount: digits.length,
      cycle,
      mostParts,
      splits: arena.take(mostParts * digits.length * setBytes),
      packed: arena.put(packed),
      unions: arena.words((mostParts * cycle * setBytes) / 4).fill(0).byteOffset,
      scratch: arena.take(9 * setBytes),
    });
    // The bitsets are made again from heap 0, at their new length.
    return heapByHeap(cells, 0, to, (heap) => cells.instance.exports.breakingMex(address, heap));
  };
  return wholeSpans(job, engine, layOut, to <= DEFAULT_LIMIT ? to : Infinity);
}

const tables: TableMaker<Breaking> & { spans: typeof breakingSpans } = {
  spans: breakingSpans,
  longestTable: (rules, _reading, count) => Math.min(count, longest(rules)),
};

function method(rules: Breaking): PeriodMethod {
  if (rules.cycle > 0) return observing(rules, breakingSpans, "code");
  return {
    defaultLimit: DEFAULT_LIMIT,
    find: (request, engine) =>
      proveByTable(
        rules,
        tables,
        (repeat) => heapsForSplits(mostPartsOf(rules), rules.digits.length - 1, repeat),
        request,
        engine,
      ),
  };
}

export const breakingSolver: OwnSolver<Breaking, bigint> = {
  tables: { ...tables, kernels: () => ["breaking"], excess: "would take too long" },
  estimates: { valuesGrow: true, nanoseconds: (_, count) => 100 + count },
  // A far heap's search for a period mostly fails, and should not take the whole table to.
  periods: { method, farLimit: DEFAULT_LIMIT },
  sums: heapSums((greatest, context) =>
    componentByMoves(greatest, context, (heap) => {
      if (!greatest.proof) return breakingMoves(greatest.rules, heap);
      throw new RunError(
        "This heap's value follows from the period, but it has too many moves to go through. Ask for its value.",
      );
    }),
  ),
};
