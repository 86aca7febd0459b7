// The period of the game that is shown, with its block or its pattern.

import {
  InputError,
  type Period,
  period,
  traitsOfGame,
  type WholeTable,
  wholeTable,
} from "grundy-wasm";
import { inStretches, pause, type Work } from "../job.js";
import type { Shown } from "./compute.js";

type Options = Work<Shown>["options"];

const STRETCH = 2 ** 18;
const SHORT_LOOK = 2 ** 12;
const LONG_LOOK_MS = 15_000;
/** A longer block is not fetched heap by heap. */
const MOST_BLOCK_HEAPS = 2 ** 20;
/** From here on, the library spells a block by its runs. */
const LEAST_PATTERN_HEAPS = 2 ** 24;

/** Up to the end of the first period. */
export function heapsOf(found: Period): number {
  const { preperiod, period: length } = found.observed ?? found;
  return length === null ? Number.NaN : Number(preperiod) + Number(length);
}

function forLongLook(options: Options, outcomes: boolean): Options & { outcomes: boolean } {
  const signal = AbortSignal.any([options.signal, AbortSignal.timeout(LONG_LOOK_MS)]);
  return { ...options, signal, outcomes };
}

/** A short look, and then one to the library's own limit, whatever the number of heaps shown. */
async function lookFor(
  { game, misereOf, isOutcomes }: Shown,
  options: Options,
): Promise<Period | string> {
  const asked = forLongLook(options, isOutcomes);
  const { signal } = asked;
  let found: Period | undefined;
  try {
    const isSlow = misereOf && traitsOfGame(misereOf).splits;
    if (!isSlow) found = await period(game, { ...asked, limit: SHORT_LOOK });
  } catch (error) {
    // A slow game does not reach that far, and has a lower limit of its own.
    if (!(error instanceof InputError) && !signal.aborted) throw error;
  }
  try {
    return found?.proven ? found : await period(game, asked);
  } catch (error) {
    if (options.signal.aborted || !signal.aborted) throw error;
    return found ?? `A period was not found in ${LONG_LOOK_MS / 1000} seconds.`;
  }
}

/** A repeat that is only observed may end within the table on show. */
async function withoutFalseRepeat(found: Period, { values }: Shown): Promise<Period> {
  if (!found.observed) return found;
  const { preperiod, period: length, saltus } = found.observed;
  let holds = true;
  await inStretches(values.length, STRETCH, (from, to) => {
    for (let heap = Math.max(from, preperiod + length); holds && heap < to; heap++)
      holds = values[heap] === values[heap - length] + saltus;
  });
  return holds ? found : { ...found, observed: null };
}

/** The heaps of a period that is too long for a table, if the game has a pattern. */
async function wholeOf(shown: Shown, options: Options): Promise<WholeTable | undefined> {
  const asked = forLongLook(options, shown.isOutcomes);
  return wholeTable(shown.game, asked).catch(() => void options.signal.throwIfAborted());
}

export async function withPeriod(shown: Shown, { options, show }: Work<Shown>): Promise<Shown> {
  await pause(0);
  const sought = await lookFor(shown, options);
  if (typeof sought === "string") return { ...shown, period: sought };
  const found = await withoutFalseRepeat(sought, shown);
  show({ ...shown, period: found });
  const heaps = heapsOf(found);
  const asked = { ...options, outcomes: shown.isOutcomes, show: true };
  if (heaps <= MOST_BLOCK_HEAPS)
    return { ...shown, period: await period(shown.game, { ...asked, limit: found.limit }) };
  const whole = found.proven ? await wholeOf(shown, options) : undefined;
  show({ ...shown, period: found, whole });
  const isSpelt = whole && heaps > LEAST_PATTERN_HEAPS;
  return { ...shown, whole, period: isSpelt ? await period(shown.game, asked) : found };
}
