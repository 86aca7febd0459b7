// Games from the command line, which may name files.

import { InputError, inField, quote, within } from "../../base/errors.js";
import { parseFile } from "../../io/files.js";
import { describeRules } from "../../rulesets/index.js";
import { type Game, gameOf } from "../../rulesets/parse.js";
import { parseText } from "../../rulesets/parseText.js";
import { contentLines, type Line, parseMovesFile } from "../../text/movesFile.js";
import { type CountInput, parseWhole } from "../../text/numbers.js";
import { writeError } from "../output/notes.js";
import type { RunFlags } from "../run.js";

const HEADINGS = /^[\s",;]*(games?|moves|sets?|names?)[\s",;]*$/i;

/** The lines of a file that has a game on each. */
export function gameLines(text: string): Line[] {
  const lines = [...contentLines(text)].filter(
    (line, index) => index > 0 || !HEADINGS.test(line.text),
  );
  if (lines.length === 0)
    throw new InputError("There is no game in this file. Give one to a line.");
  return lines;
}

/** Standard input can be read only once. */
const fileTexts = new Map<string, string>();

/** The heaps below `heapCount` will be asked for. */
export function readGame(
  text: string,
  { readAs, explain, misere }: RunFlags & { readonly misere?: boolean },
  heapCount?: number,
): Game {
  function load(path: string): Float64Array {
    const moves = fileTexts.get(path) ?? parseFile(path, (whole) => whole);
    if (path === "-") fileTexts.set(path, moves);
    return within(path, () => parseMovesFile(moves, { readAs, heapCount }));
  }
  const rules = inField("game", () => parseText(text, { load }));
  if (explain) writeError(describeRules(rules, misere));
  return gameOf(rules);
}

/** The count that a word gives, if any; whoever uses the word says what is wrong with it. */
export function roughCount(word: CountInput): number {
  try {
    return Number(parseWhole(word, "A count"));
  } catch {
    return 0;
  }
}

/** A shell splits a game into words. With no brackets, and commas in only some of the gaps, the last may have been meant apart. */
export function joinGame(words: string[]): string {
  const text = words.join(" ");
  const isSet = /^(\S+:)?[\d\s,-]+$/.test(text);
  if (
    isSet &&
    /\d,\d/.test(text) &&
    words.slice(1).some((word, gap) => /\d \d/.test(`${words[gap].at(-1)} ${word[0]}`))
  )
    throw new InputError(
      `The words ${quote(text)} could be one set of moves, or a set and something more. For one set, write ${text.replace(/[\s,]+/g, ",")}. A command takes one game, and a limit goes after --limit.`,
    );
  return text;
}

/** GAME and N. A shell splits `2 5 7` and `{2,5,7}` into words, so all but the last are the game. */
export function readGameAndCount(
  words: string[],
  flags: RunFlags & { readonly misere?: boolean },
): { game: Game; count: string } {
  if (words.length < 2) throw new InputError("Give a game and a number of heaps, as in: 2,5,7 100");
  const count = words[words.length - 1];
  return { game: readGame(joinGame(words.slice(0, -1)), flags, roughCount(count)), count };
}
