// The Benchmark view.

import { effect, signal } from "@preact/signals";
import { optionsOf, search, table } from "grundy-wasm";
import type { JSX } from "preact";
import { hasGpu } from "./gpu.js";
import { cancelAll, Job, running, type Work } from "./job.js";
import { state } from "./link.js";
import type { LoopRequest } from "./loop.js";
import { Status } from "./status.js";
import { spell } from "./words.js";

const JOBS: [string, number][] = [
  ["2,5,7", 1e7],
  ["fibonacci", 5e6],
  ["squares", 5e5],
  ["primes", 1e5],
];

function runLoop(
  request: LoopRequest,
  stop: AbortSignal,
): Promise<{ milliseconds: number; values: Uint16Array }> {
  const worker = new Worker(new URL("./loop.ts", import.meta.url), { type: "module" });
  return new Promise<MessageEvent>((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = () => reject(new Error("The loop's worker failed."));
    stop.addEventListener("abort", () => reject(stop.reason));
    worker.postMessage(request);
  })
    .then(({ data }) => data)
    .finally(() => worker.terminate());
}

interface Timings {
  /** A row of cells for each game. */
  readonly rows: readonly string[][];
  readonly gpu?: string;
  /** Whether anything else on the page had the processor meanwhile. */
  readonly isDisturbed: boolean;
}

type Options = Work<Timings>["options"];

const GPU_SEARCH = { max: 24 };

async function raceLoop(game: string, count: number, { signal }: Options): Promise<string[]> {
  const started = performance.now();
  const values = await table(game, count, { signal, threads: 1 });
  const milliseconds = performance.now() - started;
  const moves = optionsOf({ game, heap: count }).map(
    ({ heaps: [left = 0n] }) => count - Number(left),
  );
  const loop = await runLoop({ moves, count }, signal);
  for (let heap = 0; heap < count; heap++)
    if (values[heap] !== loop.values[heap])
      throw new Error(`The two disagree on heap ${heap} of ${game}.`);
  const times = [milliseconds, loop.milliseconds].map((each) => each.toFixed(0));
  return [game, spell(count), ...times, (loop.milliseconds / milliseconds).toFixed(1)];
}

async function raceGpu({ signal, onNotice }: Options): Promise<string> {
  if (!(await hasGpu())) return "This browser offers no GPU to measure.";
  const cores = await search(GPU_SEARCH, { outcomes: true, signal });
  const both = await search(GPU_SEARCH, { outcomes: true, signal, onNotice, gpu: true });
  if (both.periodSum !== cores.periodSum) throw new Error("The GPU and the cores disagree.");
  return `A search of ${spell(cores.games)} games took ${cores.seconds.toFixed(2)} s on the cores, and ${both.seconds.toFixed(2)} s with the GPU, its start included.`;
}

/** A benchmark takes every cycle that it can, so it waits to be asked, and stops all else. */
async function compute(_: unknown, { options, show }: Work<Timings>): Promise<Timings> {
  cancelAll(latest.peek());
  await Promise.resolve();
  const timings = { rows: [] as string[][], isDisturbed: false };
  const stopWatching = effect(() => {
    if (running.value.length > 1 || state.value.view !== "benchmark") timings.isDisturbed = true;
  });
  try {
    for (const [index, [game, count]] of JOBS.entries()) {
      options.onProgress({ done: index, total: JOBS.length + 1 });
      timings.rows = [...timings.rows, await raceLoop(game, count, options)];
      show({ ...timings });
    }
    return { gpu: await raceGpu(options), ...timings };
  } finally {
    stopWatching();
  }
}

const latest = signal<Job<Timings> | undefined>(undefined);

function run(): void {
  latest.value = new Job({ name: "Benchmark", compute }, {});
}

export function BenchmarkView(): JSX.Element {
  const job = latest.value;
  const timings = job?.result.value;
  return (
    <>
      <p>
        Each table is computed on one thread, by grundy and then by a plain JavaScript loop. The two
        must agree. Other work on the page is cancelled first, and keeps what it has found.
      </p>
      <button type="button" class="main" onClick={run}>
        Run
      </button>
      {job && (
        <Status job={job}>
          Every value agreed.{" "}
          {crossOriginIsolated
            ? "This page is cross-origin isolated, so one table can use every core."
            : "This page is not cross-origin isolated, so each table uses one core."}
        </Status>
      )}
      {timings?.isDisturbed && (
        <p class="notice">
          The page did other work meanwhile, so these figures are not to be trusted. Run it again.
        </p>
      )}
      <table>
        <thead>
          <tr>
            {["Game", "Heaps", "grundy, ms", "Loop, ms", "Times as fast"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody id="timings">
          {timings?.rows.map((cells) => (
            <tr key={cells[0]}>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p>{timings?.gpu}</p>
    </>
  );
}
