// The cost and memory of assembly/probes/. Its variant is the modulus.

import {
  PROBES_BLOCK,
  PROBES_RARE_MOVES,
  PROBES_RINGS_END,
  PROBES_VALUES,
} from "../../../generated/layout.js";
import { type Kernel, type SetShape, windowOf } from "./kernel.js";

const MODULI = [2, 3, 4, 5, 6, 7, 8, 10, 12, 30];
/** So many of the least moves show which classes the moves avoid. */
const MOVES_LOOKED_AT = 256;
/** With a smaller window, `layers` costs no more than this kernel's best. */
const LEAST_WINDOW = 10_000;

interface Classes {
  readonly modulus: number;
  readonly common: number[];
}

function classesOf(moves: Uint32Array, modulus: number): Classes {
  const sizes = new Uint32Array(modulus);
  for (let index = 0; index < moves.length; index++) sizes[moves[index] % modulus]++;
  return { modulus, common: [...sizes.keys()].filter((index) => sizes[index] > PROBES_RARE_MOVES) };
}

/**
 * The modulus whose common classes are the least share of all. Each class is a list to look at,
 * which matters less as the window grows, and with it the price of a question left open.
 */
function bestClasses(moves: Uint32Array, window: number): Classes | undefined {
  const burden = ({ modulus, common }: Classes): number =>
    (common.length / modulus) * (1 + (20_000 * common.length) / window);
  return MODULI.map((modulus) => classesOf(moves.subarray(0, MOVES_LOOKED_AT), modulus))
    .filter(({ modulus, common }) => common.length < modulus)
    .sort((a, b) => burden(a) - burden(b))[0];
}

/** How many heaps of its own value a heap must probe, to be sure that it can move to none. */
function rivalsOfHeap(shape: SetShape, { modulus, common }: Classes): number {
  const { heaps, counts } = shape.recentByClass(modulus);
  let pairs = 0;
  counts.forEach((count, slot) => {
    const first = slot - (slot % modulus);
    for (const moveClass of common)
      pairs += count * counts[first + ((slot + modulus - moveClass) % modulus)];
  });
  return (pairs * windowOf(shape)) / heaps ** 2;
}

export const probes: Kernel = {
  name: "probes",
  block: PROBES_BLOCK,
  costs(shape) {
    const { moves, values } = shape;
    const window = windowOf(shape);
    const mayPay =
      window >= LEAST_WINDOW && moves.length >= MOVES_LOOKED_AT && values <= PROBES_VALUES;
    const classes = mayPay ? bestClasses(moves, window) : undefined;
    // With no class to skip it is the plain loop and more, and runs only if forced.
    if (!classes) return [{ variant: 1, gather: 0, finish: 1000 + 2 * moves.length }];
    const probesPerHit = (window * classes.common.length) / classes.modulus / moves.length;
    const perValue = 2 + 0.3 * probesPerHit;
    return [
      {
        variant: classes.modulus,
        gather: 0,
        finish: (values > 1 ? 35 : 8) + values * perValue + 2 * rivalsOfHeap(shape, classes),
      },
    ];
  },
  setup: ({ greatestMove, valueLimit }, modulus) => ({
    own: { modulus },
    sharedBytes: PROBES_RINGS_END + 8 + greatestMove / 8,
    scratchBytes: valueLimit + 1,
  }),
};
