// A real check that the value of a sum is the nim-sum of its components' values.

import { InputError, inField, tooBig, withinAsync } from "../base/errors.js";
import { checkFields, checkKeys } from "../base/optionKeys.js";
import { seededRandom } from "../base/random.js";
import { progressReporter, secondsSince } from "../base/work.js";
import type { Extent } from "../game/solver.js";
import { allRulesets, type Position } from "../rulesets/index.js";
import { type AnyPositionInput, positionOf } from "../rulesets/position.js";
import type { RunOptions } from "../runtime/options.js";
import { resultOf } from "../runtime/runTask.js";
import { type Mismatch, MOST_EXAMPLES } from "../sums/comparison.js";
import { contextFor } from "../sums/context.js";
import { extentOf, type Stage, stageOf } from "../sums/stages.js";
import { verifyTask, type Walked } from "../sums/walk.js";
import { quietly } from "../tables/run.js";
import { type CountInput, parseCount } from "../text/numbers.js";
import { checkedSum } from "./positions.js";

export interface Verification extends Walked {
  readonly ok: boolean;
  /** How many sums were walked. */
  readonly sums: number;
  /** Of random sums, each also names its sum. */
  readonly examples: (Mismatch & { readonly sum?: string[] })[];
  readonly seconds: number;
}

export interface RandomSums {
  /** How many sums to draw, each of two or three small positions of any ruleset. */
  readonly random: CountInput;
  readonly seed?: CountInput;
}

type VerifyOptions = Omit<RunOptions, "kernel">;

const MOST_POSITIONS = 2 ** 32 - 1;
const MOST_ROWS = 2 ** 25;
const MOST_MOVES = 2 ** 38;

function checkSize(sizes: readonly Extent<unknown>[]): number {
  const positions = sizes.reduce((product, size) => product * size.count, 1);
  const moves = sizes.reduce((sum, size) => sum + (positions * size.moves) / size.count, 0);
  const rows = positions / sizes.reduce((most, size) => Math.max(most, size.count), 1);
  if (positions > MOST_POSITIONS || moves > MOST_MOVES || rows > MOST_ROWS) {
    throw tooBig(
      `This sum has ${positions.toPrecision(2)} positions and about ${moves.toPrecision(2)} moves. The limit is under 2^32 positions, 2^25 without the largest component, and 2^38 moves.`,
    );
  }
  return positions;
}

async function walkSum(sum: readonly Position[], options: VerifyOptions): Promise<Walked> {
  const context = contextFor(quietly(options));
  const extents: Extent<unknown>[] = [];
  for (const [index, position] of sum.entries()) {
    extents.push(
      await withinAsync(`Component ${index}`, () => context.runWork(extentOf(position))),
    );
  }
  const total = checkSize(extents);
  const request: Stage[] = [];
  for (const [index, position] of sum.entries())
    request.push(await stageOf(position, extents[index], context));
  return resultOf(verifyTask, { stages: request, positions: total }, options);
}

export function randomSum(seed: number, index: number): string[] {
  const below = seededRandom(seed, index);
  const drawFrom = <T>(list: readonly T[]): T => list[below(list.length)];
  const rulesets = allRulesets().filter(({ samples }) => samples.length > 0);
  return Array.from({ length: 2 + below(2) }, () => drawFrom(drawFrom(rulesets).samples));
}

async function verifyRandom(
  { random, seed = 0 }: RandomSums,
  options: VerifyOptions,
): Promise<Omit<Verification, "ok" | "seconds">> {
  const sums = inField("random", () => parseCount(random, "The number of sums", 1));
  const key = inField("seed", () => parseCount(seed, "A seed"));
  const report = progressReporter(options, sums);
  const examples: Verification["examples"] = [];
  let positions = 0;
  let mismatches = 0;
  for (let index = 0; index < sums; index++) {
    const sum = randomSum(key, index);
    const walked = await walkSum(
      sum.map((text) => positionOf(text)),
      quietly(options),
    );
    positions += walked.positions;
    mismatches += walked.mismatches;
    for (const example of walked.examples.slice(0, MOST_EXAMPLES - examples.length))
      examples.push({ ...example, sum });
    report(index + 1);
  }
  return { sums, positions, mismatches, examples };
}

async function verifyOne(
  sum: Iterable<AnyPositionInput>,
  options: VerifyOptions,
): Promise<Omit<Verification, "ok" | "seconds">> {
  const positions = checkedSum(sum);
  if (positions.length === 0) throw new InputError("Give a sum of at least one position.");
  return { sums: 1, ...(await walkSum(positions, options)) };
}

/**
 * Computes every position of a sum, at and below the given ones, by mex over its real options, and
 * compares each with the nim-sum of the engine's values.
 * @throws {@link InputError} on a bad position, or a sum past the limits.
 * @example
 * const { ok, positions } = await verify(["2,5,7@99", "kayles@8"]); // true, 6700
 */
export async function verify(
  sum: Iterable<AnyPositionInput> | RandomSums,
  options: VerifyOptions = {},
): Promise<Verification> {
  const started = performance.now();
  checkKeys(options);
  const isRandom = typeof sum === "object" && sum !== null && "random" in sum;
  if (isRandom) checkFields("A draw of sums", sum, ["random", "seed"]);
  const result = await (isRandom ? verifyRandom(sum, options) : verifyOne(sum, options));
  return { ok: result.mismatches === 0, ...result, seconds: secondsSince(started) };
}
