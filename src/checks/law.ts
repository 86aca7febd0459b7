// Checks a family's law: that its classes cover every member, each class's witness, and the members below the thresholds.

import { commonDivisor, remainder } from "../base/arithmetic.js";
import type { Work } from "../base/work.js";
import { type Form, need } from "./forms.js";
import type { LinearSet } from "./window.js";
import { checkWitness, type Witness } from "./witness.js";

type Figure = "preperiod" | "period";
/** The constant first, each as its numerator and denominator. */
type Coefficients = readonly (readonly [bigint, bigint])[];

export interface MemberClaim extends Readonly<Record<Figure, bigint>> {
  readonly at: number;
}

export interface LawClaim {
  readonly start: number;
  readonly from: number;
  readonly modulus: number;
  readonly pieces: readonly ({ readonly remainders: readonly number[] } & Readonly<
    Record<Figure, Coefficients>
  >)[];
  readonly exceptions: readonly MemberClaim[];
  /** Each has the members `first + modulus * t`, and its witness is for t from `threshold` on. */
  readonly classes: readonly (Witness & {
    readonly first: number;
    readonly modulus: number;
    readonly threshold: number;
  })[];
}

const MOST_MODULUS = 2 ** 20;
const MOST_MEMBERS = 2 ** 20;

/** Undefined if it is not whole there. */
function valueAt(coefficients: Coefficients, at: bigint): bigint | undefined {
  let [above, below] = [0n, 1n];
  for (const [numerator, denominator] of coefficients.toReversed()) {
    above = above * at * denominator + numerator * below;
    below *= denominator;
  }
  return above % below === 0n ? above / below : undefined;
}

/** The piece of each remainder. No two pieces are equal, and no smaller modulus gives the same. */
function piecesByRemainder({ modulus, pieces }: LawClaim): LawClaim["pieces"] {
  const byRemainder = new Map(
    pieces.flatMap((piece) => piece.remainders.map((rest) => [rest, piece] as const)),
  );
  const all = Array.from(
    { length: modulus },
    (_, rest) => byRemainder.get(rest) as LawClaim["pieces"][number],
  );
  const listed = pieces.reduce((sum, { remainders }) => sum + remainders.length, 0);
  need(listed === modulus && all.every(Boolean), "The pieces do not have each remainder once.");
  need(
    new Set(pieces.map(({ preperiod, period }) => `${preperiod} ${period}`)).size === pieces.length,
    "Two pieces have the same law.",
  );
  for (let smaller = 1; smaller < modulus; smaller++)
    need(
      modulus % smaller !== 0 || all.some((piece, rest) => piece !== all[rest % smaller]),
      `The law has the smaller modulus ${smaller}.`,
    );
  return all;
}

function checkCover({ start, classes, modulus }: LawClaim, pieces: LawClaim["pieces"]): void {
  let whole = modulus;
  for (const each of classes) {
    whole *= each.modulus / commonDivisor(whole, each.modulus);
    need(whole <= MOST_MODULUS, "The classes have too great a modulus to check.");
  }
  const covered = new Uint8Array(whole);
  for (const { first, modulus: own } of classes) {
    need(
      first >= start && first < start + own,
      `The class of ${first} does not start at its first member.`,
    );
    for (let at = first; at < start + whole; at += own) {
      need(
        pieces[remainder(at, modulus)] === pieces[remainder(first, modulus)],
        `The class of ${first} lies in two pieces.`,
      );
      need(covered[at - start]++ === 0, `Two classes have the member ${at}.`);
    }
  }
  need(!covered.includes(0), `No class has the member ${start + covered.indexOf(0)}.`);
}

/**
 * `family` has its moves as forms in the parameter. It pauses at each step, and returns what the law
 * claims of the members below the thresholds, each of which is still to be checked as one game.
 * @throws {@link Fault}
 */
export function* checkLaw(family: LinearSet, claim: LawClaim): Work<MemberClaim[]> {
  const pieces = piecesByRemainder(claim);
  checkCover(claim, pieces);
  function figureAt(figure: Figure, at: bigint): bigint | undefined {
    const modulus = BigInt(claim.modulus);
    return valueAt(pieces[Number(((at % modulus) + modulus) % modulus)][figure], at);
  }
  function wholeAt(figure: Figure, at: bigint): bigint {
    const value = figureAt(figure, at);
    need(value !== undefined && value >= 0n, `The law's ${figure} at ${at} is not a whole number.`);
    return value as bigint;
  }
  const exceptions = new Map(claim.exceptions.map((member) => [member.at, member]));
  const members: MemberClaim[] = [];
  for (const { first, modulus, threshold, ...witness } of claim.classes) {
    const memberAt = (t: bigint): bigint => BigInt(first) + BigInt(modulus) * t;
    const inT = ([offset, slope]: Form): Form => [
      offset + slope * BigInt(first),
      slope * BigInt(modulus),
    ];
    const ranges = family.ranges.map(([least, greatest]) => [inT(least), inT(greatest)] as const);
    const piece = pieces[remainder(first, claim.modulus)];
    const figures = {
      degree: Math.max(piece.preperiod.length, piece.period.length),
      preperiod: (t: bigint) => wholeAt("preperiod", memberAt(t)),
      period: (t: bigint) => wholeAt("period", memberAt(t)),
    };
    yield* checkWitness({ ...family, ranges }, witness, figures, BigInt(threshold));
    need(
      members.length + threshold <= MOST_MEMBERS,
      "Too many members lie below the thresholds to check.",
    );
    for (let at = first; at < first + modulus * threshold; at += modulus) {
      const exception = exceptions.get(at);
      const departs = (figure: Figure): boolean =>
        exception?.[figure] !== figureAt(figure, BigInt(at));
      need(
        !exception || departs("preperiod") || departs("period"),
        `The member ${at} is no exception: it follows the law.`,
      );
      members.push(
        exception ?? {
          at,
          preperiod: wholeAt("preperiod", BigInt(at)),
          period: wholeAt("period", BigInt(at)),
        },
      );
    }
  }
  const met = members.filter(({ at }) => exceptions.has(at));
  need(
    met.length === claim.exceptions.length,
    "An exception stands twice, or lies where the law is proven.",
  );
  const from = met.reduce((least, { at }) => Math.max(least, at + 1), claim.start);
  need(from === claim.from, `The law holds from ${from} on, and not from ${claim.from}.`);
  return members;
}
