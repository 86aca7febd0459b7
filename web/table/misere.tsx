// The genus of a game's first heaps, and its misere quotient.

import { type Game, type Genera, genus, type MisereQuotient, misere } from "grundy-wasm";
import type { JSX } from "preact";
import { Jobs, type Work } from "../job.js";
import type { Fields } from "../link.js";
import { Status } from "../status.js";
import { andMore, spell } from "../words.js";

const HEAPS = 30;
const SECONDS = 5;
const MOST_NAMED = 60;

interface Solved {
  readonly genera: Genera;
  readonly quotient?: MisereQuotient;
}

async function compute({ game }: Fields, { options, show }: Work<Solved>): Promise<Solved> {
  const genera = await genus(game, HEAPS, { ...options, seconds: SECONDS });
  show({ genera });
  return { genera, quotient: await misere(game, { ...options, seconds: SECONDS }) };
}

const jobs = new Jobs({ name: "Misère quotient", compute }, 3);

const list = (names: readonly string[]): string =>
  (names.slice(0, MOST_NAMED).join(", ") || "none") + andMore(names.length, MOST_NAMED);

function elementOf({ pretending, period }: MisereQuotient, heap: number): string | undefined {
  let known = heap;
  while (period && known >= pretending.length) known -= period;
  return pretending[known];
}

function Quotient({ quotient }: { quotient: MisereQuotient }): JSX.Element {
  const { order, proven, preperiod, period, pretending, reason } = quotient;
  const scope = proven
    ? `It is proven for all heaps: from heap ${preperiod} on, their elements repeat every ${period}.`
    : `It is that of the heaps up to ${pretending.length - 1} only. ${reason ?? ""}`;
  return (
    <>
      <p>
        The <strong>quotient</strong> has {spell(order)} elements. {scope} Multiply the elements of
        a sum's heaps. The player to move loses just if the product is one of:{" "}
        {list(quotient.losing)}.
      </p>
      <p class="figures">
        Generators: {list(quotient.generators)}. Relations: {list(quotient.relations)}.
      </p>
    </>
  );
}

export function MiserePlay({ game }: { game: Game }): JSX.Element {
  const job = jobs.of({ game: game.name });
  const { genera, quotient } = job.result.value ?? {};
  return (
    <div id="misere">
      <h3>Misère sums</h3>
      {job.phase.value !== "done" && <Status job={job} />}
      {quotient && <Quotient quotient={quotient} />}
      <p>
        A heap's <strong>genus</strong> is its value in normal play, and above that its misère
        values beside 0, 1, 2, … Nim heaps of 2. It is <strong>tame</strong> if it, and all that
        play can make of it, has the genus of a Nim position. Below that is its element of the
        quotient. {genera?.reason}
      </p>
      <ol class="genera">
        {genera?.genus.map((spelt, heap) => {
          const [value, exponents] = spelt.split("^");
          return (
            <li key={heap} class="genus">
              <small>heap {heap}</small>
              <b>
                {value}
                <sup>{exponents}</sup>
              </b>
              <small>{genera.tame[heap] ? "tame" : "wild"}</small>
              {quotient && elementOf(quotient, heap)}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
