// The games that a command's words give.

import { roughCount } from "../api/parse.js";
import { InputError, quote } from "../base/errors.js";
import type { Game } from "../index.js";
import { type GameOptions, readGame } from "../io/readGames.js";
import { writeError } from "./output/notes.js";
import type { RunFlags } from "./run.js";

type GameFlags = RunFlags & { readonly misere?: boolean };

/** How the flags say that games and graphs are to be read. */
export function readingOf({
  readAs,
  header,
  misere,
  explain,
}: GameFlags): GameOptions & { header?: boolean } {
  return { readAs, header, misere, onExplain: explain ? writeError : undefined };
}

/** A shell splits a game into words. With no brackets, and commas in only some of the gaps, the last may have been meant apart. */
export function gameIn(words: string[], flags: GameFlags, heapCount?: number): Game {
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
  return readGame(text, { ...readingOf(flags), heapCount });
}

/** GAME and N. A shell splits `2 5 7` and `{2,5,7}` into words, so all but the last are the game. */
export function gameAndCountIn(words: string[], flags: GameFlags): { game: Game; count: string } {
  if (words.length < 2) throw new InputError("Give a game and a number of heaps, as in: 2,5,7 100");
  const count = words[words.length - 1];
  return { game: gameIn(words.slice(0, -1), flags, roughCount(count)), count };
}
