// The values of a family's games as one picture, with a row for each game.

import { type FamilyGame, gamesOf, type Picture, picture, tables } from "grundy-wasm";
import type { JSX } from "preact";
import { Axes } from "../axes.js";
import { PictureCanvas } from "../canvas.js";
import { Tick } from "../form.js";
import { Jobs, type Work } from "../job.js";
import { amend, type Fields, state } from "../link.js";
import { Status } from "../status.js";
import { spell } from "../words.js";
import { familyOf } from "./compute.js";

const HEAPS = 512;
const MOST_GAMES = 512;

interface Rows {
  /** Those of the family, of which the first are drawn. */
  readonly games: FamilyGame[];
  readonly picture: Picture;
}

async function compute(input: Fields, { options }: Work<Rows>): Promise<Rows> {
  const games = gamesOf(familyOf(input));
  const names = games.slice(0, MOST_GAMES).map(({ game }) => game);
  const values = new Uint32Array(names.length * HEAPS);
  for await (const row of tables(names, HEAPS, options)) values.set(row.values, row.index * HEAPS);
  return { games, picture: picture(values, { width: HEAPS }) };
}

const jobs = new Jobs({ name: "A family's values", compute }, 3);

function Drawn({ input: { kind, family, ranges } }: { input: Fields }): JSX.Element {
  const job = jobs.of({ kind, family, ranges });
  const rows = job.result.value;
  if (!rows) return <Status job={job} />;
  const { games } = rows;
  const count = Math.min(games.length, MOST_GAMES);
  return (
    <>
      <Axes x={{ name: "heap", from: 0, to: HEAPS }} y={{ name: "game", from: 0, to: count }} down>
        <PictureCanvas
          id="family"
          label="The values of each game, as colours"
          picture={rows.picture}
        />
      </Axes>
      <p class="note">
        From {games[0].game} at the top to {games[count - 1].game}; the darkest heaps lose.
        {count < games.length && ` These are the first ${count} games, of ${spell(games.length)}.`}
      </p>
    </>
  );
}

export function FamilyValues({ input }: { input: Fields }): JSX.Element | null {
  const fields = state.value.fields.search;
  if (familyOf(input).family === undefined) return null;
  return (
    <>
      <Tick
        name="values"
        label="Draw the values, with a row for each game"
        fields={fields}
        onChange={amend}
      />
      {fields.values && <Drawn input={input} />}
    </>
  );
}
