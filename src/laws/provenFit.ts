// A search's fit as a theorem, where its family is linear in its one parameter.

import { unlessRefused } from "../base/errors.js";
import type { RunOptions } from "../runtime/options.js";
import { type Fit, spellByRemainder } from "../search/fit/law.js";
import type { SearchPlan } from "../search/plan.js";
import type { Points } from "../search/points.js";
import { MOST_START, parseFamily } from "./family.js";
import { findLaw } from "./findLaw.js";
import { type Figure, statementOf } from "./law.js";

const SECONDS = 3;

/** Undefined unless the search asks for the period or preperiod of consecutive members, and the proof is quick. */
export async function provenFit(
  plan: SearchPlan,
  { parameters }: Points,
  options: RunOptions,
): Promise<Fit | undefined> {
  const { sets, variant, outcomes, where, groupBy, allSeeds } = plan;
  const figure = plan.figure?.trim().toLowerCase() as Figure;
  const isPlain =
    (where ?? groupBy ?? allSeeds) === undefined && ["period", "preperiod"].includes(figure);
  if (sets.kind !== "formulas" || sets.ranges.length > 1 || !isPlain) return undefined;
  const family = unlessRefused(() => parseFamily(variant + sets.moves));
  const values = parameters[family?.parameter ?? ""] ?? [];
  const [start] = values;
  if (
    !family ||
    !(start >= family.least && start <= MOST_START) ||
    values.some((value, index) => value !== start + index)
  )
    return undefined;
  const findings = await findLaw(
    { family, outcomes, start, show: false, seconds: SECONDS, stopsAtFailure: true },
    options,
  );
  if (findings.unproven.length > 0) return undefined;
  const { parameter } = family;
  const { modulus, from, exceptions, ...statement } = statementOf(findings, [figure]);
  const pieces = statement.pieces.map((piece) => ({
    remainders: piece.remainders,
    formula: piece[figure],
  }));
  return {
    formula: spellByRemainder(parameter, modulus, pieces),
    modulus,
    parameter,
    from,
    pieces,
    exceptions: exceptions.map((member) => ({ at: member.at, value: member[figure] })),
    games: values.filter((value) => value >= from).length,
    gamesBeyond: 0,
    proven: true,
  };
}
