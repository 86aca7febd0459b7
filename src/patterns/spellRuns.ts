// A block in short: `0^7 1^7` for runs of one value, and `(0 1^2)^5` for a group that repeats.

/** Longer groups are not sought once so many parts have been compared. */
const MOST_COMPARISONS = 2 ** 24;

/** Folds each stretch in which a group of this length stands twice or more. Undefined if there is none. */
function folded(parts: string[], length: number): string[] | undefined {
  const result: string[] = [];
  let kept = 0;
  let first = 0;
  for (let at = length; at <= parts.length; at++) {
    if (at < parts.length && parts[at] === parts[at - length]) continue;
    const times = Math.floor((at - first) / length);
    if (times > 1) {
      while (kept < first) result.push(parts[kept++]);
      result.push(`(${parts.slice(first, first + length).join(" ")})^${times}`);
      kept = first + times * length;
    }
    first = Math.max(at - length + 1, kept);
    at = Math.max(at, first + length - 1);
  }
  return kept === 0 ? undefined : result.concat(parts.slice(kept));
}

/** The shortest groups are folded first, so longer ones may hold them. */
export function spellRuns(
  runs: readonly (readonly [number, number])[],
  spell: (value: number) => string,
): string {
  let parts = runs.map(([value, length]) => spell(value) + (length > 1 ? `^${length}` : ""));
  let comparisons = 0;
  let length = 2;
  while (2 * length <= parts.length && comparisons < MOST_COMPARISONS) {
    comparisons += parts.length;
    const shorter = folded(parts, length);
    parts = shorter ?? parts;
    length = shorter ? 2 : length + 1;
  }
  return parts.join(" ");
}
