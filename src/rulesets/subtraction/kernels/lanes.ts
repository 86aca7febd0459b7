// The cost and memory of assembly/values/lanes/. Its variant is the number of octets: eight values each.

import { roundUp } from "../../../engine/instance.js";
import {
  LANES_BLOCK,
  LANES_MASKS_BYTES,
  LANES_OCTETS,
  LANES_OCTETS_BYTES,
} from "../../../generated/layout.js";
import { countBelow } from "../../../text/moves.js";
import type { Cost, Kernel } from "./kernel.js";

/** A plane pays only while it stays in the first-level cache. */
const nearHeaps = (octets: number): number => (octets <= 2 ? 8192 : LANES_BLOCK);

export const lanes: Kernel = {
  name: "lanes",
  block: LANES_BLOCK,
  costs({ moves, shares }) {
    const tiny = moves[0] < 8 ? countBelow(moves, 17) : 0;
    const small = countBelow(moves, 64);
    const serial = tiny > 0 ? 2 : small > 0 ? 0.4 : 0;
    const costs: Cost[] = [];
    for (let octets = 1, past = 1; octets <= LANES_OCTETS && past > 1e-9; octets++) {
      for (let value = 8 * octets - 8; value < 8 * octets; value++) past -= shares[value] ?? 0;
      const near = countBelow(moves, nearHeaps(octets) + 1);
      const perPlane = 0.3 + serial + 0.035 * (near + small - 2 * tiny);
      const plain = Math.max(past, 0) * (40 + 1.2 * moves.length);
      costs.push({
        variant: octets,
        gather: (moves.length - near) * (octets <= 2 ? 0.03 * octets : 0.035 + 0.022 * octets),
        finish: Math.ceil(octets / 2) * perPlane + plain,
      });
    }
    return costs;
  },
  setup({ allMoves, valueLimit }, octets) {
    const near = roundUp(allMoves[countBelow(allMoves, nearHeaps(octets) + 1) - 1] ?? 0, 256);
    return {
      own: { octets, nearHeaps: near },
      sharedBytes: LANES_MASKS_BYTES + roundUp(octets, 2) * (near + LANES_BLOCK + 64),
      scratchBytes: LANES_OCTETS_BYTES + valueLimit + 1,
    };
  },
};
