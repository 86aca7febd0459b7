// Saves a file, under a name made from what it holds. Making it is a job like any other.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Job, type Work } from "./job.js";
import { Status } from "./status.js";

export interface Offer {
  readonly label: string;
  readonly name: string;
  readonly extension: string;
  make(options: Work<unknown>["options"]): Promise<Blob>;
}

const latest = signal<{ readonly source: object; readonly job: Job<string> } | undefined>(
  undefined,
);

function start(source: object, { name, extension, make }: Offer): void {
  async function compute(_: unknown, { options }: Work<string>): Promise<string> {
    const blob = await make(options);
    options.signal.throwIfAborted();
    const href = URL.createObjectURL(blob);
    const download = `${name.slice(0, 40).replace(/[^\w-]/g, "_")}.${extension}`;
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return download;
  }
  latest.value = { source, job: new Job({ name: "Download", compute }, {}) };
}

/** `source` is what the files are of. It shows the status of its own latest download. */
export function Downloads({ source, offers }: { source: object; offers: Offer[] }): JSX.Element {
  const job = latest.value?.source === source ? latest.value.job : undefined;
  return (
    <div id="downloads">
      <h3>Download</h3>
      <div class="row">
        {offers.map((offer) => (
          <button key={offer.label} type="button" onClick={() => start(source, offer)}>
            {offer.label}
          </button>
        ))}
      </div>
      {job && <Status job={job}>Saved as {job.result.value}.</Status>}
    </div>
  );
}
