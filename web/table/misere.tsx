// The genus of a game's first heaps, and its misere quotient.

import { type Game, type Genera, genus, type MisereQuotient, misere } from "grundy-wasm";
import type { JSX } from "preact";
import { Jobs, type Work } from "../job.js";
import type { Fields } from "../link.js";
import { Status } from "../status.js";
import { andMore, counted } from "../words.js";

const HEAPS = 30;
const SECONDS = 5;
const MOST_NAMED = 60;

type Found = Pick<Genera, "genus" | "tame" | "reason">;

async function findGenera({ game }: Fields, { options, show }: Work<Found>): Promise<Found> {
  let found: Found = { genus: [], tame: [], reason: null };
  function onGenus(next: string[], tame: boolean[]): void {
    found = { ...found, genus: [...found.genus, ...next], tame: [...found.tame, ...tame] };
    show(found);
  }
  return genus(game, HEAPS, { ...options, seconds: SECONDS, onGenus });
}

const findQuotient = ({ game }: Fields, { options }: Work<MisereQuotient>) =>
  misere(game, { ...options, seconds: SECONDS });

const genusJobs = new Jobs({ name: "Genus", compute: findGenera }, 3);
const quotientJobs = new Jobs({ name: "Misère quotient", compute: findQuotient }, 3);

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
        The <strong>quotient</strong> has {counted(order, "element")}. {scope} Multiply the elements
        of a sum's heaps. The player to move loses just if the product is one of:{" "}
        {list(quotient.losing)}.
      </p>
      <p class="figures">
        Generators: {list(quotient.generators)}. Relations: {list(quotient.relations)}.
      </p>
    </>
  );
}

export function MiserePlay({ game }: { game: Game }): JSX.Element {
  const genusJob = genusJobs.of({ game: game.name });
  const quotientJob = quotientJobs.of({ game: game.name });
  const genera = genusJob.result.value;
  const quotient = quotientJob.result.value;
  return (
    <div id="misere">
      <h3>Misère sums</h3>
      {quotient ? <Quotient quotient={quotient} /> : <Status job={quotientJob} />}
      <p>
        A heap's <strong>genus</strong> is its value in normal play, and above that its misère
        values beside 0, 1, 2, … Nim heaps of 2. It is <strong>tame</strong> if it, and all that
        play can make of it, has the genus of a Nim position. Below that is its element of the
        quotient. {genera?.reason}
      </p>
      {genusJob.phase.value !== "done" && <Status job={genusJob} />}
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
