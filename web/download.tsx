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

interface Download {
  readonly source: object;
  readonly label: string;
  readonly job: Job<string>;
}

const latest = signal<Download | undefined>(undefined);

function start(source: object, { label, name, extension, make }: Offer): void {
  async function compute(_: unknown, { options }: Work<string>): Promise<string> {
    const blob = await make(options);
    options.signal.throwIfAborted();
    const href = URL.createObjectURL(blob);
    const download = `${name.slice(0, 40).replace(/[^\w-]/g, "_")}.${extension}`;
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return download;
  }
  latest.value = { source, label, job: new Job({ name: "Download", compute }, {}) };
}

interface ButtonProps {
  /** What the file is of. */
  readonly source: object;
  readonly offer: Offer;
  readonly isOff?: boolean;
}

/** It shows the status of its own latest download. A double click saves one file. */
export function DownloadButton({ source, offer, isOff }: ButtonProps): JSX.Element {
  const isOwn = latest.value?.source === source && latest.value.label === offer.label;
  const job = isOwn ? latest.value?.job : undefined;
  const isBusy = isOff || job?.phase.value === "running";
  return (
    <>
      <button
        type="button"
        aria-disabled={isBusy}
        onClick={({ detail }) => !isBusy && detail < 2 && start(source, offer)}
      >
        {offer.label}
      </button>
      {job && <Status job={job}>Saved as {job.result.value}.</Status>}
    </>
  );
}

export function Downloads({ source, offers }: { source: object; offers: Offer[] }): JSX.Element {
  return (
    <div id="downloads">
      <h3>Download</h3>
      <div class="row">
        {offers.map((offer, index) => (
          <DownloadButton key={index} source={source} offer={offer} />
        ))}
      </div>
    </div>
  );
}
