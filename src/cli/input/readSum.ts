// The positions of a sum, from the command line or a file.

import { InputError } from "../../base/errors.js";
import { parseFile } from "../../io/files.js";
import type { GameInput } from "../../rulesets/parse.js";
import type { AnyPositionInput } from "../../rulesets/position.js";
import { splitPosition, splitSumText } from "../../rulesets/position.js";
import type { RunOptions } from "../../runtime/options.js";
import { contentLines, inLine } from "../../text/movesFile.js";
import { unquote } from "../../text/typed.js";
import type { RunFlags } from "../run.js";
import { readGame, roughCount } from "./game.js";
import { namesFile, positionInFile } from "./readGraph.js";

/** A position to a line, or several with spaces or plus signs between. */
export function positionsIn(path: string): string[] {
  return parseFile(path, (text) => {
    const positions: string[] = [];
    for (const line of contentLines(text)) {
      if (/^[\w,.:-]+@\d+$/.test(line.text)) {
        positions.push(line.text);
        continue;
      }
      // A spreadsheet leaves empty cells at a line's end.
      const cells = unquote(line.text.replace(/(?<![\s,;])[\s,;]+$/, ""));
      if (positions.length === 0 && /^(positions?|components?|sum)$/i.test(cells)) continue;
      for (const position of splitSumText(cells)) {
        if (!/.@./.test(position)) inLine(line, () => splitPosition(position));
        positions.push(position);
      }
    }
    if (positions.length > 0) return positions;
    throw new InputError("There is no position in this file. Give one to a line, as in nim@4.");
  });
}

/** Each game is read once. */
export async function readSum(
  texts: string[],
  flags: RunFlags,
  options: RunOptions,
): Promise<AnyPositionInput[]> {
  const games = new Map<GameInput, GameInput>();
  /** Only a file of moves cares how far it will be used. */
  const heapsOf = (game: string): number =>
    texts.reduce(
      (most, text) =>
        text.includes(game)
          ? Math.max(most, roughCount(splitPosition(text).place.split("/")[0]) + 1)
          : most,
      0,
    );
  function gameFor(game: string): GameInput {
    const read = readGame(game, flags, game.includes("@") ? heapsOf(game) : 0);
    games.set(game, read);
    return read;
  }
  const sum: AnyPositionInput[] = [];
  for (const text of texts) {
    if (namesFile(text)) {
      sum.push(await positionInFile(text, flags, options));
      continue;
    }
    const { game, place } = splitPosition(text);
    const read = games.get(game) ?? gameFor(String(game));
    sum.push({ game: read, heap: place });
  }
  return sum;
}
