// What the Table view computes: a table or a board, its tally, and the game's period.

import type { Game, Period, Values } from "grundy-wasm";
import {
  InputError,
  outcomes,
  parseCount,
  parseGame,
  period,
  table,
  traitsOfGame,
} from "grundy-wasm";
import { inStretches, type Task, type Work } from "../job.js";
import type { Fields } from "../link.js";
import { spell } from "../words.js";

export interface Shown {
  /** With `misere:` before it, in misere play. */
  readonly game: Game;
  /** In misere play, the game without that. */
  readonly misereOf?: Game;
  /** If so, the values are 0 for a position that loses and 1 for one that wins. */
  readonly isOutcomes: boolean;
  /** The number of heaps, or the sides of a board. */
  readonly shape: readonly number[];
  readonly values: Values;
  readonly max: number;
  readonly milliseconds: number;
  /** How many heaps have each `barValues` values in a row. */
  readonly bars: Uint32Array;
  readonly barValues: number;
  /** The best that is known so far, or why it could not be sought. */
  readonly period?: Period | string;
}

const MOST_HEAPS = 5e7;
const MOST_CELLS = 2 ** 22;
const MOST_BARS = 1024;
const STRETCH = 2 ** 21;
const SHORT_LOOK = 2 ** 12;
const LONG_LOOK_MS = 15_000;
/** A longer block is not fetched. */
const MOST_BLOCK_HEAPS = 2 ** 20;
const MISERE = "misere:";

const cellsOf = (shape: readonly number[]): number => shape.reduce((cells, side) => cells * side);

function shapeOf(text: string, axes: number): number[] {
  const refuse = (message: string): InputError => new InputError(message, { field: "count" });
  let sides: number[];
  try {
    sides = (axes > 1 ? text.split(/[x×]/i) : [text]).map(parseCount);
  } catch (error) {
    throw refuse((error as Error).message);
  }
  const shape = sides.length === 1 ? new Array<number>(Math.max(axes, 1)).fill(sides[0]) : sides;
  const cells = cellsOf(shape);
  if (cells >= 1 && cells <= (axes > 1 ? MOST_CELLS : MOST_HEAPS)) return shape;
  throw refuse(
    axes > 1
      ? `This game is on ${axes} heaps, and the page shows 1 to ${spell(MOST_CELLS)} positions. Give a side such as 100, or ${axes === 2 ? "60x90" : "20x30x40"}.`
      : `The page shows 1 to ${spell(MOST_HEAPS)} heaps. The command goes further.`,
  );
}

async function outcomeTable(
  game: Game,
  shape: number[],
  { options }: Work<Shown>,
): Promise<Values> {
  const losing = await outcomes(game, shape, options);
  const values = new Uint8Array(cellsOf(shape)).fill(1);
  await inStretches(losing.length, STRETCH, (from, to) => {
    for (let index = from; index < to; index++) values[losing[index]] = 0;
  });
  return values;
}

async function tallyOf(values: Values): Promise<Pick<Shown, "max" | "bars" | "barValues">> {
  let max = 0;
  await inStretches(values.length, STRETCH, (from, to) => {
    for (let heap = from; heap < to; heap++) if (values[heap] > max) max = values[heap];
  });
  const barValues = Math.ceil((max + 1) / MOST_BARS);
  const bars = new Uint32Array(Math.floor(max / barValues) + 1);
  await inStretches(values.length, STRETCH, (from, to) => {
    for (let heap = from; heap < to; heap++) bars[(values[heap] / barValues) | 0]++;
  });
  return { max, bars, barValues };
}

/** A short look, and then one to the library's own limit, whatever the number of heaps shown. */
async function findPeriod(shown: Shown, { options, show }: Work<Shown>): Promise<Period | string> {
  const signal = AbortSignal.any([options.signal, AbortSignal.timeout(LONG_LOOK_MS)]);
  const asked = { ...options, signal, outcomes: shown.isOutcomes };
  let found: Period | string = `A period was not found in ${LONG_LOOK_MS / 1000} seconds.`;
  try {
    // Misere play of a game that splits heaps may not reach that far, and has a lower limit of its own.
    if (!shown.misereOf) found = await period(shown.game, { ...asked, limit: SHORT_LOOK });
    if (typeof found === "string" || !found.proven) found = await period(shown.game, asked);
  } catch (error) {
    if (options.signal.aborted || !signal.aborted) throw error;
  }
  if (typeof found === "string") return found;
  show({ ...shown, period: found });
  const { preperiod, period: length } = found.observed ?? found;
  return length !== null && Number(preperiod) + Number(length) <= MOST_BLOCK_HEAPS
    ? period(shown.game, { ...asked, signal: options.signal, limit: found.limit, show: true })
    : found;
}

function gamesOf(input: Fields): Pick<Shown, "game" | "misereOf"> {
  const typed = parseGame(input.game);
  if (typed.name.startsWith(MISERE))
    return { game: typed, misereOf: parseGame(typed.name.slice(MISERE.length)) };
  return input.misere ? { game: parseGame(MISERE + typed.name), misereOf: typed } : { game: typed };
}

async function compute(input: Fields, work: Work<Shown>): Promise<Shown> {
  const { options, show } = work;
  const games = gamesOf(input);
  const { game } = games;
  const { axes, hasValues } = traitsOfGame(game);
  const shape = shapeOf(input.count, axes);
  const isOutcomes = input.outcomes !== "" || !hasValues;
  const started = performance.now();
  const values = await (isOutcomes ? outcomeTable(game, shape, work) : table(game, shape, options));
  const milliseconds = performance.now() - started;
  const shown = { ...games, isOutcomes, shape, values, milliseconds, ...(await tallyOf(values)) };
  if (axes > 1) return shown;
  show(shown);
  const found = await findPeriod(shown, work).catch((error: Error) => {
    options.signal.throwIfAborted();
    return error.message;
  });
  return { ...shown, period: found };
}

export const TABLE: Task<Shown> = {
  name: "Table",
  compute,
  controlOf: (field) => (field === "count" ? "count" : "game"),
};

export const OUTCOME_WORDS = ["lose", "win"];

/** What is shown of one position, to follow its name. */
export function verdictOn({ isOutcomes }: Shown, value: number | bigint): string {
  if (!isOutcomes) return `has value ${value}`;
  return `is a ${value > 0 ? "win" : "loss"} for the player to move`;
}
