// Certificates of periods, and their check.

import { checkedAs, checkerOf } from "../checks/index.js";
import type { Claim, Reproof } from "../checks/reprove.js";
import { InputError, quote } from "../errors.js";
import { parseCount } from "../language/numbers.js";
import { breathe } from "../platform.js";
import { spellRules } from "../rulesets/index.js";
import { rulesOf } from "../rulesets/parse.js";
import type { Rules } from "../rulesets/ruleset.js";
import { progressReporter, secondsSince } from "../run/execute.js";
import { checkKeys } from "../run/optionKeys.js";
import type { RunOptions } from "../run/options.js";
import { checkFormat, parseJson } from "../storedJson.js";
import type { Period } from "./period.js";

const FORMAT = "grundy-period-certificate";
const VERSION = 1;

/** A claim that anyone can check. Its JSON is a stored format. */
export interface Certificate extends Claim {
  readonly format: typeof FORMAT;
  readonly version: number;
  readonly game: string;
}

export interface CertificateCheck extends Claim {
  readonly ok: boolean;
  /** What is wrong with the claim. */
  readonly reason: string | null;
  readonly game: string;
  readonly seconds: number;
}

export function checkCertifiable(game: Rules, outcomes: boolean): void {
  const rules = checkedAs(game);
  if (outcomes && !checkerOf(rules).provesOutcomes(rules))
    throw new InputError(
      "This game's outcomes repeat because its values do. Ask for their certificate.",
    );
}

/**
 * The certificate of a proven period.
 * @throws {@link InputError} if the period is not proven.
 * @example
 * JSON.stringify(certify(await period("kayles")));
 */
export function certify({ game, outcomes, preperiod, period, saltus }: Period): Certificate {
  if (preperiod === null || period === null || saltus === null)
    throw new InputError("Only a proven period has a certificate.");
  checkCertifiable(rulesOf(game), outcomes);
  return { format: FORMAT, version: VERSION, game, outcomes, preperiod, period, saltus };
}

function* reproof(rules: Rules, claim: Claim): Reproof {
  if (claim.period === 0) return "A period is at least 1.";
  const steps = checkerOf(rules).reprove(rules, claim);
  return typeof steps === "string" ? steps : yield* steps;
}

/**
 * Proves a certificate's claim again, leastness included, with plain code on the caller's thread.
 * @throws {@link InputError} if it is not a certificate, or is of a newer version.
 * @example
 * (await checkCertificate(certify(await period("2,4,7")))).ok; // true
 */
export async function checkCertificate(
  certificate: Certificate | string,
  options: Pick<RunOptions, "signal" | "onProgress"> = {},
): Promise<CertificateCheck> {
  const started = performance.now();
  checkKeys(options);
  const stored = typeof certificate === "string" ? parseJson(certificate.trim()) : certificate;
  const fields = checkFormat(stored, FORMAT, VERSION);
  const { game, outcomes } = fields;
  if (typeof game !== "string")
    throw new InputError(`A certificate's game is text; got ${quote(game)}.`);
  if (typeof outcomes !== "boolean")
    throw new InputError(`A certificate's outcomes is true or false; got ${quote(outcomes)}.`);
  const [preperiod, period, saltus] = ["preperiod", "period", "saltus"].map((name) =>
    parseCount(fields[name], `A certificate's ${name}`, 0, 2 ** 51),
  );
  const rules = rulesOf(game);
  const claim = { outcomes, preperiod, period, saltus };
  const steps = reproof(checkedAs(rules), claim);
  let report: ((done: number) => void) | undefined;
  for (let step = steps.next(); ; step = steps.next()) {
    options.signal?.throwIfAborted();
    if (step.done) {
      const reason = step.value ?? null;
      return {
        ok: reason === null,
        reason,
        game: spellRules(rules),
        ...claim,
        seconds: secondsSince(started),
      };
    }
    report ??= progressReporter(options, step.value[1]);
    report(step.value[0]);
    await breathe();
  }
}
