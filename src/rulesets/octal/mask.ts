// Chooses the mask of a splitting game's sparse space.

/**
 * `counts` has the heaps of each key: a value, and below it a parity. Their Walsh-Hadamard transform
 * is the rare heaps less the common ones, for every mask at once. `running` wins a tie.
 */
export function bestMask(
  counts: ArrayLike<number>,
  splits: readonly number[],
  running = 0,
): { mask: number; rare: number } {
  const excess = Float64Array.from(counts);
  for (let bit = 1; bit < excess.length; bit *= 2) {
    for (let key = bit; key < excess.length; key = (key + 1) | bit) {
      const odd = excess[key];
      excess[key] = excess[key ^ bit] - odd;
      excess[key ^ bit] += odd;
    }
  }
  // A heap's parity tells of its parts' only if all the splitting takes have one parity.
  const step = splits.every((take) => (take - splits[0]) % 2 === 0) ? 1 : 2;
  let best = running;
  for (let mask = 0; mask < excess.length; mask += step)
    if (excess[mask] < excess[best]) best = mask;
  return { mask: best, rare: (excess[0] + excess[best]) / 2 };
}

export function isRare(key: number, mask: number): boolean {
  let rare = true;
  for (let bits = key & mask; bits !== 0; bits &= bits - 1) rare = !rare;
  return rare;
}

/** The best mask of some first heaps, whose values are below `width`. */
export function sparseSpaceOf(
  values: Uint16Array,
  width: number,
  splits: readonly number[],
): { keyMask: number; rareHeaps: number; lastRareHeap: number } {
  const keyOf = (heap: number): number => 2 * values[heap] + ((heap - splits[0]) & 1);
  const counts = new Uint32Array(2 * width);
  for (let heap = 0; heap < values.length; heap++) counts[keyOf(heap)]++;
  const { mask, rare } = bestMask(counts, splits);
  const lastRareHeap = values.findLastIndex((_, heap) => isRare(keyOf(heap), mask));
  return { keyMask: mask, rareHeaps: rare, lastRareHeap };
}
