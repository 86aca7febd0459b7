// A family that the caller lists, game by game. Its chunks carry their games' names.

import { InputError, isList, quote, within } from "../../base/errors.js";
import { resolve, setOf } from "../../game/jobs.js";
import { spellRules } from "../../rulesets/index.js";
import { type GameInput, rulesOf } from "../../rulesets/parse.js";
import type { SearchChunk } from "../chunk.js";
import type { SearchPlan } from "../plan.js";
import { requestFor } from "../question.js";
import {
  chunkSize,
  type Entry,
  type FamilyContext,
  type GameFamily,
  type GameNames,
} from "./family.js";
import { batchesOf } from "./setBySet.js";

const MOST_IN_CHUNK = { games: 2 ** 10, characters: 2 ** 20 };

/** The name of a game of a list, once it is checked. */
export function checkedName(game: GameInput, plan: SearchPlan): string {
  const { variant } = plan;
  const name = spellRules(rulesOf(game));
  if (variant && !/^\d[^.]*$/.test(name))
    throw new InputError(`A search's variant applies only to a plain set of moves.`);
  requestFor(rulesOf(variant + name), plan);
  return variant + name;
}

/** A caller's list. Its games are checked as they are read, since it may be long. */
export function namesOf(games: Iterable<GameInput>, plan: SearchPlan): GameNames {
  if (!isList(games))
    throw new InputError(
      `The games are a list, such as ["2,5,7", [1, 3, 4]]; got ${quote(games)}.`,
    );
  return {
    length: Array.isArray(games) ? games.length : undefined,
    *[Symbol.iterator]() {
      let index = 0;
      for (const game of games) yield within(`Game ${index++}`, () => checkedName(game, plan));
    },
  };
}

function entryOf(name: string, { variant }: SearchPlan): Entry {
  const rules = rulesOf(name);
  const set = setOf(resolve(rules, "outcomes"));
  return { moves: set?.moves ?? [], rules: set?.variant === variant ? undefined : rules };
}

export function listFamily({ plan, variant }: FamilyContext): GameFamily {
  return {
    parameterNames: [],
    listsSaltus: true,
    count: (list) => list?.length,
    *entries(list = []) {
      for (const name of list) yield entryOf(name, plan);
    },
    *chunks({ from, to, total }, chunking, list = []) {
      const size = chunkSize(total, total, {
        ...chunking,
        ofRest: chunking.ofAll,
        most: MOST_IN_CHUNK.games,
      });
      let index = 0;
      let characters = 0;
      let games: string[] = [];
      for (const game of list) {
        if (index >= to) break;
        if (index++ < from) continue;
        games.push(game);
        characters += game.length;
        if (games.length < size && characters < MOST_IN_CHUNK.characters) continue;
        yield { kind: "names", from: index - games.length, count: games.length, games };
        games = [];
        characters = 0;
      }
      if (games.length > 0)
        yield { kind: "names", from: index - games.length, count: games.length, games };
    },
    holds(chunk) {
      if (chunk.kind !== "names") return false;
      for (const game of chunk.games) checkedName(game, { ...plan, variant: "" });
      return chunk.games.length === chunk.count;
    },
    batches: ({ games }: SearchChunk<"names">, solver) =>
      batchesOf(
        games.map((name) => entryOf(name, plan)),
        variant,
        solver,
      ),
  };
}
