// The proven law of a family that is linear in its one parameter.

import { certify, InputError, type Law, prove } from "grundy-wasm";
import type { JSX } from "preact";
import { DownloadButton, type Offer } from "../download.js";
import { Jobs, type Work } from "../job.js";
import type { Fields } from "../link.js";
import { Status } from "../status.js";
import { andMore, spell } from "../words.js";

const SECONDS = 20;
const MOST_EXCEPTIONS = 20;
const MOST_PIECES = 64;

/** Null for a family of another kind. */
async function compute(
  { family, outcomes }: Fields,
  { options }: Work<Law | null>,
): Promise<Law | null> {
  try {
    return await prove(family, {
      ...options,
      outcomes: outcomes !== "" || undefined,
      seconds: SECONDS,
    });
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

const jobs = new Jobs({ name: "Proof", compute }, 3);

function Pieces({ law: { pieces, modulus, parameter } }: { law: Law }): JSX.Element {
  const rows = pieces.toSorted((a, b) => a.remainders[0] - b.remainders[0]);
  return (
    <>
      <table class="figures law">
        <thead>
          <tr>
            {modulus > 1 && <th>{`${parameter} mod ${modulus}`}</th>}
            <th>Preperiod</th>
            <th>Period</th>
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_PIECES).map(({ remainders, preperiod, period }) => (
            <tr key={remainders[0]}>
              {modulus > 1 && <td>{remainders.join(" ")}</td>}
              <td>{preperiod}</td>
              <td>{period}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {andMore(rows.length, MOST_PIECES)}
    </>
  );
}

function Exceptions({ law: { exceptions, parameter, start } }: { law: Law }): JSX.Element | null {
  if (exceptions.length === 0) return null;
  const words = exceptions
    .slice(0, MOST_EXCEPTIONS)
    .map(
      ({ at, preperiod, period }) =>
        `${parameter} = ${at}: ${spell(preperiod)} and ${spell(period)}`,
    );
  return (
    <details>
      <summary>Earlier members that depart from it: {spell(exceptions.length)}</summary>
      From {parameter} = {start} on, only these have another preperiod and period.{" "}
      {words.join("; ")}
      {andMore(exceptions.length, MOST_EXCEPTIONS)}.
    </details>
  );
}

function Statement({ law }: { law: Law }): JSX.Element {
  const { family, outcomes, parameter, from } = law;
  if (!law.proven)
    return (
      <p>
        <strong class="badge">Not proven</strong> No law was proven for every member of {family}:{" "}
        {law.unproven[0].why}. "Fit a formula" looks for one that is only observed.
      </p>
    );
  const offer: Offer = {
    label: "Download its certificate",
    name: `law-${family}`,
    extension: "json",
    make: async () => new Blob([`${JSON.stringify(certify(law))}\n`], { type: "application/json" }),
  };
  return (
    <>
      <p>
        <strong class="badge proven">Proven</strong> For every {parameter} from {spell(from)} on,
        the {outcomes ? "outcomes" : "values"} of {family} have this least preperiod and period.
      </p>
      <Pieces law={law} />
      <Exceptions law={law} />
      <div class="row">
        <DownloadButton source={law} offer={offer} />
        <a href="manual/docs/proofs.html">Why it is a proof, and how to check it</a>
      </div>
    </>
  );
}

export function Theorem({ input: { family, outcomes } }: { input: Fields }): JSX.Element | null {
  const job = jobs.of({ family, outcomes });
  const law = job.result.value;
  if (law === null) return null;
  return (
    <div id="theorem">
      <h2>Theorem</h2>
      {law ? <Statement law={law} /> : <Status job={job} />}
    </div>
  );
}
