// What is known of a game's period, and its repeating block.

import type { Period } from "grundy-wasm";
import type { JSX } from "preact";
import { andMore, counted, spell, valueInWords } from "../words.js";
import { OUTCOME_WORDS, type Shown } from "./compute.js";

const MOST_SHOWN = { cycle: 400, exceptions: 60, letters: 1200 };

export function periodWords(found: Period): string {
  const { preperiod, period, saltus, reason, observed, limit } = found;
  if (preperiod !== null && period !== null)
    return `Proven: preperiod ${spell(preperiod)}, period ${spell(period)}${saltus ? `, saltus ${spell(saltus)}` : ""}.`;
  if (!observed) return String(reason);
  const rise = observed.saltus > 0 ? `, with saltus ${spell(observed.saltus)},` : "";
  return `${reason} Up to ${spell(limit)}, a repeat every ${counted(observed.period, "heap")}${rise} is seen, and not proven.`;
}

interface RunsProps {
  readonly pattern: string;
  readonly shown: Shown;
  readonly preperiod: number | bigint;
}

function Runs({ pattern, shown, preperiod }: RunsProps): JSX.Element {
  return (
    <div id="block">
      <h3>The repeating block</h3>
      <p>
        From heap {spell(preperiod)} on, these runs come again and again for ever. A ^ says how many
        times{pattern.includes("∏") && ", and ∏ repeats a bracket for each value of its counter"}.
        {shown.isOutcomes && " P loses, and N wins."}
      </p>
      <p class="figures">
        {pattern.slice(0, MOST_SHOWN.letters)}
        {pattern.length > MOST_SHOWN.letters && " … and more"}
      </p>
    </div>
  );
}

export function Block({ shown }: { shown: Shown }): JSX.Element | null {
  if (typeof shown.period !== "object") return null;
  const { cycle, exceptions = [], preperiod, saltus } = shown.period.observed ?? shown.period;
  const { pattern } = shown.period;
  if (pattern) return <Runs pattern={pattern} shown={shown} preperiod={preperiod ?? 0} />;
  if (!cycle) return null;
  const words = cycle
    .slice(0, MOST_SHOWN.cycle)
    .map((value) => (shown.isOutcomes ? OUTCOME_WORDS[value] : value));
  return (
    <div id="block">
      <h3>The repeating block</h3>
      <p>
        From heap {spell(preperiod ?? 0)} on, this block of {counted(cycle.length, "heap")}{" "}
        {shown.period.proven ? "comes again and again for ever" : "seems to come again and again"}
        {saltus ? `, each time greater by ${spell(saltus)}, the saltus` : ""}:
      </p>
      <p class="figures">
        {words.join(" ")}
        {andMore(cycle.length, MOST_SHOWN.cycle)}
      </p>
      {exceptions.length === 0 ? (
        <p>There are no exceptions.</p>
      ) : (
        <details open={exceptions.length <= MOST_SHOWN.exceptions / 3}>
          <summary>
            Exceptions, the earlier heaps that depart from it: {spell(exceptions.length)}
          </summary>
          {exceptions
            .slice(0, MOST_SHOWN.exceptions)
            .map(({ heap, value }) => `heap ${heap} ${valueInWords(shown, value)}`)
            .join("; ")}
          {andMore(exceptions.length, MOST_SHOWN.exceptions)}.
        </details>
      )}
    </div>
  );
}
