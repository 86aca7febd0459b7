// The table of a rule. Its compiled function computes, and the plain walk takes each position that it hands back.

import { placeIn } from "../../base/board.js";
import type { Work } from "../../base/work.js";
import type { Engine } from "../../engine/driver.js";
import type { Job } from "../../engine/job.js";
import type { Span } from "../../engine/span.js";
import {
  type Extender,
  heapByHeapWithPauses,
  type LayOut,
  wholeSpans,
} from "../../engine/wholeTable.js";
import type { Loops } from "../../formula/loops.js";
import { TOO_MANY_ROWS } from "../../formula/rows.js";
import { measureOf, type Term } from "../../formula/term.js";
import { walkedSpans, walkerOn } from "../../game/walkedTable.js";
import { spellClauses } from "./clause.js";
import { WORD_VALUES } from "./compile/mex.js";
import { compileRule, STOP } from "./compile/program.js";
import type { Rule } from "./rules.js";
import { clauseError } from "./walk.js";

const SLICE_MS = 8;
/** A longer rule could make a function too large for an engine to take. */
const MOST_CHARACTERS = 20_000;
/** The compiler recurses several calls deep for each level of a formula. */
const MOST_DEPTH = 200;

function isCompilable(rules: Rule): boolean {
  const termsOf = ({ loops, test = 1 }: Loops): Term[] => [
    test,
    ...loops.flatMap(({ terms }) => terms),
  ];
  const terms = rules.clauses.flatMap((clause) => [
    ...clause.parts,
    ...termsOf(clause),
    ...termsOf(clause.spread ?? clause),
  ]);
  const isShallow = terms.every((term) => measureOf(term).depth <= MOST_DEPTH);
  return isShallow && spellClauses(rules).length <= MOST_CHARACTERS;
}

function layOutRule(job: Job<Rule>, endValue: number): LayOut {
  const { rules, to, shape = [to] } = job;
  const isOfOutcomes = job.reading === "outcomes" && shape.length > 1;
  return (cells, arena, first) => {
    const values = cells.values(0, to);
    const walker = walkerOn(job, values, endValue);
    function* walk(index: number): Work<number> {
      const value = yield* walker(index);
      return isOfOutcomes ? Math.min(value, 1) : value;
    }
    const fitsWord =
      cells.bits === 8 && values.subarray(0, first).every((each) => each < WORD_VALUES);
    const target = { cells, arena, shape, endValue, fitsWord, isOfOutcomes };
    let program = compileRule(rules, target);
    const goOnFrom = (index: number, value: number): void => {
      if (value >= program.limit && program.limit < cells.valueLimit)
        program = compileRule(rules, { ...target, fitsWord: false });
      program.done = index;
    };
    // Heap 0 has no move, whatever the clauses say.
    const isAtZero = first === 0 && shape.length === 1;
    if (isAtZero) values[0] = endValue;
    program.done = isAtZero ? 1 : first;
    let walking: Extender | undefined;
    function step(): boolean {
      const { done } = program;
      if (walking) {
        const walked = walking();
        if (walked.done === done) return walked.isFull;
        walking = undefined;
        goOnFrom(walked.done, values[done]);
        return false;
      }
      const stop = program.run(to);
      const index = program.done;
      if (stop >= STOP.tooMany)
        throw clauseError(
          rules.names,
          placeIn(shape, index),
          rules.clauses[stop - STOP.tooMany],
          TOO_MANY_ROWS,
        );
      if (stop === STOP.unsound) walking = heapByHeapWithPauses(cells, index, index + 1, walk);
      if (stop !== STOP.full) return false;
      if (program.limit === cells.valueLimit) return true;
      goOnFrom(index, program.limit);
      return false;
    }
    return () => {
      const deadline = performance.now() + SLICE_MS;
      let isFull = false;
      while (!isFull && program.done < to && performance.now() < deadline) isFull = step();
      return { done: program.done, isFull };
    };
  };
}

/** `endValue` is that of a position with no move. With 1, the zeros are those that lose in misere play. */
export function ruleSpans(job: Job<Rule>, engine: Engine, endValue = 0): AsyncGenerator<Span> {
  if (!isCompilable(job.rules)) return walkedSpans(job, engine, endValue);
  return wholeSpans(job, engine, layOutRule(job, endValue));
}
