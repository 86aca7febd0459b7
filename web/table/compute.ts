// What the Table view computes: a table or a board, its tally, and the game's period.

import {
  type Game,
  InputError,
  type Period,
  parseCount,
  parseGame,
  traitsOfGame,
  type Values,
  type WholeTable,
} from "grundy-wasm";
import { cellsOf } from "../../src/base/board.js";
import { GrowingTable } from "../growing.js";
import { inStretches, pause, type Task, type Work } from "../job.js";
import { usualName } from "../known.js";
import type { Fields } from "../link.js";
import { spell } from "../words.js";
import { withPeriod } from "./findPeriod.js";

export interface Shown {
  /** With `misere:` before it, in misere play. */
  readonly game: Game;
  /** In misere play, the game without that. */
  readonly misereOf?: Game;
  /** If so, the values are 0 for a position that loses and 1 for one that wins. */
  readonly isOutcomes: boolean;
  /** The number of heaps that were asked for, or the sides of a board. */
  readonly shape: readonly number[];
  /** Those that are known so far. */
  readonly values: Values;
  readonly max: number;
  readonly milliseconds: number;
  /** How many heaps have each `barValues` values in a row. */
  readonly bars: Uint32Array;
  readonly barValues: number;
  /** The best that is known so far, or why it could not be sought. */
  readonly period?: Period | string;
  /** Every heap, if the period is too long for a table. */
  readonly whole?: WholeTable;
}

const MOST_HEAPS = 5e7;
const MOST_CELLS = 2 ** 22;
const MOST_BARS = 1024;
const STRETCH = 2 ** 18;
/** A table that is not finished by then is shown as far as it has come, and again now and then. */
const SHOW_MS = 500;
const MISERE = "misere:";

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
  const table = new GrowingTable({ game, shape, isOutcomes });
  async function soFar(): Promise<Shown> {
    const { values } = table;
    const milliseconds = performance.now() - started;
    return { ...games, isOutcomes, shape, values, milliseconds, ...(await tallyOf(values)) };
  }
  const filled = table.fill(options).then(() => true);
  for (let known = 0; !(await Promise.race([filled, pause(SHOW_MS)])); ) {
    if (axes > 1 || table.values.length === known) continue;
    known = table.values.length;
    show(await soFar());
  }
  const shown = await soFar();
  await pause(0);
  if (axes > 1) return shown;
  show(shown);
  return withPeriod(shown, work).catch((error: Error) => {
    options.signal.throwIfAborted();
    return { ...shown, period: `No period is proven. ${error.message}` };
  });
}

export const TABLE: Task<Shown> = {
  name: "Table",
  compute,
  controlOf: (field) => (field === "count" ? "count" : "game"),
};

export const isFinished = ({ values, shape }: Shown): boolean => values.length === cellsOf(shape);

export const OUTCOME_WORDS = ["lose", "win"];

export const fileNameOf = ({ game, isOutcomes }: Shown): string =>
  usualName(game) + (isOutcomes ? "-outcomes" : "");
