import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Downloads } from "../download.js";
import { Form, TextField, TickField, useDraft } from "../form.js";
import { Gallery } from "../gallery.js";
import { hasGpu } from "../gpu.js";
import { Help, type Way } from "../help.js";
import { type Job, Jobs } from "../job.js";
import { go, inputOf, splitRanges, state } from "../link.js";
import { Status } from "../status.js";
import { counted, spell } from "../words.js";
import { Chart } from "./chart.js";
import { type Found, familyOf, SEARCH } from "./compute.js";
import { filesOf } from "./files.js";
import { Formula } from "./formula.js";
import { listingOf } from "./order.js";
import { Games, Groups, Unresolved } from "./rows.js";
import { Theorem } from "./theorem.js";
import { FamilyValues } from "./values.js";

const jobs = new Jobs(SEARCH, 3);

const offersGpu = signal(false);
void hasGpu().then((isOffered) => {
  offersGpu.value = isOffered;
});

const WAYS: readonly Way[] = [
  [
    "3,5,8,c for c=9..400",
    "Moves with a name in them, and its range. If they are linear in one name, their law is proven.",
  ],
  ["a,b,a+b for a=1..40; b=a+1..60", "Several names. A range may use those before it."],
  ["1..k,20 for k=1..19", "Two dots stand for all the moves between."],
  ["all-but:a,b for a=1..10; b=a+1..20", "A prefix, as for one game."],
];

const KINDS = {
  formulas: "Formulas",
  subsets: "Sets of one size",
  greatest: "Sets of one greatest move",
  octal: "Octal codes",
};

function FamilyFields(): JSX.Element {
  const draft = useDraft();
  const kind = Object.hasOwn(KINDS, draft.value.kind) ? draft.value.kind : "formulas";
  return (
    <>
      <label class="field">
        Family
        <select
          name="kind"
          value={kind}
          onChange={({ currentTarget }) => {
            draft.value = { ...draft.value, kind: currentTarget.value };
          }}
        >
          {Object.entries(KINDS).map(([name, words]) => (
            <option key={name} value={name}>
              {words}
            </option>
          ))}
        </select>
      </label>
      {kind === "formulas" && <TextField name="family" label="Moves" />}
      {kind === "formulas" && <TextField name="ranges" label="Ranges" wide />}
      {kind === "subsets" && <TextField name="size" label="Size" />}
      {(kind === "subsets" || kind === "greatest") && (
        <TextField name="max" label="Greatest move" />
      )}
      {kind === "octal" && <TextField name="octal" label="Digits" />}
    </>
  );
}

function Results({ job, found }: { job: Job<Found>; found: Found }): JSX.Element {
  const { input } = job;
  const { summary } = found;
  const { order } = state.value.fields.search;
  const listing = useMemo(() => listingOf(found, input, order), [found, order]);
  const isDone = job.phase.value === "done";
  if (summary.matched + summary.unresolved === 0)
    return <p>{isDone ? "No game matched." : "No game has matched so far."}</p>;
  return (
    <>
      <Formula summary={summary} figure={input.sort || "period"} />
      <div class="pair">
        <div>
          <Games listing={listing} summary={summary} input={input} />
          <Groups summary={summary} input={input} />
          <Unresolved listing={listing} summary={summary} input={input} />
        </div>
        <div>
          <Chart found={found} input={input} />
          <Downloads source={job} offers={filesOf(found, listing, input, isDone)} />
        </div>
      </div>
      {found.all && job.phase.value !== "running" && <FamilyValues all={found.all} input={input} />}
    </>
  );
}

export function SearchView(): JSX.Element {
  const job = jobs.of(inputOf("search", state.value.fields.search));
  const found = job.result.value;
  const { input } = job;
  const { values = "" } = state.value.fields.search;
  const hasOneName = familyOf(input).family !== undefined && splitRanges(input.ranges).length === 1;
  function tryFamily(example: string): void {
    const [family, ranges] = example.split(" for ");
    go("search", { family, ranges, values });
  }
  const { games = 0, matched = 0, unresolved = 0, seconds = 0 } = found?.summary ?? {};
  return (
    <>
      <p>
        The values of many games come to repeat. The <strong>period</strong> is how many heaps
        repeat, and the <strong>preperiod</strong> how many come first. A search proves both for
        every game of a family.
      </p>
      <Form
        view="search"
        job={job}
        action="Search"
        kept={{ values }}
        onSubmit={(input) => jobs.retry(input)}
      >
        <Gallery chosen={hasOneName ? input.family : ""} />
        <FamilyFields />
        <TextField name="where" label="Only where" placeholder="period > 1000" wide />
        <TextField name="sort" label="Sort by" placeholder="period" />
        <TextField name="groupBy" label="Group by" />
        <TextField name="limit" label="Limit in heaps" />
        <TickField name="outcomes" label="Outcomes only" />
        <TickField name="fit" label="Fit a formula" />
        {offersGpu.value && <TickField name="gpu" label="Use the GPU" />}
      </Form>
      <Help summary="How to write a family" ways={WAYS} page="searches" onTry={tryFamily} />
      <Status job={job}>
        {`${counted(games, "game")}: ${spell(matched)} kept, ${spell(unresolved)} with no period found up to the limit, in ${seconds.toFixed(2)} s.`}
      </Status>
      {found && job.phase.value === "cancelled" && (
        <p>These results are of the first {counted(games, "game")} only.</p>
      )}
      {hasOneName && job.phase.value !== "failed" && <Theorem input={input} />}
      {found && <Results job={job} found={found} />}
    </>
  );
}
