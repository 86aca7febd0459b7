// The cost and memory of assembly/values/layers/. Variant 1 takes the whole window as one batch.

import { LAYERS_BATCH, LAYERS_BLOCK } from "../../../generated/layout.js";
import { type Kernel, moveBits, windowOf } from "./kernel.js";

/** Stored layers take 512 bytes a value, in each thread. */
const MOST_STORED_LAYERS = 2 ** 15;

export const layers: Kernel = {
  name: "layers",
  block: LAYERS_BLOCK,
  costs(shape) {
    const window = windowOf(shape);
    const values = shape.values;
    const claiming = 9 + 0.008 * values;
    // A batch past 64 KiB leaves the first-level cache.
    const whole = {
      variant: 1,
      gather: 0,
      finish: claiming + window * (window > 16384 ? 0.0028 : 0.0024),
    };
    if (shape.valueLimit > MOST_STORED_LAYERS) return [whole];
    const gather = window * (0.0021 + 4e-7 * values);
    return [
      whole,
      { variant: 0, gather, finish: claiming + 3 + 0.004 * values, lag: 0.0021 * LAYERS_BLOCK },
    ];
  },
  setup(shape, whole) {
    const { greatestMove, valueLimit } = shape;
    const { moveBitsBytes, sharedBytes } = moveBits(shape);
    const batchBytes = whole ? 4 * greatestMove : 4 * LAYERS_BATCH + 512 * valueLimit;
    return {
      own: { moveBitsBytes, isOneBatch: whole },
      sharedBytes,
      scratchBytes: 2048 + 4 * valueLimit + batchBytes,
    };
  },
};
