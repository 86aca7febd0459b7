// Linear games over GF(2), after Sato (1971). A position is a vector, held as the bits of a bigint.
//
// Take the distinct tests as coordinates, and the game is one of turning coins, each move led by one
// coin. It ends exactly if no coin leads, however indirectly, to its own turning back. A coin's
// value is then the mex, over its moves, of the nim-sum of the other coins turned.

import { InputError, quote } from "../../base/errors.js";
import { mexOf } from "../../base/lists.js";
import { checkKeys } from "../../base/optionKeys.js";
import { GraphBuilder } from "../../graphs/builder.js";
import { type CountInput, parseCount, parseWhole } from "../../text/numbers.js";
import { type Graph, type GraphOptions, insideOf, solveGraph } from "./graph.js";

/** It is legal at u if u AND `test` has an odd number of ones, and leads to u XOR `flip`. */
export interface LinearMove {
  readonly test: bigint | number;
  readonly flip: bigint | number;
}

export interface LinearGame {
  readonly dimension: number;
  /** The Grundy function as a linear map: the value of each vector with one bit set. */
  readonly values: number[];
  /** A basis of the subspace of losing positions. */
  readonly losingBasis: bigint[];
  valueAt(position: bigint | number): number;
  optionsOf(position: bigint | number): bigint[];
}

const MOST_DIMENSION = 4096;
const MOST_MOVES = 2 ** 22;

function bitsOf(vector: bigint): number[] {
  const digits = vector.toString(2);
  const bits: number[] = [];
  for (let at = digits.indexOf("1"); at >= 0; at = digits.indexOf("1", at + 1))
    bits.push(digits.length - 1 - at);
  return bits;
}

function vectorOf(given: unknown, dimension: number): bigint {
  const vector = parseWhole(given, "A vector");
  if (vector >> BigInt(dimension) > 0n)
    throw new InputError(`The vector ${quote(vector)} has more than ${dimension} bits.`);
  return vector;
}

/** A basis of the vectors that the map sends to 0, by Gaussian elimination. */
function kernelOf(values: number[]): bigint[] {
  const pivots = new Map<number, { value: number; vector: bigint }>();
  return values.flatMap((first, bit) => {
    let value = first;
    let vector = 1n << BigInt(bit);
    for (let pivot = pivots.get(Math.clz32(value)); pivot; pivot = pivots.get(Math.clz32(value))) {
      value = value ^ pivot.value;
      vector = vector ^ pivot.vector;
    }
    if (value === 0) return [vector];
    pivots.set(Math.clz32(value), { value, vector });
    return [];
  });
}

/**
 * Solves a linear game, with no walk over its 2^dimension positions.
 * @throws {@link InputError} on a bad vector, or if play could go on for ever.
 * @example
 * (await linearGame(2, [{ test: 1, flip: 1 }, { test: 2, flip: 3 }])).values; // [1, 0]
 */
export async function linearGame(
  dimensionGiven: CountInput,
  moves: Iterable<LinearMove>,
  options: Omit<GraphOptions, "misere"> = {},
): Promise<LinearGame> {
  checkKeys(options);
  const dimension = parseCount(dimensionGiven, "The dimension", 0, MOST_DIMENSION);
  const byTest = new Map<string, { test: bigint; flips: bigint[] }>();
  let count = 0;
  for (const move of moves) {
    if (++count > MOST_MOVES) throw new InputError("A linear game has at most 2^22 moves.");
    const [test, flip] = [move.test, move.flip].map((vector) => vectorOf(vector, dimension));
    const coin = byTest.get(test.toString(16)) ?? { test, flips: [] };
    coin.flips.push(flip);
    if (test > 0n) byTest.set(test.toString(16), coin);
  }
  const coins = [...byTest.values()];
  if (coins.length > dimension)
    throw new InputError(
      "Play could go on for ever: there are more distinct tests than dimensions.",
    );
  // The coins that show heads at each vector with one bit set.
  const heads = new Array<bigint>(dimension).fill(0n);
  coins.forEach(({ test }, coin) => {
    for (const bit of bitsOf(test)) heads[bit] |= 1n << BigInt(coin);
  });
  const headsAt = (vector: bigint): bigint =>
    bitsOf(vector).reduce((sum, bit) => sum ^ heads[bit], 0n);
  // A move that leaves its own coin as it was then lists it, and so makes a cycle.
  const turned = coins.map(({ flips }, coin) =>
    flips.map((flip) => bitsOf(headsAt(flip) ^ (1n << BigInt(coin)))),
  );
  const leads = new GraphBuilder();
  for (const { test } of coins) leads.position(`test ${test}`);
  turned.forEach((lists, coin) => {
    for (const other of new Set(lists.flat())) leads.move(coin, other);
  });
  const coinValues = new Array<number>(coins.length);
  const sumOf = (list: number[], values: number[]): number =>
    list.reduce((sum, index) => sum ^ values[index], 0);
  for (const coin of insideOf(await solveGraph(leads, options)).order)
    coinValues[coin] = mexOf(turned[coin].map((list) => sumOf(list, coinValues)));
  const values = heads.map((shown) => sumOf(bitsOf(shown), coinValues));
  return {
    dimension,
    values: [...values],
    losingBasis: kernelOf(values),
    valueAt: (position) => sumOf(bitsOf(vectorOf(position, dimension)), values),
    optionsOf(position) {
      const vector = vectorOf(position, dimension);
      return [
        ...new Set(
          bitsOf(headsAt(vector)).flatMap((coin) => coins[coin].flips.map((flip) => vector ^ flip)),
        ),
      ];
    },
  };
}

/**
 * L(G), whose positions are the sets of a game's positions. Bit i stands for `game.names[i]`.
 * @example
 * (await linearGameOf(await graph("a b\nb c\na c"))).valueAt(0b011n); // 2 XOR 1 = 3
 */
export function linearGameOf(
  game: Graph,
  options: Omit<GraphOptions, "misere"> = {},
): Promise<LinearGame> {
  const { starts, options: targets } = insideOf(game);
  function* moves(): Generator<LinearMove> {
    for (let from = 0; from + 1 < starts.length; from++) {
      const test = 1n << BigInt(from);
      for (const to of targets.subarray(starts[from], starts[from + 1]))
        yield { test, flip: test | (1n << BigInt(to)) };
    }
  }
  return linearGame(game.names.length, moves(), options);
}

/**
 * A game of turning coins, numbered from 0; a set bit is heads. A move turns one coin from heads to
 * tails, and with it any one of the sets of lower coins that `turns` lists for that coin.
 * @example
 * const turtles = await coinGame(4, (coin) => [[], ...Array.from({ length: coin }, (_, low) => [low])]);
 * turtles.values; // [1, 2, 3, 4]
 */
export function coinGame(
  coins: CountInput,
  turns: (coin: number) => Iterable<Iterable<number>>,
  options: Omit<GraphOptions, "misere"> = {},
): Promise<LinearGame> {
  function* moves(): Generator<LinearMove> {
    for (let coin = 0, count = parseCount(coins, "The number of coins"); coin < count; coin++) {
      const test = 1n << BigInt(coin);
      for (const others of turns(coin)) {
        let flip = test;
        for (const other of others)
          flip |= 1n << BigInt(parseCount(other, `A coin turned with coin ${coin}`, 0, coin));
        yield { test, flip };
      }
    }
  }
  return linearGame(coins, moves(), options);
}
