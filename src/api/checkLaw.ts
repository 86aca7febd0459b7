// Goes through a law's certificate: its classes, and then each small member as one game.

import { asWork, type Progress, type Work } from "../base/work.js";
import { checkOfSteps } from "../checks/huge.js";
import { checkedAs } from "../checks/index.js";
import { checkLaw, type MemberClaim } from "../checks/law.js";
import { memberAt, parseFamily } from "../laws/family.js";
import { rulesOf } from "../rulesets/parse.js";
import { hasValues } from "../rulesets/subtraction/rules.js";
import type { RunOptions } from "../runtime/options.js";
import { narrowed } from "../text/numbers.js";
import type { ReadCertificate } from "./certificate.js";
import { readLawCertificate } from "./lawCertificate.js";
import { periodCheckOf } from "./periodCheck.js";

/** Its progress counts classes and members together. */
export function readLaw(stored: unknown): ReadCertificate {
  const claim = readLawCertificate(stored);
  const { outcomes, start, from, classes } = claim;
  const family = parseFamily(claim.family);
  const ranges = family.ranges.map(
    ([first, last]) => [first.map(BigInt), last.map(BigInt)] as const,
  );
  const total = classes.reduce((sum, { threshold }) => sum + threshold, classes.length);
  async function* check(
    options: RunOptions,
  ): AsyncGenerator<Progress | undefined, string | undefined> {
    if (start < family.least) return `A move is below 1 at ${family.parameter} = ${start}.`;
    if (!outcomes && !hasValues(family)) return "This family has no values.";
    let members: MemberClaim[] = [];
    function* ofClasses(): Work {
      members = yield* checkLaw({ ...family, ranges, outcomes }, claim);
    }
    const fault = yield* asWork(checkOfSteps(ofClasses(), total), { done: 0, total });
    if (fault) return fault;
    for (const [index, member] of members.entries()) {
      const own = {
        outcomes,
        preperiod: narrowed(member.preperiod),
        period: narrowed(member.period),
        saltus: 0,
      };
      const rules = checkedAs(rulesOf(memberAt(family, member.at)));
      const progress = { done: classes.length + index, total };
      const reason = yield* asWork(await periodCheckOf(rules, own, options), progress);
      if (reason) return `With ${family.parameter} = ${member.at}: ${reason}`;
    }
    return undefined;
  }
  const figures = { preperiod: null, period: null, saltus: 0 };
  return [{ game: family.name, outcomes, parameter: family.parameter, from, ...figures }, check];
}
