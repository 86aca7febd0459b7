// Small things that many folders do with lists of numbers.

export function mexOf(values: Iterable<unknown>): number {
  const seen = values instanceof Set ? values : new Set(values);
  let least = 0;
  while (seen.has(least)) least++;
  return least;
}

/** The length of the shortest block of which the list is whole copies. */
export function leastPeriodOf(list: readonly number[] | Int32Array): number {
  let period = 1;
  while (list.length % period !== 0 || list.some((item, index) => item !== list[index % period]))
    period++;
  return period;
}

/** A copy with more room, by default twice as much. */
export function grown<List extends Int32Array | Uint32Array | Float64Array>(
  list: List,
  length = 2 * list.length,
): List {
  const longer = new (list.constructor as new (length: number) => List)(length);
  longer.set(list);
  return longer;
}
