// The positions of a sum, whose games may be in files.

import { InputError, quote } from "../../base/errors.js";
import { type GameOptions, readGame, readPositions } from "../../io/readGames.js";
import type { Game } from "../../rulesets/parse.js";
import {
  type AnyPositionInput,
  severalPositions,
  splitPosition,
  splitSum,
} from "../../rulesets/position.js";
import { unquote } from "../../text/typed.js";
import type { Graph, GraphOptions } from "../graphs/graph.js";
import { roughCount } from "../parse.js";
import { readGraphFile } from "./graph.js";

export type SumOptions = GameOptions & GraphOptions;

/** The texts of the positions in a shell's words, and then in a file. */
export function splitWords(words: string[], path?: string): string[] {
  return splitSum(words).concat(path === undefined ? [] : readPositions(path));
}

/** Each game and each graph is read once. */
export async function readSum(texts: string[], options: SumOptions): Promise<AnyPositionInput[]> {
  const games = new Map<string, Game>();
  const graphs = new Map<string, Graph>();
  function gameFor(game: string): Game {
    // Only a file of moves cares how far it will be used.
    const own = game.includes("@") ? texts.filter((text) => text.includes(game)) : [];
    const heaps = own.map((text) => roughCount(splitPosition(text).place.split("/")[0]) + 1);
    const heapCount = heaps.reduce((most, count) => Math.max(most, count), 0);
    const read = readGame(game, { ...options, heapCount });
    games.set(game, read);
    return read;
  }
  async function inGraph(text: string): Promise<AnyPositionInput> {
    const [, path, name] = /^graph\s*:(.+?)@(.+)$/is.exec(unquote(text)) ?? [];
    if (path === undefined)
      throw new InputError(`A position in a graph is graph:FILE@NAME; got ${quote(text)}.`);
    const graph =
      graphs.get(path) ?? (await readGraphFile(unquote(path), { ...options, misere: false }));
    graphs.set(path, graph);
    return graph.at(name.trim());
  }
  const sum: AnyPositionInput[] = [];
  for (const text of texts) {
    if (/^graph\s*:/i.test(unquote(text))) {
      sum.push(await inGraph(text));
      continue;
    }
    const { game, place } = splitPosition(text);
    sum.push({ game: games.get(String(game)) ?? gameFor(String(game)), heap: place });
  }
  return sum;
}

/** The one position that a shell has split into these words. */
export async function readPosition(
  words: string[],
  options: SumOptions,
): Promise<AnyPositionInput> {
  if (words.filter((word) => /.@\d/.test(word)).length > 1) throw severalPositions();
  return (await readSum([words.join(" ")], options))[0];
}
