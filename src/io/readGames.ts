// Games whose text may name files, and files of games or positions.

import { InputError, inField, within } from "../base/errors.js";
import { describeRules } from "../rulesets/index.js";
import { type Game, gameOf } from "../rulesets/parse.js";
import { parseText } from "../rulesets/parseText.js";
import { splitPosition, splitSumText } from "../rulesets/position.js";
import { parseMovesFile, type ReadAs } from "../text/movesFile.js";
import { inRow, rowsOf } from "../text/rows.js";
import { unquote } from "../text/typed.js";
import { parseFile } from "./files.js";

export interface GameOptions {
  readonly readAs?: ReadAs;
  /** The heaps below this will be asked for. */
  readonly heapCount?: number;
  /** Hears the game's rules in words: with `misere`, as they are in misere play. */
  readonly onExplain?: (rules: string) => void;
  readonly misere?: boolean;
}

/** Standard input can be read only once. */
let inputText: string | undefined;

export function readGame(text: string, options: GameOptions): Game {
  function load(path: string): Float64Array {
    const moves = (path === "-" ? inputText : undefined) ?? parseFile(path, (whole) => whole);
    if (path === "-") inputText = moves;
    return within(path, () => parseMovesFile(moves, options));
  }
  const rules = inField("game", () => parseText(text, { load }));
  options.onExplain?.(describeRules(rules, options.misere));
  return gameOf(rules);
}

const GAMES_HEADING = /^[\s",;]*(games?|moves|sets?|names?)[\s",;]*$/i;

/** A game to a line. What `use` finds wrong with one is also said of its line. */
export function readGames<T>(
  path: string,
  options: GameOptions,
  use: (game: Game, index: number) => T,
): T[] {
  return parseFile(path, (text) => {
    const rows = [...rowsOf(text)].filter(
      (row, index) => index > 0 || !GAMES_HEADING.test(row.text),
    );
    if (rows.length === 0)
      throw new InputError("There is no game in this file. Give one to a line.");
    return rows.map((row, index) => inRow(row, () => use(readGame(row.text, options), index)));
  });
}

/** A position to a line, or several with spaces or plus signs between. */
export function readPositions(path: string): string[] {
  return parseFile(path, (text) => {
    const positions: string[] = [];
    for (const line of rowsOf(text)) {
      if (/^[\w,.:-]+@\d+$/.test(line.text)) {
        positions.push(line.text);
        continue;
      }
      // A spreadsheet leaves empty cells at a line's end.
      const cells = unquote(line.text.replace(/(?<![\s,;])[\s,;]+$/, ""));
      if (positions.length === 0 && /^(positions?|components?|sum)$/i.test(cells)) continue;
      for (const position of splitSumText(cells)) {
        if (!/.@./.test(position)) inRow(line, () => splitPosition(position));
        positions.push(position);
      }
    }
    if (positions.length > 0) return positions;
    throw new InputError("There is no position in this file. Give one to a line, as in nim@4.");
  });
}
