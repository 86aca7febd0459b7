// Certificates of periods and of misere quotients, and their check.

import { InputError, quote, unlessRefused } from "../base/errors.js";
import { checkKeys } from "../base/optionKeys.js";
import { yieldToEventLoop } from "../base/platform.js";
import { checkFormat, parseJson } from "../base/storedJson.js";
import { type Progress, progressReporter, secondsSince } from "../base/work.js";
import { checkedAs, checkerOf } from "../checks/index.js";
import type { Check, Claim } from "../checks/period.js";
import { checkQuotient } from "../checks/quotient.js";
import { nameOf } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import { isSameGame, migrateGame } from "../io/migrations.js";
import { plainOf, spellRules, traitsOf } from "../rulesets/index.js";
import { type GameInput, rulesOf } from "../rulesets/parse.js";
import type { RunOptions } from "../runtime/options.js";
import { narrowed, parseCount, parseWhole } from "../text/numbers.js";
import { readLaw } from "./checkLaw.js";
import { certifyLaw, LAW_FORMAT, type LawCertificate } from "./lawCertificate.js";
import { heapRulesOf, type MisereQuotient } from "./misere.js";
import { askedPeriod, type Period, type PeriodOptions } from "./period.js";
import { periodCheckOf } from "./periodCheck.js";
import type { Law } from "./prove.js";
import {
  certifyQuotient,
  QUOTIENT_FORMAT,
  type QuotientCertificate,
  readQuotientCertificate,
} from "./quotientCertificate.js";

const FORMAT = "grundy-period-certificate";
const VERSION = 2;

/** A claim that anyone can check. Its JSON is a stored format. */
export interface Certificate extends Omit<Claim, "preperiod" | "period"> {
  /** A figure past 2^53 is in decimal digits. */
  readonly preperiod: number | string;
  readonly period: number | string;
  readonly format: typeof FORMAT;
  readonly version: number;
  readonly game: string;
}

export interface CertificateCheck extends Omit<Claim, "preperiod" | "period"> {
  readonly ok: boolean;
  /** What is wrong with the claim. */
  readonly reason: string | null;
  readonly game: string;
  /** Of a quotient, those of its pretending function, or null if it claims none. */
  readonly preperiod: number | bigint | null;
  readonly period: number | bigint | null;
  /** Of a quotient. */
  readonly order?: number;
  readonly lastHeap?: number;
  /** Of a law, whose `game` is its family and whose figures are null: it holds from this value of the parameter on. */
  readonly parameter?: string;
  readonly from?: number;
  readonly seconds: number;
}

function checkCertifiable(game: Rules, outcomes: boolean): void {
  const rules = checkedAs(game);
  const { hasValues, isHeap, mostParts } = traitsOf(rules);
  if (!hasValues && isHeap && mostParts > 1)
    throw new InputError(
      "This game's outcomes repeat because its misere quotient does. Ask for the quotient's certificate.",
    );
  if (outcomes && !checkerOf(rules).provesOutcomes(rules))
    throw new InputError(
      "This game's outcomes repeat because its values do. Ask for their certificate.",
    );
}

const asJson = (figure: number | bigint): number | string =>
  typeof figure === "bigint" ? String(figure) : figure;

/**
 * The certificate of a proven period or law, or of a misere quotient.
 * @throws {@link InputError} if the period is not proven.
 * @example
 * JSON.stringify(certify(await period("kayles")));
 */
export function certify(result: Period): Certificate;
export function certify(result: MisereQuotient): QuotientCertificate;
export function certify(result: Law): LawCertificate;
export function certify(
  result: Period | MisereQuotient | Law,
): Certificate | QuotientCertificate | LawCertificate {
  if ("pieces" in result) return certifyLaw(result);
  if ("pretending" in result) return certifyQuotient(result);
  const { game, outcomes, preperiod, period, saltus } = result;
  if (preperiod === null || period === null || saltus === null)
    throw new InputError("Only a proven period has a certificate.");
  checkCertifiable(rulesOf(game), outcomes);
  return {
    format: FORMAT,
    version: VERSION,
    game,
    outcomes,
    preperiod: asJson(preperiod),
    period: asJson(period),
    saltus,
  };
}

