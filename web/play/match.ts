// A match against the engine. The link has its start and its moves, and all else follows from those.

import {
  describeMove,
  InputError,
  type Option,
  optionsOf,
  type ParsedPosition,
  type Place,
  parseSum,
  playMove,
  type Solution,
  solve,
  spellPosition,
} from "grundy-wasm";
import type { Task, Work } from "../job.js";
import { usualName } from "../known.js";
import type { Fields } from "../link.js";

/** Every move is listed. */
const MOST_OPTIONS = 20_000;
export const MOST_HINTS = 20;

export type Position = ParsedPosition<Place>;
export type Choice = Option<bigint | string>;

export interface Match {
  readonly positions: readonly Position[];
  readonly options: readonly Choice[][];
  /** For each position, the one of the first sum that it came from. */
  readonly origins: readonly Position[];
  /** The moves so far, in words. */
  readonly log: readonly string[];
  /** Where in the sum the last move was made, and how many positions it left there. */
  readonly last?: { readonly index: number; readonly count: number };
  readonly isYours: boolean;
  readonly isOver: boolean;
  readonly solution?: Solution<bigint | string>;
}

export const nameOf = (position: Position): string =>
  `${usualName(position.game)}@${spellPosition(position)}`;

/** Each move is the number of a position and of one of its options, as in 0.3. */
export const movesIn = ({ moves }: Fields): string[] => (moves ? moves.split("_") : []);

export const isYoursAfter = ({ first }: Fields, moves: number): boolean =>
  (moves % 2 === 0) === (first !== "engine");

function allOptionsOf(position: Position): Choice[] {
  const options = optionsOf<bigint | string>(position, { moves: MOST_OPTIONS + 1 });
  if (options.length <= MOST_OPTIONS) return options;
  throw new InputError(`A position here has up to 20,000 moves, and ${nameOf(position)} has more.`);
}

function replay(input: Fields): Match {
  let positions = parseSum<Place>(input.now || input.sum);
  let origins = positions;
  let last: Match["last"];
  const log: string[] = [];
  for (const move of movesIn(input)) {
    const [index, choice] = move.split(".").map(Number);
    const from = positions[index];
    const option = from && optionsOf<bigint | string>(from, { moves: choice + 1 })[choice];
    if (!option)
      throw new InputError("This link has a move that cannot be made. Start a new game.");
    const who = isYoursAfter(input, log.length) ? "You" : "Engine";
    log.push(`${who}: in ${nameOf(from)}, ${describeMove(from, option)}.`);
    const left = playMove<Place>(from, option);
    positions = positions.toSpliced(index, 1, ...left);
    origins = origins.toSpliced(index, 1, ...left.map(() => origins[index]));
    last = { index, count: left.length };
  }
  const options = positions.map(allOptionsOf);
  const isOver = options.every(({ length }) => length === 0);
  return {
    positions,
    options,
    origins,
    log,
    last,
    isOver,
    isYours: isYoursAfter(input, log.length),
  };
}

async function compute(input: Fields, work: Work<Match>): Promise<Match> {
  const match = replay(input);
  work.show(match);
  const asked = { ...work.options, misere: input.misere !== "", moves: MOST_HINTS };
  return { ...match, solution: await solve(match.positions, asked) };
}

export const MATCH: Task<Match> = {
  name: "The engine's move",
  compute,
  controlOf: () => "sum",
  cures: { "no-values": 'For misère play, leave the prefix out and tick "Misère".' },
};

/** With no winning move, the engine makes the first that there is, and hopes for a mistake. */
export function engineMove({ options, solution }: Match): string {
  const winning = solution?.moves[0];
  if (!winning) return `${options.findIndex(({ length }) => length > 0)}.0`;
  const { component, to, pass, part } = winning;
  const isSame = (option: Choice): boolean =>
    option.heaps.join() === to.join() && option.pass === pass && option.part === part;
  return `${component}.${options[component].findIndex(isSame)}`;
}
