// The moves of a rule, one by one, from its definition.

import { InputError, messageOf, unlessRefused } from "../../base/errors.js";
import { formulaOf } from "../../formula/formula.js";
import { rowsOf } from "../../formula/rows.js";
import { fallingPart, wholeClause } from "./analysis.js";
import { type Clause, type Clauses, spellClause } from "./clause.js";

export function clauseError(
  names: readonly string[],
  place: readonly number[],
  clause: Clause,
  fault: string,
): InputError {
  const text = JSON.stringify(spellClause(clause, names));
  const where = place.length > 1 ? `(${place})` : `heap ${place}`;
  return new InputError(`At ${where}, in the clause ${text}: ${fault}`, { field: "game" });
}

type Walker = (place: readonly number[]) => Generator<number[]>;

function walkerOf(outer: readonly string[], clause: Clause): Walker {
  const { loops, spread } = clause;
  const names = [...outer, ...loops.map(({ name }) => name)];
  const all = [...names, ...(spread?.loops.map(({ name }) => name) ?? [])];
  const parts = clause.parts.map((part) => formulaOf(part, { names: all, mayFall: true }));
  const falling = fallingPart(outer, wholeClause(clause, outer));
  const isPast = (values: number[]): boolean =>
    values[names.length - 1] >= 1 && unlessRefused(() => parts[falling](values) < 0) === true;
  const rows = rowsOf(clause, outer, falling < 0 ? undefined : isPast);
  const spreadRows = spread && rowsOf(spread, names);
  return function* (place) {
    const largest = Math.max(...place);
    try {
      for (const values of rows([...place], largest)) {
        const left = spreadRows
          ? Array.from(spreadRows([...values], largest), parts[0])
          : parts.map((part) => part(values));
        if (left.some((each) => each < 0)) continue;
        const large = place.length === 1 ? left.find((each) => each >= largest) : undefined;
        if (large !== undefined)
          throw new InputError(`a move leaves a heap of ${large}, which is no smaller.`);
        yield left;
      }
    } catch (error) {
      throw clauseError(outer, place, clause, messageOf(error));
    }
  };
}

const walkers = new WeakMap<Clause, Walker>();

/** The heaps that each move leaves, empty ones too. A move may come more than once. An empty heap has none. */
export function* movesOfRule(
  { names, clauses }: Clauses,
  place: readonly number[],
): Generator<number[]> {
  if (place.length === 1 && place[0] === 0) return;
  for (const clause of clauses) {
    const walker = walkers.get(clause) ?? walkerOf(names, clause);
    walkers.set(clause, walker);
    yield* walker(place);
  }
}
