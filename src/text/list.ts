// The grammar of a list of moves.
//
//   list  = items, maybe in brackets, which may be in brackets in turn
//   items = item, and more after commas, semicolons or spaces
//   item  = a word, maybe quoted | word - word | word, ..., word
//
// Brackets that hold only some of the items make pairs or several sets, which is another kind of
// game. But `[[2], [5], [7]]` is how programs print a column.

import { InputError, quote } from "../base/errors.js";
import { plainText } from "./typed.js";

const TOKEN =
  /\\?([([{])|\\?([)\]}])|(\.{3,}|\\[lc]?dots\b)|((?:[^\s,;()[\]{}"'`‘’“”$\\.]|\.(?!\.\.)|\\(?![{}]|[lc]?dots))+)/g;
const DASH = / ?(?:–|—|(?<!\.)\.\.(?!\.)) ?| - /g;
const GROUPED = /(?<![\d.])[1-9]\d{0,2}(?:,0\d\d|['’\u2009\u202f]\d{3})(?!\d)/;
const PAIRS = { "(": ")", "[": "]", "{": "}" };

function severalSets(text: string): InputError {
  return new InputError(
    `Brackets hold only some of the moves in ${quote(text)}. For one set, give one list, as in 2,5,7. A game on two heaps has round brackets for each vector, as in (2,1),(1,3). Partizan games are not supported.`,
  );
}

/** Reads one list, which may come a line at a time. */
export class ListReader {
  /** The brackets that are open, and how many items came before each. */
  readonly #open: { readonly bracket: string; readonly after: number }[] = [];
  #count = 0;
  /** Whether brackets have closed that must hold every item. */
  #isWhole = false;

  #close(bracket: string, text: string): void {
    const group = this.#open.pop();
    if (!group) return;
    if (PAIRS[group.bracket as keyof typeof PAIRS] !== bracket) {
      throw new InputError(
        `The brackets ${group.bracket} and ${bracket} do not match. A range is written 1-4, with both its ends.`,
      );
    }
    const held = this.#count - group.after;
    if (held === 0 || (held === 1 && bracket === "]")) return;
    if (group.after > 0) throw severalSets(text);
    this.#isWhole = true;
  }

  /** The moves and ranges, still as text. */
  read(text: string): string[] {
    if (!this.#isWhole && /^\d+$/.test(text)) {
      this.#count++;
      return [text];
    }
    const grouped = GROUPED.exec(text) ?? GROUPED.exec(plainText(text));
    if (grouped)
      throw new InputError(
        `Write ${quote(grouped[0])} with no thousands separator, or as two moves.`,
      );
    const items: string[] = [];
    let hasDots = false;
    const tidy = plainText(text).replace(/\s+/g, " ").replace(DASH, "-");
    for (const { 1: opening, 2: closing, 3: dots, 4: word, index } of tidy.matchAll(TOKEN)) {
      if (opening && /[\d.]/.test(tidy[index - 1] ?? ""))
        throw new InputError(
          `A bracket follows a number in ${quote(text)}. Commas separate moves.`,
        );
      if (opening) this.#open.push({ bracket: opening, after: this.#count });
      else if (closing) this.#close(closing, text);
      else if (dots) hasDots = true;
      else if (this.#isWhole) throw severalSets(text);
      else {
        items.push(hasDots ? rangeTo(word, items) : word);
        hasDots = false;
        this.#count++;
      }
    }
    if (hasDots) {
      throw new InputError(
        "Dots do not say how a set goes on. Name an infinite set, such as squares, primes or powers:2, or list every move up to the last heap.",
      );
    }
    return items;
  }
}

/** The range that dots stand for. It takes the place of the last item. */
function rangeTo(last: string, items: string[]): string {
  const first = items.pop();
  const before = items.at(-1);
  if (first === undefined || (before !== undefined && Number(first) - Number(before) !== 1)) {
    throw new InputError(
      `The dots before ${quote(last)} may stand for more than one pattern. List the moves, or give consecutive ones as a range, like 1-4.`,
    );
  }
  return `${first}-${last}`;
}

export function splitMoves(text: string): string[] {
  return new ListReader().read(text);
}