/** What a certificate says, and the work of proving it again. */
export type ReadCertificate = [
  Omit<CertificateCheck, "ok" | "reason" | "seconds">,
  (
    options: RunOptions,
  ) => Promise<Check> | AsyncGenerator<Progress | undefined, string | undefined>,
];

function readPeriod(stored: unknown): ReadCertificate {
  const fields = checkFormat(stored, FORMAT, VERSION);
  const { game, outcomes } = fields;
  if (typeof game !== "string")
    throw new InputError(`A certificate's game is text; got ${quote(game)}.`);
  if (typeof outcomes !== "boolean")
    throw new InputError(`A certificate's outcomes is true or false; got ${quote(outcomes)}.`);
  const [preperiod, period] = ["preperiod", "period"].map((name) =>
    narrowed(parseWhole(fields[name], `A certificate's ${name}`)),
  );
  const saltus = parseCount(fields.saltus, "A certificate's saltus", 0, 2 ** 51);
  const rules = rulesOf(fields.version === 1 ? migrateGame(game) : game);
  const claim = { outcomes, preperiod, period, saltus };
  return [
    { game: spellRules(rules), ...claim },
    (options) => periodCheckOf(checkedAs(rules), claim, options),
  ];
}

/** Why `checkCertificate` would give this true claim up at once, if it would. */
export async function obstacleToCheck(
  certificate: Certificate,
  options: RunOptions,
): Promise<string | undefined> {
  const [, start] = readPeriod(certificate);
  const first = await (await start(options)).next();
  return first.done ? first.value : undefined;
}

/** Refuses a period that would have no certificate. It gives the test of whether a text is that certificate. */
export function expectCertificate(
  game: GameInput,
  options: PeriodOptions,
): (text: string) => boolean {
  const asked = askedPeriod(game, options);
  const outcomes = asked.reading === "outcomes";
  checkCertifiable(asked.game ?? asked.rules, outcomes);
  return (text) => {
    const [claim] = unlessRefused(() => readPeriod(parseJson(text))) ?? [];
    return claim?.outcomes === outcomes && isSameGame(claim.game, nameOf(asked));
  };
}

function readQuotient(stored: unknown): ReadCertificate {
  const claim = readQuotientCertificate(stored);
  const rules = heapRulesOf(claim.game, Infinity);
  const said = {
    game: spellRules(rules),
    outcomes: true,
    preperiod: claim.preperiod,
    period: claim.period,
    saltus: 0,
    order: claim.products.length,
    lastHeap: claim.pretending.length - 1,
  };
  return [said, async () => checkQuotient(plainOf(rules), claim)];
}

function readAny(stored: unknown): ReadCertificate {
  const { format } = Object(stored);
  if (format === QUOTIENT_FORMAT) return readQuotient(stored);
  return format === LAW_FORMAT ? readLaw(stored) : readPeriod(stored);
}

/**
 * Proves a certificate's claim again, leastness included, with plain code on the caller's thread.
 * @throws {@link InputError} if it is not a certificate, or is of a newer version.
 * @example
 * (await checkCertificate(certify(await period("2,4,7")))).ok; // true
 */
export async function checkCertificate(
  certificate: Certificate | QuotientCertificate | LawCertificate | string,
  options: Pick<RunOptions, "signal" | "onProgress"> = {},
): Promise<CertificateCheck> {
  const started = performance.now();
  checkKeys(options);
  const stored = typeof certificate === "string" ? parseJson(certificate.trim()) : certificate;
  const [claim, start] = readAny(stored);
  const steps = await start({ signal: options.signal });
  let report: ((done: number) => void) | undefined;
  for (let step = await steps.next(); ; step = await steps.next()) {
    options.signal?.throwIfAborted();
    if (step.done) {
      const reason = step.value ?? null;
      return { ok: reason === null, reason, ...claim, seconds: secondsSince(started) };
    }
    report ??= step.value && progressReporter(options, step.value.total);
    report?.(step.value?.done ?? 0);
    await yieldToEventLoop();
  }
}
