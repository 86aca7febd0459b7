// What the computing commands have in common: their flags, signals, progress and notes.

import { type Command, Option } from "commander";
import { parseThreads } from "../api/parse.js";
import type { RunOptions } from "../index.js";
import type { GameOptions } from "../io/readGames.js";
import { note, writeError } from "./output/notes.js";
import { ProgressBar } from "./output/progress.js";

export interface RunFlags {
  readonly json?: boolean;
  readonly threads?: string;
  readonly kernel?: string;
  readonly explain?: boolean;
  readonly gpu?: boolean;
  readonly readAs?: GameOptions["readAs"];
  readonly header?: boolean;
}

/** Ctrl-C, a scheduler's request to end, and a closed terminal, with the exit code of each. */
const STOP_SIGNALS = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 };
const interrupt = new AbortController();
/** Aborts on one of those during a run, so that files are left in order. */
export const interrupted = interrupt.signal;

export const LIMIT_HELP =
  "the heaps to look through (default: by the game; see periods.md in the manual)";
export const PERIOD_LIMIT_HELP =
  "the heaps to look through (default: by the game; see the end of period --help)";

/** One stop may arrive twice, as from `timeout` or `npx`. A signal that comes this much later kills. */
const SAME_STOP_MS = 1000;

function stop(name: keyof typeof STOP_SIGNALS): void {
  const { exitCode, at } = interrupted.reason ?? {};
  if (performance.now() - at > SAME_STOP_MS) process.exit(exitCode);
  const reason = { exitCode: STOP_SIGNALS[name], at: performance.now() };
  interrupt.abort(Object.assign(new Error(name), reason));
}

/** Runs `work`, which must stop soon once `interrupted` aborts. */
export async function hearingSignals<T>(work: () => Promise<T>): Promise<T> {
  for (const name of Object.keys(STOP_SIGNALS)) process.on(name, stop);
  try {
    return await work();
  } finally {
    for (const name of Object.keys(STOP_SIGNALS)) process.off(name, stop);
  }
}

export function rangeOption(): Option {
  const help = "one for each name, such as b=a+1..200, c=[8,12,16] or c=range(9,99,5)";
  return new Option("--range <range>", help).argParser((range, ranges: string[] = []) => [
    ...ranges,
    range,
  ]);
}

export function addHeaderFlags(command: Command): Command {
  return command
    .option("--header", "the first line of a graph's list of moves is a heading or counts")
    .option("--no-header", "it is a move");
}

export function addThreadFlags(command: Command): Command {
  return command
    .option("--json", "print one JSON object")
    .option("--threads <n>", "the most threads to compute on (default: all cores)");
}

export interface TimedFlags extends RunFlags {
  readonly seconds?: string;
}

export function addTimedFlags(command: Command): Command {
  return addThreadFlags(command)
    .option("--seconds <n>", "stop after so long, and give what is finished (default: 60)")
    .option("--explain", "say on stderr what the rules are");
}

export function addGpuFlags(command: Command): Command {
  return command
    .option("--gpu", "compute on the GPU too; needs the package webgpu")
    .option("--explain", "say on stderr which GPU is used, and how much it did");
}

export function addRunFlags(command: Command): Command {
  return addThreadFlags(command)
    .option("--kernel <name>", "force a kernel, to confirm a result by a second method")
    .option("--explain", "say on stderr what the rules are, and how the answer is reached")
    .addOption(
      new Option("--read-as <kind>", "how to read a moves file of pairs").choices([
        "bfile",
        "list",
      ]),
    );
}

export interface CommandOptions extends RunOptions {
  readonly signal: AbortSignal;
  readonly onExplain?: (line: string) => void;
}

/** The bar of the run that is under way, if there is a terminal for it. */
let bar: ProgressBar | undefined;

/** Takes the bar away for good, before a result is printed. */
export const closeBar = (): void => bar?.close();

export function say(line: string): void {
  bar?.hide();
  writeError(line);
}

/** Where results go to a terminal as they come, a bar would get in their way. */
export const unlessListing = (unit: string, isListing: boolean): string | undefined =>
  isListing && process.stdout.isTTY ? undefined : unit;

/** `unit` is what progress counts. Without one there is no bar. */
export async function withRun<T>(
  flags: RunFlags,
  unit: string | undefined,
  work: (options: CommandOptions) => Promise<T>,
): Promise<T> {
  const threads = flags.threads === undefined ? undefined : parseThreads(flags.threads);
  bar = unit && process.stderr.isTTY ? new ProgressBar(unit) : undefined;
  const options: CommandOptions = {
    signal: interrupted,
    threads,
    kernel: flags.kernel?.toLowerCase(),
    onProgress: bar?.update.bind(bar),
    onNotice(notice) {
      bar?.hide();
      note(notice);
    },
    onExplain: flags.explain ? say : undefined,
  };
  try {
    return await hearingSignals(() => work(options));
  } finally {
    closeBar();
  }
}
