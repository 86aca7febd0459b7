// The costs and memory of the kernels in assembly/outcomes/.

import { roundUp } from "../../../engine/instance.js";
import { SHIFTS_BLOCK, SIEVE_BLOCK, SPREAD_BLOCK } from "../../../generated/layout.js";
import { countBelow } from "../../../text/moves.js";
import { type Kernel, moveBits, windowOf } from "./kernel.js";

export const shifts: Kernel = {
  name: "shifts",
  block: SHIFTS_BLOCK,
  costs({ moves, shares }) {
    const [near, middle] = [64, 1024].map((amount) => countBelow(moves, amount));
    const finish = 0.12 + 0.014 * (middle - near) + (near > 0 ? 0.1 + 2 * shares[0] : 0);
    return [{ variant: 0, gather: 0.01 * (moves.length - middle), finish }];
  },
  setup: () => ({ own: {}, sharedBytes: 0, scratchBytes: 128 }),
};

export const spread: Kernel = {
  name: "spread",
  block: SPREAD_BLOCK,
  costs(shape) {
    const density = shape.shares[0];
    const gather = windowOf(shape) * (5e-6 + density * 0.0042);
    return [{ variant: 0, gather, finish: 0.12 + 9 * density }];
  },
  setup(shape) {
    const { moveBitsBytes, sharedBytes } = moveBits(shape);
    return { own: { moveBitsBytes }, sharedBytes, scratchBytes: 2048 };
  },
};

/** The sieve has a rank for every 2^this heaps, or more in a very long table. */
export const SIEVE_STEP_BITS = 10;
export const sieveScratchBytes = (stepBits: number): number => SIEVE_BLOCK + 2 * 2 ** stepBits;

export const sieve: Kernel = {
  name: "sieve",
  block: SIEVE_BLOCK,
  costs({ moves, shares }) {
    const gather = moves.length * (0.0003 + 0.4 * shares[0]);
    const finish = 0.15 + shares[0] * (16 + 0.2 * countBelow(moves, SIEVE_BLOCK));
    return [{ variant: 0, gather, finish }];
  },
  setup(shape) {
    // A full list stops the kernel, and it is then set up again with a longer one.
    const listRoom = 2 * shape.countLosing() + 2 ** 18;
    const listOffset = roundUp(shape.capacity / 256 + 8, 64);
    return {
      own: { listRoom, listOffset, stepBits: SIEVE_STEP_BITS },
      sharedBytes: listOffset + 4 * listRoom,
      scratchBytes: sieveScratchBytes(SIEVE_STEP_BITS),
    };
  },
};
