// Refuses an option that would be ignored while the caller takes it to be obeyed.

import { distance } from "fastest-levenshtein";
import { InputError, quote } from "../errors.js";

const COMMON = ["signal", "onProgress", "threads", "pool", "kernel"];
/** These ask another question, so a call that does not take one must not answer without it. */
const CHANGE_THE_ANSWER = new Map([
  [
    "misere",
    "solve() and graph() take it. For the outcomes of one heap, write the game as misere:2,5,7.",
  ],
  ["sink", "Write the game as sink:2,5,7."],
  ["variant", "Write the variant before the game, or in a search's family."],
  ["seeds", "Write the game as losing:-4,-8:1,11,12."],
  ["from", "table() and stream() start at any heap."],
  ["start", "table() and stream() start at any heap, with their option from."],
  ["offset", "table() and stream() start at any heap, with their option from."],
  ["to", "stream() takes a range."],
  ["cap", "A cap is part of a position: take:2@100/7."],
  ["outcomes", "outcomes() gives the losing heaps."],
  ["unordered", "count() takes it."],
  ["where", "search() takes a condition."],
]);

const letters = (word: string): string => [...word].sort().join("");

function isNear(key: string, known: string): boolean {
  const word = known.toLowerCase();
  if (key === word || key === `${word}s`) return true;
  if (word.length < 5) return word.length === 4 && letters(key) === letters(word);
  return distance(key, word) <= (word.length > 7 ? 2 : 1) || letters(key) === letters(word);
}

/** Any other key is the caller's own, and is ignored. `own` are the call's keys beside the common ones. */
export function checkKeys(options: object, ...own: string[]): void {
  if (typeof options !== "object" || options === null)
    throw new InputError(
      `The options are an object, such as { threads: 2 }; got ${quote(options)}.`,
    );
  for (const key of Object.keys(options)) {
    if (own.includes(key) || COMMON.includes(key) || key === "onNotice") continue;
    const given: unknown = Reflect.get(options, key);
    if (given === undefined) continue;
    const plain = key
      .normalize("NFD")
      .toLowerCase()
      .replace(/[^a-z\d]/g, "");
    const meant = [...own, ...COMMON].find((known) => isNear(plain, known));
    if (meant)
      throw new InputError(`There is no option ${quote(key)}. Did you mean ${quote(meant)}?`);
    const [, cure] = [...CHANGE_THE_ANSWER].find(([name]) => isNear(plain, name)) ?? [];
    if (cure && given) throw new InputError(`This call has no option ${quote(key)}. ${cure}`);
  }
}
