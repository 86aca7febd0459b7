// The value of one position.

import type { AnyPositionInput } from "../rulesets/position.js";
import { runCall } from "../runtime/runTask.js";
import { valueOfPosition } from "../sums/components.js";
import { contextFor } from "../sums/context.js";
import type { ValueOptions } from "../tables/reach.js";
import { checkedPosition } from "./positions.js";

/**
 * The Grundy value of a position. A game with a proven period reaches a heap of any size.
 * @throws {@link InputError} on a bad position.
 * @throws {@link RunError} if neither the table nor a proven period reaches the heap.
 * @example
 * await value("2,5,7@1e100"); // 1n
 * await value({ game: [2, 5, 7], heap: 7 }); // 3n
 */
export function value(input: AnyPositionInput, options: ValueOptions = {}): Promise<bigint> {
  return runCall(options, ["limit"], () => {
    const position = checkedPosition(input);
    return () => valueOfPosition(position, contextFor(options));
  });
}
