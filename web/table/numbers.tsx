// The table as numbers, and why the chosen heap has its own.

import type { JSX } from "preact";
import { draftOf } from "../draft.js";
import { Step } from "../form.js";
import { holds, sightIn } from "../picture/sight.js";
import { choose, chosenHeap, chosenText, HEAPS_IN_SIGHT } from "./chosen.js";
import { OUTCOME_WORDS, type Shown } from "./compute.js";
import { OptionList, useWorking } from "./options.js";

const PAGE_HEAPS = 40;

export function GoTo({ label, onGo }: { label: string; onGo(text: string): void }): JSX.Element {
  const draft = draftOf("go to", { heap: chosenText() });
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onGo(draft.value.heap.trim());
  }
  return (
    <form class="row" onSubmit={submit}>
      <label class="check">
        {label}
        <input
          name="heap"
          size={10}
          value={draft.value.heap}
          onInput={({ currentTarget }) => {
            draft.value = { heap: currentTarget.value };
          }}
        />
      </label>
      <button type="submit">Go</button>
    </form>
  );
}

export function Numbers({ shown }: { shown: Shown }): JSX.Element {
  const { values, isOutcomes } = shown;
  const count = values.length;
  const chosen = chosenHeap();
  const job = useWorking(shown, chosenText());
  const sight = sightIn(HEAPS_IN_SIGHT, count);
  const first = holds(sight, chosen) ? chosen - (chosen % PAGE_HEAPS) : sight.from;
  const pick = (heap: number): void => choose(String(heap), count);
  return (
    <>
      <ol id="numbers" style={{ "--digits": String(first + PAGE_HEAPS).length }}>
        {Array.from(values.subarray(first, first + PAGE_HEAPS), (value, index) => (
          <li key={index}>
            <button
              type="button"
              class={value === 0 ? "loses" : ""}
              aria-pressed={first + index === chosen}
              onClick={() => pick(first + index)}
            >
              <small>{first + index}</small> <b>{isOutcomes ? OUTCOME_WORDS[value] : value}</b>
            </button>
          </li>
        ))}
      </ol>
      <div class="row">
        <Step isOff={first === 0} onStep={() => pick(Math.max(first - PAGE_HEAPS, 0))}>
          Earlier
        </Step>
        <Step isOff={first + PAGE_HEAPS >= count} onStep={() => pick(first + PAGE_HEAPS)}>
          Later
        </Step>
        <GoTo label="Go to heap" onGo={(text) => choose(text, count)} />
      </div>
      <div id="working" aria-live="polite">
        {job ? (
          <OptionList shown={shown} job={job} />
        ) : (
          <p class="note">Choose a heap to see its options: what one move can leave of it.</p>
        )}
      </div>
    </>
  );
}
