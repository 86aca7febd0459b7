// Why a position has its value: its options, and theirs.

import { InputError } from "../base/errors.js";
import type { Left } from "../game/ruleset.js";
import type { Component } from "../game/solver.js";
import { movesOf, type Position } from "../rulesets/index.js";
import type { AnyPositionInput } from "../rulesets/position.js";
import { runCall } from "../runtime/runTask.js";
import { componentsOf, theoremFor, valueOfPosition } from "../sums/components.js";
import { contextFor } from "../sums/context.js";
import type { ValueOptions } from "../tables/reach.js";
import type { CountInput } from "../text/numbers.js";
import { checkedPosition } from "./positions.js";
import { mostMoves } from "./solve.js";

export interface ExplainOptions extends ValueOptions {
  /** The most options to list; 20 by default. */
  readonly moves?: CountInput;
}

export interface Explanation<Place = bigint | string> {
  /** The least value that no option has. */
  readonly value: bigint;
  /** What each move leaves, and the value of that: of several heaps, the nim-sum of theirs. */
  readonly options: (Left<Place> & { readonly value: bigint })[];
  /** Whether there are more options than are listed. */
  readonly truncated: boolean;
}

/**
 * A position's value, with the options whose mex it is.
 * @throws {@link InputError} on a bad position.
 * @throws {@link RunError} if neither a table nor a proven period reaches the heap.
 * @example
 * await explain("2,5,7@5"); // { value: 2n, options: [{ to: [3n], value: 1n }, { to: [], value: 0n }], truncated: false }
 */
export function explain(
  input: AnyPositionInput,
  options: ExplainOptions = {},
): Promise<Explanation> {
  return runCall<Explanation>(options, ["moves", "limit"], () => {
    const most = mostMoves(options.moves ?? 20);
    const position = checkedPosition(input);
    const context = contextFor(options);
    return async () => {
      if (theoremFor(position, context))
        return { value: await valueOfPosition(position, context), options: [], truncated: true };
      const [component] = (await componentsOf([position], context)).values();
      return { value: component.valueAt(position.at), ...firstOptions(position, component, most) };
    };
  });
}

function firstOptions(
  position: Position,
  component: Component<unknown>,
  most: number,
): Omit<Explanation, "value"> {
  const options: Explanation["options"] = [];
  try {
    for (const move of movesOf(position)) {
      if (options.length === most) return { options, truncated: true };
      options.push({ ...move, value: component.valueAfter(position.at, move) });
    }
  } catch (error) {
    // A period may give the value of a heap whose options are past a limit.
    if (!(error instanceof InputError)) throw error;
    return { options, truncated: true };
  }
  return { options, truncated: false };
}
