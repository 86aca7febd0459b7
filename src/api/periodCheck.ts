// Chooses how a claimed period is proven again: heap by heap, or for huge moves by a witness.

import { checkByWitness } from "../checks/huge.js";
import { checkerOf } from "../checks/index.js";
import type { Check, Claim, HugeClaim } from "../checks/period.js";
import { periodMethod, periodRequest, resolve } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import { BY_PATTERN } from "../periods/finding.js";
import { traitsOf } from "../rulesets/index.js";
import type { RunOptions } from "../runtime/options.js";
import { runPeriod } from "../tables/run.js";

/** Plain code gets through so many heaps at once. */
const FEW_HEAPS = 2 ** 16;
/** A step of a witness takes about as long to check as so many heaps. */
const HEAPS_IN_A_STEP = 100;
const MS_PER_HEAP = 1e-5;
const MOST_HEAPS = 2 ** 51;

function* byHeaps(rules: Rules, claim: HugeClaim): Check {
  const { preperiod, period } = claim;
  if (period === 0) return "A period is at least 1.";
  if (preperiod > MOST_HEAPS || period > MOST_HEAPS)
    return "No pattern was found, and its heaps are too many to check one by one.";
  const steps = checkerOf(rules).checkPeriod(rules, claim as Claim);
  return typeof steps === "string" ? steps : yield* steps;
}

/** The engine finds the witness, but is not trusted: the checker goes through every step of it. */
export async function periodCheckOf(
  rules: Rules,
  claim: HugeClaim,
  options: RunOptions,
): Promise<Check> {
  const reading = claim.outcomes ? "outcomes" : "values";
  const { window } = periodMethod(resolve(rules, "outcomes"));
  const heaps = Number(claim.preperiod) + Number(claim.period) + (window?.heaps ?? 0);
  const isSet = window && ["subtraction", "ranges"].includes(rules.ruleset);
  if (
    !isSet ||
    heaps <= FEW_HEAPS ||
    claim.saltus !== 0 ||
    !(claim.outcomes || traitsOf(rules).hasValues)
  )
    return byHeaps(rules, claim);
  const request = periodRequest(resolve(rules, reading, BY_PATTERN));
  const { pattern } = await runPeriod(
    { ...request, wantsOfPattern: "witness", patternMs: heaps * MS_PER_HEAP },
    options,
  );
  if (!pattern?.witness) return byHeaps(rules, claim);
  const isQuicker = pattern.steps * HEAPS_IN_A_STEP < heaps || !window.fits;
  return isQuicker
    ? checkByWitness(rules, claim, pattern.witness, pattern.steps)
    : byHeaps(rules, claim);
}
