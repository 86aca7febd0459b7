// A search's condition as a table that a shader can look up, by period and preperiod.
//
// It starts empty. A shader hands over each game whose cell is unknown, and the processor evaluates
// the formula and fills the cell in. So the whole language works, and none of it reaches a shader.

import { compile } from "../compile.js";
import type { Criteria } from "../criteria.js";
import type { SearchPlan } from "../plan.js";
import { CONSTANTS, greatestMove, type HandedOver } from "./layout.js";

const { PERIODS, PREPERIODS, KEPT, DROPPED } = CONSTANTS;
const CELLS_PER_WORD = 16;

export class Condition {
  readonly table: Uint32Array<ArrayBuffer>;
  readonly hasCondition: boolean;
  /** Whether the table has changed since the device was given it. */
  isStale = false;

  readonly #criteria: Criteria;

  constructor(plan: SearchPlan) {
    this.#criteria = compile(plan).criteria;
    this.hasCondition = plan.where !== undefined;
    this.table = new Uint32Array(this.hasCondition ? (PERIODS * PREPERIODS) / CELLS_PER_WORD : 1);
  }

  /** @throws {@link InputError} if the condition has no answer for this game. */
  admits(walk: HandedOver): boolean {
    if (!this.hasCondition) return true;
    const { period, preperiod } = walk;
    const moves = [greatestMove(walk)];
    const isKept = this.#criteria.admits(moves, preperiod, period);
    if (period < PERIODS && preperiod < PREPERIODS) {
      const cell = preperiod * PERIODS + period;
      const bits = (isKept ? KEPT : DROPPED) << (2 * (cell % CELLS_PER_WORD));
      const word = Math.floor(cell / CELLS_PER_WORD);
      this.isStale ||= (this.table[word] & bits) === 0;
      this.table[word] |= bits;
    }
    return isKept;
  }
}
