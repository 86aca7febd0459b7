// Fits a formula to a search's points, or to each of its groups, and tries it on further points.

import { commonMultiple } from "../../base/arithmetic.js";
import { unlessRefused } from "../../base/errors.js";
import type { Work } from "../../base/work.js";
import { taskOf } from "../../engine/task.js";
import { formulaOf } from "../../formula/formula.js";
import { parseTerm } from "../../formula/parser.js";
import { spellParameters } from "../families/template.js";
import type { Points } from "../points.js";
import { type Fit, type FitOrReason, spellCases, TOO_FEW } from "./law.js";
import { fitOneParameter } from "./oneParameter.js";
import { fitSeveralParameters } from "./severalParameters.js";

export interface Fitted {
  /** Null if nothing fits. */
  readonly fit: Fit | null;
  readonly whyNoFit?: string;
}

const MOST_PARAMETERS = 3;
/** With more groups, their formulas are not joined into one. */
const MOST_JOINED = 64;

/** The games that have a value, by their key. */
export function rowsByKey({ values, keys }: Points): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (const [row, key] of keys.entries()) {
    if (values[row] === null) continue;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(row);
  }
  return groups;
}

export function* fitRows(points: Points, rows: readonly number[]): Work<FitOrReason> {
  const varying = Object.entries(points.parameters).filter(([, column]) =>
    rows.some((row) => column[row] !== column[rows[0]]),
  );
  const names = varying.map(([name]) => name);
  const columns = varying.map(([, column]) => rows.map((row) => column[row]));
  const values = rows.map((row) => points.values[row] as number);
  if (names.length === 0) return TOO_FEW;
  if (!values.every(Number.isInteger)) return "the figure is not always a whole number";
  if (names.length === 1) return yield* fitOneParameter({ columns, values }, names[0]);
  if (names.length <= MOST_PARAMETERS)
    return yield* fitSeveralParameters({ columns, values }, names);
  return `${names.length} parameters vary, and a fit takes up to ${MOST_PARAMETERS}`;
}

/** Refuses a formula that would speak for a game of the range that has no proven figure. */
function coveringNoUnresolved(found: FitOrReason, { parameters, values }: Points): FitOrReason {
  if (typeof found === "string") return found;
  const { parameter, from } = found;
  const isCovered = (row: number): boolean =>
    parameter === null || parameters[parameter][row] >= (from as number);
  const row = values.findIndex((value, at) => value === null && isCovered(at));
  if (row < 0) return found;
  const tuple = Object.values(parameters).map((column) => column[row]);
  return `the game with ${spellParameters(Object.keys(parameters), tuple)} is unresolved, and may depart from any formula. A greater limit may resolve it`;
}

/** Refuses a formula whose last case would speak for a remainder that no game has. */
function coveringEachRemainder(found: FitOrReason): FitOrReason {
  if (typeof found === "string") return found;
  const { modulus, parameter, pieces } = found;
  const known = new Set(pieces.flatMap(({ remainders }) => remainders));
  const missing = Array.from({ length: modulus }, (_, rest) => rest).find(
    (rest) => !known.has(rest),
  );
  if (missing === undefined) return found;
  return `the figure goes by ${parameter}%${modulus}, and none of the later games has the remainder ${missing}. Group the games by it, for a formula in each group`;
}

interface FitRequest {
  readonly points: Points;
  readonly isGrouped: boolean;
}

/** So many points are fitted sooner than a worker starts. */
const FEW_POINTS = 2 ** 12;

function* fitGroups({ points, isGrouped }: FitRequest): Work<Map<number, FitOrReason>> {
  const byKey = new Map<number, FitOrReason>();
  let done = 0;
  for (const [key, rows] of [...rowsByKey(points)].sort(([a], [b]) => a - b)) {
    const found = coveringNoUnresolved(yield* fitRows(points, rows), points);
    // A group's formula speaks only for its group.
    byKey.set(key, isGrouped ? found : coveringEachRemainder(found));
    done += rows.length;
    yield { done, total: points.values.length };
  }
  return byKey;
}

/** It gives each group's formula, by ascending keys. */
export const fitTask = taskOf<FitRequest, Map<number, FitOrReason>>(
  {
    name: "fit",
    total: ({ points }) => points.values.length,
    isShort: ({ points }) => points.values.length < FEW_POINTS,
  },
  fitGroups,
);

/** Evaluates the formula as it is spelt, at some rows of further points. */
export function confirmed(found: FitOrReason, beyond: Points, rows: readonly number[]): Fitted {
  if (typeof found === "string") return { fit: null, whyNoFit: `Nothing fits: ${found}.` };
  const names = Object.keys(beyond.parameters);
  const formula = formulaOf(parseTerm(found.formula, { names }, "whole"), { names });
  let gamesBeyond = 0;
  for (const row of rows) {
    const tuple = names.map((name) => beyond.parameters[name][row]);
    const expected = unlessRefused(() => formula(tuple));
    if (expected === undefined) continue;
    if (expected !== beyond.values[row])
      return {
        fit: null,
        whyNoFit: `Nothing fits: ${found.formula} holds for ${found.games} games, but past the range, with ${spellParameters(names, tuple)}, it gives ${expected} and the game has ${beyond.values[row]}.`,
      };
    gamesBeyond++;
  }
  return { fit: { ...found, gamesBeyond, proven: false } };
}

/** One formula for all the groups, if each has its own. */
export function joinGroups(
  groupBy: string,
  groups: readonly (Fitted & { key: number })[],
  { parameters, values }: Points,
): Fitted {
  const fits = groups.flatMap(({ fit }) => fit ?? []);
  const late = fits.filter(({ exceptions }) => exceptions.length > 0 || values.includes(null));
  const missing = groups.length - fits.length;
  if (groups.length === 0 || missing > 0)
    return { fit: null, whyNoFit: `Nothing fits ${missing} of the ${groups.length} groups.` };
  const hasFractions = groups.some(({ key }) => !Number.isInteger(key));
  if (
    groups.length > MOST_JOINED ||
    hasFractions ||
    new Set(late.map(({ parameter }) => parameter)).size > 1
  )
    return { fit: null, whyNoFit: "Each group has its formula, and they are not joined into one." };
  const parameter = late[0]?.parameter ?? null;
  const from = parameter === null ? null : Math.max(...late.map((fit) => fit.from as number));
  const isCovered = (row: number): boolean =>
    parameter === null || parameters[parameter][row] >= (from as number);
  const formula = spellCases(
    groups.map(({ key }, at) => [`(${groupBy})==${key}`, fits[at].formula]),
  );
  const fit = {
    proven: false,
    formula,
    modulus: fits.map(({ modulus }) => modulus).reduce(commonMultiple),
    parameter,
    from,
    pieces: [],
    exceptions: late.flatMap(({ exceptions }) => exceptions),
    games: values.filter((_, row) => isCovered(row)).length,
    gamesBeyond: fits.reduce((sum, { gamesBeyond }) => sum + gamesBeyond, 0),
  };
  return { fit };
}
