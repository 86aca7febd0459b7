// A row's table is the last row of a board, and its period comes from all the rows up to it.

import { cellsOf, type Shape } from "../../../base/board.js";
import { unlessRefused } from "../../../base/errors.js";
import { mix } from "../../../base/random.js";
import type { Engine } from "../../../engine/driver.js";
import type { Job } from "../../../engine/job.js";
import { between, pieces, type Span, valuesOf } from "../../../engine/span.js";
import { solverOf } from "../../../game/registry.js";
import type { OwnSolver } from "../../../game/solver.js";
import type { Finding } from "../../../periods/finding.js";
import { type MachineRun, provingByMachine } from "../../../periods/machine.js";
import { observing } from "../../../periods/observe.js";
import { type RowMachine, rowMachineOf } from "../rows.js";
import type { Row } from "./rules.js";

const MOST_HELD_CELLS = 2 ** 27;
const OBSERVED_CELLS = 2 ** 14;
const NO_MACHINE =
  "A row's period is proven only on two heaps: for vectors with no ray along the row, and for Wythoff's game in normal play.";

const shapeOf = ({ heaps }: Row, count: number): Shape => [
  ...heaps.map((heap) => heap + 1),
  Math.max(count, 1),
];

/** Values, whose zeros lose. */
function boardOf(rules: Row, count: number): Job {
  const shape = shapeOf(rules, count);
  return {
    rules: rules.game,
    shape,
    reading: "values",
    from: 0,
    to: cellsOf(shape),
    kernel: undefined,
  };
}

function fits(rules: Row, count: number): boolean {
  const job = boardOf(rules, count);
  const { checkBoard, longestTable } = solverOf(rules.game).tables;
  const isPossible = job.to < 2 ** 53 && longestTable(rules.game, "values", job.to) === job.to;
  return isPossible && unlessRefused(() => checkBoard(job) ?? true) === true;
}

async function* rowSpans({ rules, from, to }: Job<Row>, engine: Engine): AsyncGenerator<Span> {
  const board = boardOf(rules, to);
  const first = board.to - Math.max(to, 1);
  const quiet = { module: engine.module, scheduler: engine.scheduler };
  for await (const span of solverOf(rules.game).tables.spans(board, quiet)) {
    yield { ...span, to: span.from, heap: 0, done: 0 };
    for (const part of between(
      span,
      Math.max(span.heap, first + from),
      Math.min(span.done, first + to),
    ))
      yield { ...part, heap: part.heap - first, done: part.done - first, notes: [] };
  }
}

/** The values below `end` that the first `count` cells of a row lack, each less `shift`. */
function lacking(row: Uint32Array, count: number, end: number, shift: number): string {
  const has = new Uint8Array(end + shift);
  for (let column = 0; column < count; column++) has[row[column]] = 1;
  const lacked: number[] = [];
  for (let value = has.indexOf(0); value >= 0; value = has.indexOf(0, value + 1))
    lacked.push(value - shift);
  return lacked.join();
}

async function* runRows(
  rules: Row,
  { window, slope }: RowMachine,
  count: number,
  engine: Engine,
): AsyncGenerator<Finding, MachineRun> {
  const board = boardOf(rules, count);
  const cells = new Uint32Array(board.to);
  const summaries = new Uint32Array(count);
  for await (const span of solverOf(rules.game).tables.spans(board, engine)) {
    for (const piece of pieces(span)) {
      cells.set(valuesOf(piece), piece.heap);
      for (let cell = piece.heap; cell < piece.done; cell++)
        summaries[cell % count] = mix(
          summaries[cell % count] + cells[cell] - slope * (cell % count),
        );
      yield { done: Math.floor((count * piece.done) / board.to) };
    }
  }
  const rows = Array.from({ length: board.to / count }, (_, x) =>
    cells.subarray(x * count, (x + 1) * count),
  );
  function recursIn(row: Uint32Array, step: number, period: number): boolean {
    for (let column = step - window; column < step; column++)
      if (row[column + period] !== row[column] + slope * period) return false;
    // No value of Wythoff's game is more than its two heaps.
    const end = step + rows.length;
    return slope === 0 || lacking(row, step, end, 0) === lacking(row, step + period, end, period);
  }
  return {
    summaries,
    values: rows[rows.length - 1],
    recursAt: (step, period) => rows.every((row) => recursIn(row, step, period)),
  };
}

export const rowSolver: OwnSolver<Row, unknown> = {
  tables: {
    kernels: () => [],
    spans: rowSpans,
    longestTable(rules, _reading, count) {
      let length = count;
      while (length > 0 && !fits(rules, length))
        length = Math.floor(2 ** Math.ceil(Math.log2(length) - 1));
      return length;
    },
  },
  estimates: { valuesGrow: true },
  periods: {
    method(rules) {
      const rows = cellsOf(shapeOf(rules, 1));
      const machine = rowMachineOf(rules.game, rules.heaps);
      if (!machine)
        return {
          ...observing(rules, rowSpans, "usual", NO_MACHINE),
          defaultLimit: Math.max(Math.floor(OBSERVED_CELLS / rows), 2 ** 10),
        };
      const most = Math.floor(MOST_HELD_CELLS / rows);
      return provingByMachine({
        ...machine,
        mostSteps: solverOf(rules).tables.longestTable(rules, "values", most),
        run: (count, engine) => runRows(rules, machine, count, engine),
      });
    },
  },
};
