// Quotients of a game, and homomorphisms between games, after Sato (1971).

import { InputError, quote } from "../../base/errors.js";
import { mix } from "../../base/random.js";
import { GraphBuilder, type Name, textOf } from "../../graphs/builder.js";
import { type Graph, type GraphOptions, insideOf, solveGraph } from "./graph.js";

export interface Quotient {
  /** A compatible class has its first member's name, and a semicompatible one is `*VALUE`. */
  readonly graph: Graph;
  /** The class of each position. */
  readonly classes: Map<string, string>;
}

export interface HomomorphismCheck {
  readonly ok: boolean;
  /** A position whose options' images are not its image's options. */
  readonly counterexample: {
    readonly position: string;
    readonly image: string;
    /** The image's options that no option maps to. */
    readonly missing: string[];
    /** The options' images that are not options of the image. */
    readonly extra: string[];
  } | null;
}

/** Each position's class under the greatest compatible relation, as the index of one member. */
export function compatibleClasses(game: Graph): Uint32Array {
  const { starts, options, order } = insideOf(game);
  const [classes, sizes, stamps, hashes] = [0, 0, 0, 0].map(() => new Uint32Array(order.length));
  // The classes so far, each as its member plus 1, by a hash of their options' classes in any order.
  const table = new Uint32Array(2 ** Math.ceil(Math.log2(2 * order.length + 1)));
  for (const position of order) {
    let hash = 0;
    for (let at = starts[position]; at < starts[position + 1]; at++) {
      const option = classes[options[at]];
      if (stamps[option] === position + 1) continue;
      stamps[option] = position + 1;
      sizes[position]++;
      hash = (hash + mix(option + 1)) & 0x3fffffff;
    }
    const isSame = (rival: number): boolean =>
      hashes[rival] === hash &&
      sizes[rival] === sizes[position] &&
      options
        .subarray(starts[rival], starts[rival + 1])
        .every((option) => stamps[classes[option]] === position + 1);
    let slot = hash % table.length;
    while (table[slot] > 0 && !isSame(table[slot] - 1)) slot = (slot + 1) % table.length;
    table[slot] ||= position + 1;
    classes[position] = table[slot] - 1;
    hashes[position] = hash;
  }
  return classes;
}

/**
 * The game of a game's classes. Under the greatest compatible relation, a class is the positions
 * whose options fall in the same classes. Under the greatest semicompatible one it is the positions
 * of one value, and the quotient is one heap of Nim.
 * @example
 * (await quotient(await graph("a b\nc d"), "compatible")).graph.names; // ["a", "b"]
 */
export async function quotient(
  game: Graph,
  relation: "compatible" | "semicompatible" = "compatible",
  options: GraphOptions = {},
): Promise<Quotient> {
  if (relation !== "compatible" && relation !== "semicompatible")
    throw new InputError(`A relation is compatible or semicompatible; got ${quote(relation)}.`);
  const inside = insideOf(game);
  const misere = options.misere ?? game.misere;
  if (relation === "semicompatible" && (misere || game.misere))
    throw new InputError("The semicompatible quotient keeps only the outcomes of normal play.");
  const keys = relation === "compatible" ? compatibleClasses(game) : inside.values;
  const builder = new GraphBuilder();
  const firsts = new Map<number, number>();
  const numbers = keys.map((key, position) => {
    if (!firsts.has(key)) firsts.set(key, position);
    return builder.position(
      relation === "compatible" ? game.names[firsts.get(key) ?? 0] : `*${key}`,
    );
  });
  for (const first of firsts.values()) {
    // The moves that every member of a value has are those to the lower values.
    for (const option of inside.options.subarray(inside.starts[first], inside.starts[first + 1]))
      if (relation === "compatible" || keys[option] < keys[first])
        builder.move(numbers[first], numbers[option]);
  }
  const classes = new Map(
    game.names.map((name, position) => [name, builder.names[numbers[position]]]),
  );
  return { graph: await solveGraph(builder, { ...options, misere }), classes };
}

/**
 * Whether a map sends each position's options onto the options of its image.
 * @throws {@link InputError} if the map leaves a position out, or sends one outside `onto`.
 * @example
 * const { graph: small, classes } = await quotient(game);
 * checkHomomorphism(game, small, classes).ok; // true
 */
export function checkHomomorphism(
  game: Graph,
  onto: Graph,
  map: ReadonlyMap<string, Name> | Readonly<Record<string, Name>> | ((name: string) => Name),
): HomomorphismCheck {
  const { starts, options } = insideOf(game);
  const given =
    typeof map === "function" || map instanceof Map ? map : new Map(Object.entries(map));
  const images = game.names.map((name) => {
    const image = typeof given === "function" ? given(name) : given.get(name);
    if (image === undefined) throw new InputError(`The map has no image for ${quote(name)}.`);
    return onto.at(textOf(image)).name;
  });
  for (const [index, image] of images.entries()) {
    const reached = new Set(
      Array.from(options.subarray(starts[index], starts[index + 1]), (option) => images[option]),
    );
    const missing = onto.optionsOf(image).filter((option) => !reached.delete(option));
    if (missing.length + reached.size > 0)
      return {
        ok: false,
        counterexample: { position: game.names[index], image, missing, extra: [...reached] },
      };
  }
  return { ok: true, counterexample: null };
}
