// How many sums of heaps of one game lose.

import { InputError, isList, quote, tooBig } from "../base/errors.js";
import { runWork, type Work } from "../base/work.js";
import { MOST_TALLIED } from "../engine/cells.js";
import type { Job, Resolved } from "../engine/job.js";
import { checkJob, cutTo, jobFor, periodMethod, resolve } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import { PatternTable } from "../patterns/table.js";
import { checkSum, gridOf } from "../rulesets/index.js";
import { type GameInput, rulesOf } from "../rulesets/parse.js";
import { runCall } from "../runtime/runTask.js";
import { contextFor } from "../sums/context.js";
import { type Choice, type Counts, checkChoice, countChoices } from "../sums/counting.js";
import { type Spectrum, spectrumOfCycle, spectrumOfTally } from "../sums/spectrum.js";
import { checkTotal, countWithTotal } from "../sums/totals.js";
import { limitOf, pastTable, repeatAt, type ValueOptions } from "../tables/reach.js";
import { scan } from "../tables/run.js";
import { type CountInput, parseCount, parseWhole } from "../text/numbers.js";
import { askedOf, isOnBoard, type SizeInput } from "./size.js";

export interface CountOptions extends ValueOptions {
  /** How many heaps a sum has. With `total` it may be left out, for any number of heaps that are not empty. */
  readonly heaps?: CountInput;
  /** The least heap; 0 by default. */
  readonly from?: CountInput;
  /** Counts multisets, and not tuples. */
  readonly unordered?: boolean;
  /** No two heaps are equal. */
  readonly distinct?: boolean;
  /** The heaps add up to this. */
  readonly total?: CountInput;
  readonly modulo?: CountInput;
}

async function spectrumOf(
  game: Resolved,
  from: bigint,
  to: bigint,
  options: ValueOptions,
): Promise<Work<Spectrum>> {
  const { cycle, pattern } = await repeatAt(game, Number(to), options);
  if (pattern) return spectrumOfTally(new PatternTable(pattern).tally(from, to));
  if (cycle) return spectrumOfCycle(cycle, from, to);
  if (to > limitOf(game, options) + 1) {
    const { obstacle } = periodMethod(game);
    const why = obstacle ?? "No period short enough to count by was found.";
    throw pastTable(game, to - 1n, why, options);
  }
  return spectrumOfJob(jobFor(game, { from: Number(from), to: Number(to) }), options);
}

async function spectrumOfJob(job: Job, options: ValueOptions): Promise<Work<Spectrum>> {
  let tally: bigint[] = [];
  for await (const { totals } of scan({ job, copy: false, tally: "whole" }, options)) {
    if (totals && totals.max >= MOST_TALLIED)
      throw new InputError(
        "A count goes by the tally of values, which ends at 2^21. Ask for fewer heaps.",
      );
    tally = totals?.histogram.map(BigInt) ?? tally;
  }
  return spectrumOfTally(tally);
}

function mannerOf({
  modulo,
  unordered = false,
  distinct = false,
}: CountOptions): Omit<Choice, "among" | "heaps"> {
  const modulus = modulo === undefined ? undefined : parseWhole(modulo, "The modulus");
  if (modulus === 0n)
    throw new InputError("The modulus is at least 1; got 0.", { field: "modulo" });
  return { unordered, distinct, modulus };
}

function choiceOf(among: bigint, options: CountOptions): Choice {
  if (options.heaps === undefined)
    throw new InputError("Say how many heaps a sum has, with the option heaps.", {
      field: "heaps",
    });
  const heaps = parseWhole(options.heaps, "The number of heaps in a sum");
  const choice = { among, heaps, ...mannerOf(options) };
  checkChoice(choice);
  return choice;
}

/** Refuses a game whose sums have two meanings. */
function checkSummable(rules: Rules, heaps: number | bigint = 2): void {
  const grid = gridOf(rules);
  if (!grid || heaps < 2) return;
  const position = { rules, at: grid.positionAt(new Array<number>(grid.axes).fill(1)) };
  checkSum([position, position]);
}

function withTotal(
  game: GameInput,
  least: bigint,
  below: bigint,
  options: CountOptions,
): () => Promise<Counts> {
  const total = parseCount(options.total, "The total");
  const heaps =
    options.heaps === undefined
      ? undefined
      : parseCount(options.heaps, "The number of heaps in a sum");
  const to = Math.min(Number(below), total + 1);
  const from = Math.min(Math.max(Number(least), Number(heaps === undefined)), to);
  const choice = { total, from, to, heaps, ...mannerOf(options) };
  checkTotal(choice);
  const rules = rulesOf(game, to);
  checkSummable(rules, heaps);
  return async () =>
    runWork(countWithTotal(await contextFor(options).values(rules, 0, to), choice), options);
}

/** Each part of a sum is a cell of the board. */
function onBoard(game: GameInput, size: SizeInput, options: CountOptions): () => Promise<Counts> {
  if (options.total !== undefined)
    throw new InputError("A total is for sums of single heaps.", { field: "total" });
  const job = checkJob(askedOf(game, "values", size, options));
  const choice = choiceOf(BigInt(job.to), options);
  checkSummable(job.game ?? job.rules, choice.heaps);
  return async () => runWork(countChoices(await spectrumOfJob(job, options), choice), options);
}

/**
 * As `count`, for heaps of which only this is known: how many have value 0, value 1, and so on.
 * @throws {@link InputError} on bad input, or a count past the limits.
 * @example
 * await countByHistogram([2, 1, 1], { heaps: 2 }); // { losing: 6n, winning: 10n }
 */
export function countByHistogram(
  histogram: Iterable<CountInput>,
  options: Omit<CountOptions, "from" | "total" | "limit">,
): Promise<Counts> {
  return runCall(options, ["heaps", "unordered", "distinct", "modulo"], () => {
    if (!isList(histogram)) throw new InputError(`A histogram is a list; got ${quote(histogram)}.`);
    const tally = Array.from(histogram, (heaps) => parseWhole(heaps, "A number of heaps"));
    if (tally.length > MOST_TALLIED) throw tooBig("A histogram has values below 2^21.");
    const choice = choiceOf(
      tally.reduce((sum, heaps) => sum + heaps, 0n),
      options,
    );
    return () => runWork(countChoices(spectrumOfTally(tally), choice), options);
  });
}

/**
 * How many sums of `heaps` heaps below `below` lose, and how many win. With a period, `below` may be of any size.
 * For a game on two or three heaps, a sum has `heaps` positions of a board of that size.
 * @throws {@link InputError} on bad input, or a count past the limits.
 * @throws {@link RunError} if neither a table nor a proven period reaches the heaps.
 * @example
 * await count("nim", 8, { heaps: 3 }); // { losing: 64n, winning: 448n }
 */
export function count(game: GameInput, below: SizeInput, options: CountOptions): Promise<Counts> {
  const own = ["heaps", "from", "unordered", "distinct", "total", "modulo", "limit"];
  return runCall(options, own, () => {
    if (isOnBoard(game)) return onBoard(game, below, options);
    const to = parseWhole(below as CountInput, "The heap to stop before");
    const from = parseWhole(options.from ?? 0, "The first heap");
    if (from > to) throw new InputError("The range descends: its first heap lies past its end.");
    if (options.total !== undefined) return withTotal(game, from, to, options);
    const choice = choiceOf(to - from, options);
    const given = rulesOf(game, Number(to));
    checkSummable(given, choice.heaps);
    const resolved = cutTo(resolve(given, "values", options.kernel), Number(to));
    return async () =>
      runWork(countChoices(await spectrumOf(resolved, from, to, options), choice), options);
  });
}
