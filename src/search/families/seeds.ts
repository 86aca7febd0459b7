// Each set of a family under every seed of `losing:`: every choice of which of the max(S) heaps below 0 lose.

import { InputError } from "../../base/errors.js";
import { spellVariant, type Variant } from "../../rulesets/subtraction/rules.js";
import type { SearchChunk, SeededSet } from "../chunk.js";
import type { SearchVariant } from "../plan.js";
import type { Results } from "../results.js";
import { type Batch, chunkSize, type GameFamily, type GameNames } from "./family.js";
import { namedSet, rulesOfSet } from "./setBySet.js";

export const MOST_SEEDED_MOVE = 40;
/** Counting the games walks the sets. */
const MOST_SETS = 2 ** 20;

const seedCount = ({ moves }: SeededSet): number => 2 ** moves[moves.length - 1];

const isSound = ({ moves }: SeededSet): boolean =>
  moves.length > 0 &&
  moves.every((move, index) => move > (moves[index - 1] ?? 0) && move <= MOST_SEEDED_MOVE);

/** Seeds count in binary, with heap -1 as the lowest bit. */
function depthsOf(seed: number): Float64Array {
  const depths: number[] = [];
  for (let depth = 1, rest = seed; rest > 0; depth++, rest = Math.floor(rest / 2))
    if (rest % 2 === 1) depths.push(depth);
  return Float64Array.from(depths);
}

function batchOf(results: Results, { moves, parameters }: SeededSet, firstSeed: number): Batch {
  function variantAt(index: number): SearchVariant {
    const seeds = depthsOf(firstSeed + index);
    const variant: Variant = seeds.length > 0 ? { play: "losing", seeds } : { play: "normal" };
    return { ...variant, prefix: spellVariant(variant), hasPass: false };
  }
  return {
    results,
    isOneSet: true,
    games: (index) => [namedSet(variantAt(index), moves)],
    moves: () => moves,
    parameters: () => parameters,
    rules: (index) => rulesOfSet(variantAt(index), moves),
  };
}

export function seededFamily(family: GameFamily): GameFamily {
  function* setsOf(list: GameNames | undefined): Generator<SeededSet> {
    for (const { moves, parameters, rules } of family.entries(list)) {
      if (rules) throw new InputError("Only a plain set of moves has seeds.");
      if (moves[moves.length - 1] > MOST_SEEDED_MOVE)
        throw new InputError(
          `A set has 2^max seeds, so with all seeds a move is at most ${MOST_SEEDED_MOVE}; got ${moves[moves.length - 1]}.`,
        );
      yield { moves: Array.from(moves), parameters };
    }
  }
  return {
    parameterNames: family.parameterNames,
    heading: family.heading,
    listsSaltus: family.listsSaltus,
    entries: family.entries,
    count(list) {
      const sets = family.count(list);
      if (sets === undefined) return undefined;
      if (sets > MOST_SETS)
        throw new InputError(`With all seeds, a family has at most 2^20 sets; this has ${sets}.`);
      let games = 0;
      for (const set of setsOf(list)) games += seedCount(set);
      if (games >= 2 ** 53) throw new InputError("This family has 2^53 games or more.");
      return games;
    },
    *chunks({ from, to, total }, chunking, list) {
      const sizeAt = (first: number): number =>
        chunkSize(to - first, total, chunking, MOST_SEEDED_MOVE);
      let chunk = { from, count: 0, firstSeed: 0, sets: [] as SeededSet[] };
      let end = 0;
      for (const set of setsOf(list)) {
        const begin = end;
        end = Math.min(begin + seedCount(set), to);
        for (let next = chunk.from + chunk.count; next < end; next = chunk.from + chunk.count) {
          if (chunk.sets.push(set) === 1) chunk.firstSeed = next - begin;
          chunk.count = Math.min(end - chunk.from, sizeAt(chunk.from));
          if (chunk.count < sizeAt(chunk.from)) break;
          yield { kind: "seeds", ...chunk };
          chunk = { from: chunk.from + chunk.count, count: 0, firstSeed: 0, sets: [] };
        }
        if (end === to) break;
      }
      if (chunk.count > 0) yield { kind: "seeds", ...chunk };
    },
    holds: (chunk) =>
      chunk.kind === "seeds" &&
      chunk.sets.every(isSound) &&
      chunk.firstSeed + chunk.count <= chunk.sets.reduce((sum, set) => sum + seedCount(set), 0),
    *batches({ count, firstSeed, sets }: SearchChunk<"seeds">, solver) {
      let seed = firstSeed;
      let left = count;
      for (const set of sets) {
        while (seed < seedCount(set) && left > 0) {
          const games = Math.min(seedCount(set) - seed, left, solver.room(set.moves.length));
          solver.listSeeded(set.moves, seed, games);
          yield* solver.solve(games);
          yield batchOf(solver, set, seed);
          seed += games;
          left -= games;
        }
        seed = 0;
      }
    },
  };
}
