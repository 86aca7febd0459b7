// Proves again the period of a row, or of a set with a pass: it runs the game until its whole state comes again.

import type { Row } from "../rulesets/boards/row/rules.js";
import type { Vectors } from "../rulesets/boards/rules.js";
import { withoutMisere } from "../rulesets/misere/rules.js";
import { type Pass, setUnder } from "../rulesets/pass/rules.js";
import type { Checker } from "./checker.js";
import { Mex } from "./definition.js";
import { type Check, type Claim, NO_CERTIFICATE, NOT_LEAST_PREPERIOD } from "./period.js";

const MOST_STEPS = 2 ** 24;

interface Machine {
  /** From this step on, a state decides all that follows. */
  readonly window: number;
  /** How much a value grows in a step, on average. */
  readonly slope: number;
  /** The state before a step. Steps are asked about in order. */
  stateAt(step: number): string;
  valueAt(step: number): number;
}

/** Given that the values repeat from `first` on with period `known`. */
function faultIn(
  { preperiod, period, saltus }: Claim,
  machine: Machine,
  first: number,
  known: number,
): string | undefined {
  const { slope, valueAt } = machine;
  const levelAt = (step: number): number => {
    const near = step < first ? step : first + ((step - first) % known);
    return valueAt(near) - slope * near;
  };
  const holds = (step: number, distance: number): boolean =>
    levelAt(step) === levelAt(step + distance);
  const holdsFrom = (start: number, distance: number): boolean => {
    for (let step = Math.min(start, first); step < first + known; step++)
      if (!holds(step, distance)) return false;
    return true;
  };
  let least = 1;
  while (known % least !== 0 || !holdsFrom(first, least)) least++;
  if (least !== period) return `The least period is ${least}.`;
  if (!holdsFrom(preperiod, period)) return `The values do not repeat from heap ${preperiod}.`;
  if (preperiod > 0 && holds(preperiod - 1, period)) return NOT_LEAST_PREPERIOD;
  return saltus === slope * period ? undefined : `The saltus is ${slope * period}.`;
}

/** A state is saved whenever the steps have doubled, and sought in all that follow. */
function* checkByMachine(claim: Claim, machine: Machine): Check {
  let savedAt = machine.window;
  let saved = machine.stateAt(savedAt);
  for (let step = savedAt + 1; step < MOST_STEPS; step++) {
    const state = machine.stateAt(step);
    if (state === saved) return faultIn(claim, machine, savedAt, step - savedAt);
    if (step === 2 * savedAt) {
      saved = state;
      savedAt = step;
    }
    if (step % 16 === 0) yield { done: step, total: MOST_STEPS };
  }
  return "Its proof takes more than the 2^24 heaps that can be checked.";
}

function passMachine(moves: Float64Array): Machine {
  const window = moves[moves.length - 1];
  const plain: number[] = [];
  const passing: number[] = [];
  const mex = new Mex();
  function valueAt(heap: number): number {
    for (let next = plain.length; next <= heap; next++) {
      const legal = moves.filter((move) => move <= next);
      mex.start();
      for (const move of legal) mex.add(plain[next - move]);
      plain.push(mex.least());
      mex.start();
      for (const move of legal) mex.add(passing[next - move]);
      if (legal.length > 0) mex.add(plain[next]);
      passing.push(mex.least());
    }
    return passing[heap];
  }
  function stateAt(heap: number): string {
    valueAt(heap);
    return `${plain.slice(heap - window, heap)} ${passing.slice(heap - window, heap)}`;
  }
  return { window, slope: 0, stateAt, valueAt };
}

/** Undefined unless the rows up to `last` make a finite machine. */
function rowsMachine(
  { steps, rays }: Vectors,
  last: number,
  isMisere: boolean,
): Machine | undefined {
  const isWythoff = steps.length === 0 && rays.join(" ") === "0,1 1,0 1,1" && !isMisere;
  const goesBack = ([x, y]: readonly number[]): boolean => x > 0 || (x === 0 && y > 0);
  if (!steps.every(goesBack) || !(isWythoff || rays.every(([x]) => x > 0))) return undefined;
  const slope = Number(isWythoff);
  // The most columns back that an option in these rows can lie.
  const window = Math.max(
    1,
    ...steps.filter(([x]) => x <= last).map(([, y]) => y),
    ...rays.filter(([x]) => x > 0).map(([x, y]) => y * Math.floor(last / x)),
  );
  if ((last + 1) * window > MOST_STEPS) return undefined;
  const rows: number[][] = Array.from({ length: last + 1 }, () => []);
  const crossing = rays.filter(([x]) => x > 0);
  /** With a ray along the rows: for each, the least value that it lacks, and the greater ones that it has. */
  const used = rows.map(() => ({ least: 0, above: new Set<number>() }));
  const mex = new Mex();
  // An option may lie to the right, so each row is kept ahead of the next.
  const lead = Math.max(0, ...[...steps, ...rays].map(([x, y]) => (x > 0 ? Math.ceil(-y / x) : 0)));
  function append(x: number): void {
    const y = rows[x].length;
    const own = used[x];
    let canMove = false;
    function add(value: number): void {
      canMove = true;
      if (value >= own.least) mex.add(value - own.least);
    }
    mex.start();
    for (const [a, b] of steps) if (a <= x && b <= y) add(rows[x - a][y - b]);
    for (const [a, b] of crossing)
      for (let k = 1; k * a <= x && k * b <= y; k++) add(rows[x - k * a][y - k * b]);
    own.above.forEach(add);
    const mexValue = own.least + mex.least();
    const value = isMisere ? Number(mexValue > 0 || !canMove) : mexValue;
    rows[x].push(value);
    if (slope > 0) own.above.add(value);
    while (own.above.delete(own.least)) own.least++;
  }
  function stateAt(y: number): string {
    for (const [x, row] of rows.entries()) while (row.length < y + lead * (last - x)) append(x);
    const levels = (values: number[]): number[] => values.map((value) => value - slope * y);
    const sets = used.map(({ least, above }) => levels([least, ...above]).sort((a, b) => a - b));
    return [...rows.map((row) => levels(row.slice(y - window, y))), ...sets].join(" ");
  }
  return { window, slope, stateAt, valueAt: (y) => rows[last][y] };
}

export const passChecker: Partial<Checker<Pass>> = {
  checkPeriod(rules, claim) {
    const { moves } = setUnder(rules) ?? {};
    if (claim.outcomes || !(moves instanceof Float64Array) || moves[moves.length - 1] > MOST_STEPS)
      return NO_CERTIFICATE;
    return checkByMachine(claim, passMachine(moves));
  },
};

export const rowChecker: Partial<Checker<Row>> = {
  checkPeriod({ game, heaps }, claim) {
    const rules = withoutMisere(game);
    const isMisere = rules !== game;
    const isOnTwo = rules.ruleset === "vectors" && heaps.length === 1;
    const machine = isOnTwo ? rowsMachine(rules as Vectors, heaps[0], isMisere) : undefined;
    return machine && claim.outcomes === isMisere ? checkByMachine(claim, machine) : NO_CERTIFICATE;
  },
};
