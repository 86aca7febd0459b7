// Goes through a law's certificate: its classes, and then each small member as one game.

import { checkOfSteps } from "../checks/huge.js";
import { checkedAs } from "../checks/index.js";
import { checkLaw, type MemberClaim } from "../checks/law.js";
import type { Check } from "../checks/period.js";
import { memberAt, parseFamily } from "../laws/family.js";
import { rulesOf } from "../rulesets/parse.js";
import { hasValues } from "../rulesets/subtraction/rules.js";
import type { RunOptions } from "../runtime/options.js";
import { narrowed } from "../text/numbers.js";
import { readLawCertificate } from "./lawCertificate.js";
import { periodCheckOf } from "./periodCheck.js";

export interface LawChecked {
  /** The family. */
  readonly game: string;
  readonly outcomes: boolean;
  readonly parameter: string;
  readonly from: number;
}

/** Its progress counts classes and members together. */
export function readLaw(
  stored: unknown,
): [LawChecked, (options: RunOptions) => AsyncGenerator<[number, number], string | undefined>] {
  const claim = readLawCertificate(stored);
  const { outcomes, start, from, classes } = claim;
  const family = parseFamily(claim.family);
  const ranges = family.ranges.map(
    ([first, last]) => [first.map(BigInt), last.map(BigInt)] as const,
  );
  const total = classes.reduce((sum, { threshold }) => sum + threshold, classes.length);
  function* at(done: number, check: Check): Check {
    let next = check.next();
    for (; !next.done; next = check.next()) yield [done, total];
    return next.value;
  }
  async function* check(options: RunOptions): AsyncGenerator<[number, number], string | undefined> {
    if (start < family.least) return `A move is below 1 at ${family.parameter} = ${start}.`;
    if (!outcomes && !hasValues(family)) return "This family has no values.";
    let members: MemberClaim[] = [];
    function* ofClasses(): Generator<undefined> {
      members = yield* checkLaw({ ...family, ranges, outcomes }, claim);
    }
    const fault = yield* at(0, checkOfSteps(ofClasses(), total));
    if (fault) return fault;
    for (const [index, member] of members.entries()) {
      const own = {
        outcomes,
        preperiod: narrowed(member.preperiod),
        period: narrowed(member.period),
        saltus: 0,
      };
      const rules = checkedAs(rulesOf(memberAt(family, member.at)));
      const reason = yield* at(classes.length + index, await periodCheckOf(rules, own, options));
      if (reason) return `With ${family.parameter} = ${member.at}: ${reason}`;
    }
    return undefined;
  }
  return [{ game: family.name, outcomes, parameter: family.parameter, from }, check];
}
