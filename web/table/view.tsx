import { traitsOfGame } from "grundy-wasm";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { GALLERY } from "../../src/rulesets/gallery.js";
import { Downloads } from "../download.js";
import { Form, TextField, TickField } from "../form.js";
import { Gallery, openGame } from "../gallery.js";
import { Help } from "../help.js";
import { Jobs } from "../job.js";
import { knownAs, rulesOf, usualName } from "../known.js";
import { inputOf, state } from "../link.js";
import { Status } from "../status.js";
import { counted, GameName, spell } from "../words.js";
import { Board } from "./board.js";
import { isFinished, type Shown, TABLE } from "./compute.js";
import { filesOf } from "./files.js";
import { heapsOf } from "./findPeriod.js";
import { Histogram } from "./histogram.js";
import { Intro } from "./intro.js";
import { MiserePlay } from "./misere.js";
import { Numbers } from "./numbers.js";
import { Block, periodWords } from "./period.js";
import { Plot, WholePlot } from "./plot.js";
import { Raster } from "./raster.js";
import { WAYS_TO_WRITE_A_GAME } from "./ways.js";

/** A table may take 200 MB. */
const jobs = new Jobs(TABLE, 3);

function Heaps({ shown }: { shown: Shown }): JSX.Element {
  const { misereOf, isOutcomes, values, whole, period = "No period is proven yet." } = shown;
  return (
    <>
      <p id="table-period">{typeof period === "string" ? period : periodWords(period)}</p>
      {whole && typeof period === "object" && (
        <WholePlot shown={shown} whole={whole} heaps={heapsOf(period)} />
      )}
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
          <Downloads source={values} offers={filesOf(shown)} />
        </div>
      </div>
    </>
  );
}

function Result({ shown }: { shown: Shown }): JSX.Element {
  const { game, misereOf, shape, values } = shown;
  const known = knownAs(misereOf ?? game);
  const name = usualName(game).slice(0, 200);
  const title = known ? `${known.name}${misereOf ? ", misère" : ""}` : name;
  useEffect(() => {
    document.title = `${title} · grundy`;
  }, [title]);
  return (
    <div id="table-result">
      <h2>
        <GameName name={known && name.length < 40 ? `${title} (${name})` : title} />
      </h2>
      <p id="table-rules">
        <GameName name={rulesOf(game)} />
      </p>
      {shape.length === 1 ? (
        <Heaps shown={shown} />
      ) : (
        <>
          <Board shown={shown} />
          <Downloads source={values} offers={filesOf(shown)} />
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
        <Gallery chosen={job.input.game} />
        <TextField name="game" label="Game" list="games" wide />
        <TextField name="count" label="Heaps" />
        <TickField name="outcomes" label="Outcomes only" />
        <TickField name="misere" label="Misère" />
      </Form>
      <Help
        summary="How to write a game"
        ways={WAYS_TO_WRITE_A_GAME}
        page="games"
        onTry={(game) => openGame(game, {})}
      />
      <datalist id="games">
        {GALLERY.map(({ game }) => (
          <option key={game} value={game} />
        ))}
      </datalist>
      <Status job={job}>
        {shown &&
          `${counted(shown.values.length, shown.shape.length > 1 ? "position" : "heap")} in ${spell(Math.ceil(shown.milliseconds))} ms.`}
        {shown && !shown.isOutcomes && ` The greatest value is ${spell(shown.max)}.`}
      </Status>
      {shown && !isFinished(shown) && (
        <p class="notice">
          These are the first {counted(shown.values.length, "heap")}, of {spell(shown.shape[0])}.
        </p>
      )}
      {shown && <Result shown={shown} />}
    </>
  );
}
