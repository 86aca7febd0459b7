// How a job is going, and the list of running work that no view shows.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Job, running } from "./job.js";

function Progress({ job }: { job: Job<unknown> }): JSX.Element {
  const progress = job.progress.value;
  return <progress aria-label="Progress" max={progress?.total} value={progress?.done} />;
}

interface StatusProps {
  readonly job: Job<unknown>;
  /** What to say once it is done. */
  readonly children?: ComponentChildren;
}

export function Status({ job, children }: StatusProps): JSX.Element {
  useLayoutEffect(() => {
    job.watchers.value++;
    return () => void job.watchers.value--;
  }, [job]);
  const phase = job.phase.value;
  const fault = job.fault.value;
  const words = {
    running: "Computing…",
    cancelled: "Cancelled.",
    failed: fault?.control ? "" : <span class="error">{fault?.message}</span>,
    done: children,
  };
  const isRunning = phase === "running";
  // One button has both jobs, so that it keeps the focus.
  return (
    <div class="row status">
      {isRunning && <Progress job={job} />}
      {(isRunning || phase === "cancelled") && (
        <button
          key="act"
          type="button"
          onClick={() => (isRunning ? job.cancel() : job.startAgain())}
        >
          {isRunning ? "Cancel" : "Start again"}
        </button>
      )}
      <span role="status">{words[phase]}</span>
      {job.notes.value.map((message) => (
        <span key={message} class="notice">
          {message}
        </span>
      ))}
    </div>
  );
}

export function OtherWork(): JSX.Element {
  const jobs = running.value.filter(({ watchers }) => watchers.value === 0);
  return (
    <aside id="other-work" aria-label="Other work that is running" hidden={jobs.length === 0}>
      {jobs.map((job) => (
        <div key={job} class="row">
          {job.name}
          <Progress job={job} />
          <button type="button" onClick={() => job.cancel()}>
            Cancel
          </button>
        </div>
      ))}
    </aside>
  );
}
