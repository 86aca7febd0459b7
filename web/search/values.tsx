// The tables of a search's games as one picture, with a row for each game.

import { type SearchRow, traitsOfGame } from "grundy-wasm";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Tick } from "../form.js";
import { GrowingTable } from "../growing.js";
import { Job, type Work } from "../job.js";
import { amend, type Fields, go, state } from "../link.js";
import { leastValues } from "../picture/cells.js";
import { OUTCOMES, VALUES } from "../picture/colours.js";
import { Picture } from "../picture/picture.js";
import type { Axis, Scene } from "../picture/scene.js";
import { Status } from "../status.js";
import { spell, valueInWords } from "../words.js";
import { tableOfGame } from "./compute.js";

const MOST_GAMES = 1024;
const MOST_CELLS = 2 ** 23;
const LEAST_HEAPS = 200;
/** The picture is so many times as wide as the greatest move. */
const WINDOWS = 2;
const USUAL_HEIGHT = 400;
const SHOW_MS = 500;

function gamesAxis(rows: readonly SearchRow[]): Axis {
  const names = Object.keys(rows[0].parameters ?? {});
  const tuples = rows.map(({ parameters = {} }) => Object.values(parameters));
  const [[first], [second] = [first + 1]] = tuples;
  const step = second - first;
  const axis = { name: names.join(", ") || "game", cells: rows.length };
  if (names.length === 1 && step > 0 && tuples.every(([at], row) => at === first + step * row))
    return { ...axis, first, step };
  return { ...axis, words: rows.map(({ game }, row) => tuples[row].join(", ") || game) };
}

function sceneOf(
  rows: readonly SearchRow[],
  values: Uint32Array,
  heaps: number,
  isOutcomes: boolean,
): Scene {
  return {
    x: { name: "heap", cells: heaps },
    y: gamesAxis(rows),
    scale: isOutcomes ? OUTCOMES : VALUES,
    ...leastValues(values, heaps),
    describe(x, y) {
      const value = values.at(y.from * heaps + x.from);
      if (value === undefined) return "";
      return `In ${rows[y.from].game}, heap ${spell(x.from)} ${valueInWords({ isOutcomes }, value)}.`;
    },
  };
}

async function compute(
  rows: readonly SearchRow[],
  input: Fields,
  { options, show }: Work<Scene>,
): Promise<Scene> {
  const greatestMove = Math.max(...rows.map(({ moves }) => moves.at(-1) ?? 0));
  const heaps = Math.min(
    Math.max(WINDOWS * greatestMove, LEAST_HEAPS),
    Math.floor(MOST_CELLS / rows.length),
  );
  const isOutcomes = input.outcomes !== "" || !traitsOfGame(rows[0].game).hasValues;
  const values = new Uint32Array(rows.length * heaps);
  let due = performance.now() + SHOW_MS;
  for (const [index, { game }] of rows.entries()) {
    const table = new GrowingTable({ game, shape: [heaps], isOutcomes });
    await table.fill({ signal: options.signal });
    values.set(table.values, index * heaps);
    if (performance.now() < due) continue;
    options.onProgress({ done: index, total: rows.length });
    show(sceneOf(rows, values.subarray(0, (index + 1) * heaps), heaps, isOutcomes));
    due = performance.now() + SHOW_MS;
  }
  return sceneOf(rows, values, heaps, isOutcomes);
}

interface ValuesProps {
  /** Those of a search that has stopped. */
  readonly all: readonly SearchRow[];
  readonly input: Fields;
}

/** So that Back shows a picture again. */
const jobs = new WeakMap<object, Job<Scene>>();

function Drawn({ all, kept, input }: ValuesProps & { kept: readonly SearchRow[] }): JSX.Element {
  const rows = kept.slice(0, MOST_GAMES);
  const task = {
    name: "A family's values",
    compute: (_: Fields, work: Work<Scene>) => compute(rows, input, work),
  };
  const job = jobs.get(all) ?? new Job(task, input);
  jobs.set(all, job);
  useEffect(() => () => job.cancel(), [job]);
  const scene = job.result.value;
  return (
    <>
      {job.phase.value !== "done" && <Status job={job} />}
      <p class="note">
        From {rows[0].game} at the top to {rows[rows.length - 1].game}.
        {rows.length < kept.length &&
          ` These are the first ${spell(rows.length)} games, of ${spell(kept.length)}.`}
      </p>
      {scene && (
        <Picture
          id="family"
          prefix="values-"
          label="The table of each game, as colours"
          scene={scene}
          height={Math.max(rows.length, Math.min(24 * rows.length, USUAL_HEIGHT))}
          file="family"
          hint="Click a game to open it."
          onPick={(x, y) =>
            go("table", { ...tableOfGame(rows[y.from], input), heap: String(x.from) })
          }
        />
      )}
    </>
  );
}

export function FamilyValues({ all, input }: ValuesProps): JSX.Element | null {
  const fields = state.value.fields.search;
  // Whether a game with no period found meets the condition is not known.
  const kept = useMemo(() => all.filter(({ period }) => period !== null || !input.where), [all]);
  if (kept.length === 0) return null;
  return (
    <>
      <Tick
        name="values"
        label="Draw the values, with a row for each game"
        fields={fields}
        onChange={amend}
      />
      {fields.values && <Drawn all={all} kept={kept} input={input} />}
    </>
  );
}
