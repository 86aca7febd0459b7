// Games of steps and rays, from the definition: plain recursion with a memo.

export function optionsAt(steps, rays, place) {
  const less = (vector, times) => place.map((heap, axis) => heap - times * vector[axis]);
  const isLegal = (option) => option.every((heap) => heap >= 0);
  const options = steps.map((step) => less(step, 1)).filter(isLegal);
  for (const ray of rays)
    for (let times = 1; isLegal(less(ray, times)); times++) options.push(less(ray, times));
  return options;
}

/** Every position of a box, with the last heap fastest. */
export function placesOf([side, ...rest]) {
  const tails = rest.length > 0 ? placesOf(rest) : [[]];
  return Array.from({ length: side }, (_, heap) => tails.map((tail) => [heap, ...tail])).flat();
}

/** `endValue` is that of a position with no move. With 1, the zeros lose in misere play. */
export function referenceBoard(steps, rays, shape, endValue = 0) {
  const known = new Map();
  const keyOf = (place) => place.reduce((key, heap) => 2 ** 17 * key + heap);
  function valueAt(place) {
    if (!known.has(keyOf(place))) {
      const seen = new Set(optionsAt(steps, rays, place).map(valueAt));
      let mex = seen.size === 0 ? endValue : 0;
      while (seen.has(mex)) mex++;
      known.set(keyOf(place), mex);
    }
    return known.get(keyOf(place));
  }
  return placesOf(shape).map(valueAt);
}
