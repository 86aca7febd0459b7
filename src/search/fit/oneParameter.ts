// The simplest quasi-polynomial that a figure follows from some point on.

import { remainder } from "../../base/arithmetic.js";
import type { Work } from "../../base/work.js";
import {
  commonestLast,
  type Fit,
  type FitOrReason,
  LEAST_CONFIRMATIONS,
  spellByRemainder,
  TOO_FEW,
} from "./law.js";
import {
  type FittedPolynomial,
  MOST_DEGREE,
  polynomialThrough,
  type Samples,
  spellPolynomial,
  testerOf,
} from "./polynomial.js";

const MOST_MODULUS = 256;
/** A modulus is first tried on so many of the last rows. */
const TRIAL_ROWS = 2 ** 12;

/** By remainder. */
type Pieces = Map<number, FittedPolynomial>;

function piecesFrom(
  { columns: [places], values }: Samples,
  first: number,
  modulus: number,
): Pieces | undefined {
  const classes = new Map<number, { columns: number[][]; values: number[] }>();
  for (let row = first; row < values.length; row++) {
    const rest = remainder(places[row], modulus);
    const own = classes.get(rest) ?? { columns: [[]], values: [] };
    own.columns[0].push(places[row]);
    own.values.push(values[row]);
    classes.set(rest, own);
  }
  const pieces: Pieces = new Map();
  for (const [rest, rows] of classes) {
    const polynomial = polynomialThrough(rows);
    if (!polynomial) return undefined;
    pieces.set(rest, polynomial);
  }
  return pieces;
}

/** The rows that the pieces miss, ascending. */
function missedRows(rows: Samples, modulus: number, pieces: Pieces): number[] {
  const testers = new Map(Array.from(pieces, ([rest, piece]) => [rest, testerOf(piece, rows)]));
  const [places] = rows.columns;
  return [...places.keys()].filter((row) => !testers.get(remainder(places[row], modulus))?.(row));
}

function isConfirmed(places: readonly number[], modulus: number, pieces: Pieces): boolean {
  const counts = new Array<number>(modulus).fill(0);
  for (const place of places) counts[remainder(place, modulus)]++;
  let spare = places.length;
  for (const [rest, { freedom }] of pieces) {
    if (counts[rest] <= 2 * freedom) return false;
    spare -= freedom;
  }
  return spare >= LEAST_CONFIRMATIONS;
}

function joined(pieces: Pieces, name: string): Fit["pieces"] {
  const byFormula = new Map<string, number[]>();
  for (const [rest, polynomial] of [...pieces].sort(([a], [b]) => a - b)) {
    const formula = spellPolynomial(polynomial, [name]);
    byFormula.set(formula, [...(byFormula.get(formula) ?? []), rest]);
  }
  return commonestLast(Array.from(byFormula, ([formula, remainders]) => ({ remainders, formula })));
}

function ascending({ columns: [places], values }: Samples): Samples {
  const order = [...places.keys()].sort((a, b) => places[a] - places[b]);
  const rows = order.filter((row, index) => places[row] !== places[order[index - 1]]);
  return { columns: [rows.map((row) => places[row])], values: rows.map((row) => values[row]) };
}

/** It is fitted to the later half of the rows, and followed back from there. */
export function* fitOneParameter(given: Samples, name: string): Work<FitOrReason> {
  const rows = ascending(given);
  const { values } = rows;
  const [places] = rows.columns;
  const half = Math.floor(values.length / 2);
  const trial = Math.max(values.length - TRIAL_ROWS, half);
  let modulus = 1;
  for (
    ;
    modulus <= MOST_MODULUS && 3 * modulus <= places[places.length - 1] - places[0] + 1;
    modulus++
  ) {
    yield;
    const pieces = piecesFrom(rows, trial, modulus) && piecesFrom(rows, half, modulus);
    if (!pieces) continue;
    const missed = missedRows(rows, modulus, pieces);
    const start = (missed.at(-1) ?? -1) + 1;
    if (!isConfirmed(places.slice(start), modulus, pieces)) continue;
    const parts = joined(pieces, name);
    return {
      formula: spellByRemainder(name, modulus, parts),
      modulus,
      parameter: name,
      from: places[start],
      pieces: parts,
      exceptions: missed.map((row) => ({ at: places[row], value: values[row] })),
      games: values.length - start,
    };
  }
  if (values.length <= 2 * (MOST_DEGREE + 1)) return TOO_FEW;
  const wider = modulus > MOST_MODULUS ? "" : " A wider range allows a greater modulus";
  return `no polynomials of degree up to ${MOST_DEGREE}, one for each remainder on division by a number up to ${modulus - 1}, hold for the later half of the games and are confirmed by them.${wider}`.replace(
    /\.$/,
    "",
  );
}
