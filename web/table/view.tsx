import { describeGame, traitsOfGame } from "grundy-wasm";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { GALLERY } from "../../src/rulesets/gallery.js";
import { Downloads } from "../download.js";
import { Form, TextField, TickField } from "../form.js";
import { Jobs } from "../job.js";
import { knownAs } from "../known.js";
import { go, inputOf, state } from "../link.js";
import { Status } from "../status.js";
import { GameName, spell } from "../words.js";
import { Board, boardPicture, partOf } from "./board.js";
import { type Shown, TABLE } from "./compute.js";
import { filesOf } from "./files.js";
import { Histogram } from "./histogram.js";
import { Intro } from "./intro.js";
import { MiserePlay } from "./misere.js";
import { Numbers } from "./numbers.js";
import { Block, periodWords } from "./period.js";
import { Plot } from "./plot.js";
import { Raster, rasterOf } from "./raster.js";

/** A table may take 200 MB. */
const jobs = new Jobs(TABLE, 3);
/** What the gallery shows of a game on one, two or three heaps. */
const USUAL_SIZES = ["1000", "100", "24"];

function open(game: string): void {
  go("table", { game, count: USUAL_SIZES[traitsOfGame(game).axes - 1] });
}

function Gallery({ game }: { game: string }): JSX.Element {
  return (
    <label class="field">
      Gallery
      <select
        value={GALLERY.some((known) => known.game === game) ? game : ""}
        onChange={({ currentTarget }) => open(currentTarget.value)}
      >
        <option value="" disabled>
          Choose…
        </option>
        {GALLERY.map((known) => (
          <option key={known.game} value={known.game}>
            {known.name}
          </option>
        ))}
      </select>
    </label>
  );
}

function Heaps({ shown }: { shown: Shown }): JSX.Element {
  const { misereOf, isOutcomes, values, period = "No period is proven yet." } = shown;
  return (
    <>
      <p id="table-period">{typeof period === "string" ? period : periodWords(period)}</p>
      <h3>{isOutcomes ? "Whether the player to move wins or loses" : "Values"}</h3>
      <Plot shown={shown} />
      <Numbers shown={shown} />
      <Block shown={shown} />
      {misereOf && traitsOfGame(misereOf).isHeap && <MiserePlay game={misereOf} />}
      <div class="pair">
        <div>
          <Raster shown={shown} />
        </div>
        <div>
          <Histogram shown={shown} />
          <Downloads source={values} offers={filesOf(shown, () => rasterOf(shown))} />
        </div>
      </div>
    </>
  );
}

function Result({ shown }: { shown: Shown }): JSX.Element {
  const { game, misereOf, shape, values } = shown;
  const known = knownAs(misereOf ?? game);
  const name = game.name.slice(0, 200);
  const title = known ? `${known.name}${misereOf ? ", misère" : ""}` : name;
  const end = misereOf ? "Whoever moves last loses." : "Whoever cannot move loses.";
  useEffect(() => {
    document.title = `${title} · grundy`;
  }, [title]);
  return (
    <div id="table-result">
      <h2>
        <GameName name={known && name.length < 40 ? `${title} (${name})` : title} />
      </h2>
      <p id="table-rules">
        <GameName name={known ? `${known.rules} ${end}` : describeGame(game)} />
      </p>
      {shape.length === 1 ? (
        <Heaps shown={shown} />
      ) : (
        <>
          <Board shown={shown} />
          <Downloads
            source={values}
            offers={filesOf(shown, () => boardPicture(shown, partOf(shown)))}
          />
        </>
      )}
    </div>
  );
}

export function TableView(): JSX.Element {
  const job = jobs.of(inputOf("table", state.value.fields.table));
  const shown = job.result.value;
  return (
    <>
      <Intro />
      <Form view="table" job={job} action="Compute" onSubmit={(input) => jobs.retry(input)}>
        <Gallery game={job.input.game} />
        <TextField name="game" label="Game" list="games" wide />
        <TextField name="count" label="Heaps" />
        <TickField name="outcomes" label="Outcomes only" />
        <TickField name="misere" label="Misère" />
      </Form>
      <datalist id="games">
        {GALLERY.map(({ game }) => (
          <option key={game} value={game} />
        ))}
      </datalist>
      <Status job={job}>
        {shown &&
          `${spell(shown.values.length)} ${shown.shape.length > 1 ? "positions" : "heaps"} in ${spell(Math.ceil(shown.milliseconds))} ms.`}
        {shown && !shown.isOutcomes && ` The greatest value is ${spell(shown.max)}.`}
      </Status>
      {shown && <Result shown={shown} />}
    </>
  );
}
