// Misere play of sums of heaps, from the definition.

import { mexOf } from "./games.js";

/** `optionsOf` gives each move of a component as the components that it leaves. */
export function misereValues(optionsOf) {
  const known = new Map();
  return function valueOfSum(sum) {
    const key = sum.toSorted().join(" ");
    if (!known.has(key)) {
      const options = sum.flatMap((component, index) =>
        optionsOf(component).map((left) => valueOfSum(sum.toSpliced(index, 1, ...left))),
      );
      known.set(key, options.length === 0 ? 1 : mexOf(options));
    }
    return known.get(key);
  };
}
