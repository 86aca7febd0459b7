// The moves of the chosen position, the winning ones first, and why it has its value.

import {
  describeMove,
  explain,
  InputError,
  type Option,
  optionsOf,
  type ParsedPosition,
  type Place,
  parsePosition,
  positionInTable,
  solve,
  spellPosition,
  traitsOfGame,
} from "grundy-wasm";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { type Job, Jobs, type Work } from "../job.js";
import type { Fields } from "../link.js";
import { Status } from "../status.js";
import { spell, valueInWords } from "../words.js";
import type { Shown } from "./compute.js";
import { type Read, readFromTable } from "./fromTable.js";

const MOST_OPTIONS = 40;

interface Listed {
  readonly words: string;
  readonly to: readonly (bigint | string)[];
  readonly wins: boolean;
  readonly value?: bigint;
}

export interface Working {
  readonly name: string;
  /** For outcomes, only whether it is 0 counts. */
  readonly value: bigint;
  readonly moves: readonly Listed[];
  readonly isCut: boolean;
}

type Position = ParsedPosition<Place>;
type Options = Work<Working>["options"];
type Found = Pick<Working, "value" | "isCut"> & { winning: Listed[]; others: Listed[] };

const listed = (position: Position, move: Option<bigint | string>, wins: boolean): Listed => ({
  words: describeMove(position, move),
  to: move.heaps,
  wins,
});

async function bySolving(position: Position, misere: boolean, options: Options): Promise<Found> {
  const asked = { ...options, moves: MOST_OPTIONS };
  const { outcome, moves, truncated } = await solve([position], { ...asked, misere });
  const winning = moves.map((move) => listed(position, { ...move, heaps: move.to }, true));
  if (misere) {
    const all = optionsOf(position, { moves: MOST_OPTIONS + 1 });
    const others = all.map((move) => listed(position, move, false));
    return { value: BigInt(outcome === "N"), winning, others, isCut: truncated };
  }
  const explained = await explain(position, asked);
  return {
    value: explained.value,
    winning: winning.map((move) => ({ ...move, value: 0n })),
    others: explained.options.map(({ value, ...move }) => ({
      ...listed(position, { ...move, heaps: move.to }, value === 0n),
      value,
    })),
    isCut: explained.truncated,
  };
}

function byReading(shown: Shown, position: Position, { value, options, values }: Read): Found {
  const first = (isWanted: (option: number) => boolean): Listed[] =>
    [...options.keys()]
      .filter(isWanted)
      .slice(0, MOST_OPTIONS + 1)
      .map((option) => ({
        ...listed(position, options[option], values[option] === 0),
        value: shown.isOutcomes ? undefined : BigInt(values[option]),
      }));
  return {
    value: BigInt(value),
    winning: first((option) => values[option] === 0),
    others: first(() => true),
    isCut: false,
  };
}

async function workOut(shown: Shown, text: string, options: Options): Promise<Working> {
  const game = shown.misereOf ?? shown.game;
  const isEntry =
    /^\d+$/.test(text) && Number(text) < shown.values.length && shown.shape.length === 1;
  const position = isEntry
    ? positionInTable<Place>(game, [Number(text)])
    : parsePosition<Place>({ game, heap: text });
  const read = readFromTable(shown, position);
  // No sum takes a game with an ending of its own.
  if (!read && !traitsOfGame(game).hasValues)
    throw new InputError(`Choose a heap from 0 to ${spell(shown.values.length - 1)}.`);
  const { value, winning, others, isCut } = read
    ? byReading(shown, position, read)
    : await bySolving(position, shown.misereOf !== undefined, options);
  const known = new Set(winning.map(({ words }) => words));
  const moves = [...winning, ...others.filter(({ words }) => !known.has(words))];
  const { heap, cap } = position;
  const isHeap = typeof heap === "bigint" && cap === undefined;
  return {
    name: isHeap ? `Heap ${spell(heap)}` : `Position ${spellPosition(position)}`,
    value,
    moves: moves.slice(0, MOST_OPTIONS),
    isCut: isCut || moves.length > MOST_OPTIONS,
  };
}

/** The job for the position that is chosen, if one is. */
export function useWorking(shown: Shown, text: string): Job<Working> | undefined {
  // The table may grow meanwhile.
  const latest = useRef(shown);
  latest.current = shown;
  const jobs = useMemo(() => {
    const compute = ({ heap }: Fields, { options }: Work<Working>) =>
      workOut(latest.current, heap, options);
    return new Jobs({ name: "Options", compute }, 8);
  }, [shown.game]);
  return text === "" ? undefined : jobs.of({ heap: text });
}

function conclusion({ isOutcomes }: Shown, { value, moves, isCut }: Working): string {
  if (moves.length === 0 && !isCut)
    return isOutcomes ? "It has no move." : "It has no move, so its value is 0.";
  const more = isCut ? `The list is cut after ${moves.length} moves. ` : "";
  if (isOutcomes) return `${more}${value > 0n ? "It has a winning move." : "No move wins."}`;
  const seen = [...new Set(moves.map((move) => Number(move.value)))].sort((a, b) => a - b);
  const among = isCut ? "the values of all the options" : `{${seen.join(", ")}}`;
  return `${more}The mex of ${among}, the least whole number that is not among them, is ${value}.`;
}

function remarkOn({ isOutcomes }: Shown, { wins, value }: Listed): string {
  if (isOutcomes) return wins ? "a winning move" : "not a winning move";
  return wins ? "value 0, a winning move" : `value ${value}`;
}

export function OptionList({ shown, job }: { shown: Shown; job: Job<Working> }): JSX.Element {
  const working = job.result.value;
  if (!working) return <Status job={job} />;
  const splits = shown.shape.length === 1 && working.moves.some(({ to }) => to.length > 1);
  return (
    <>
      <h4>
        {working.name} {valueInWords(shown, working.value)}
      </h4>
      <ul class="options">
        {working.moves.map((move) => (
          <li key={move.words} class={move.wins ? "wins" : ""}>
            {move.words}: {remarkOn(shown, move)}
          </li>
        ))}
      </ul>
      <p>
        {conclusion(shown, working)}
        {splits &&
          !shown.isOutcomes &&
          " The value of several heaps is the nim-sum of theirs: their sum in binary, without carrying."}
      </p>
    </>
  );
}
