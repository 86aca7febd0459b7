// The least period of a subtraction game, from the definition. Nothing here comes from src/.

import { variantTable } from "./games.js";

/** Undefined if no window comes again within `most` heaps. */
export function referencePeriod(play, moves, outcomes, most = 2 ** 18) {
  const window = Math.max(...moves);
  for (let count = 8 * window + 64; count <= 4 * most; count *= 4) {
    const table = variantTable(play, moves, count, outcomes);
    const text = Buffer.from(table);
    const earlier = text.lastIndexOf(text.subarray(count - window), count - window - 1);
    // In sink play heap 0 follows no rule, so a window that holds it proves nothing.
    if (earlier < 1) continue;
    const period = count - window - earlier;
    let preperiod = earlier;
    while (preperiod > 0 && table[preperiod - 1] === table[preperiod - 1 + period]) preperiod--;
    return { preperiod, period, table };
  }
  return undefined;
}
