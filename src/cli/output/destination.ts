// Where a command sends its results.

import { basename, extname, resolve } from "node:path";
import { type Command, Option } from "commander";
import { InputError } from "../../base/errors.js";
import type { Job } from "../../engine/job.js";
import { GridEncoder } from "../../io/boardText.js";
import type { Encoder } from "../../io/encoder.js";
import type { Destination, Existing } from "../../io/fileSink.js";
import { checkpointOf, startOfFile } from "../../io/files.js";
import { FORMAT_NAMES, FORMATS, type FormatName, formatOfFile } from "../../io/formats.js";
import type { Sink } from "../../io/sink.js";
import { ListEncoder } from "../../io/text.js";
import { print } from "./print.js";

export interface OutputFlags {
  readonly json?: boolean;
  readonly out?: string;
  readonly format?: FormatName;
  readonly force?: boolean;
  readonly resume?: boolean;
}

export interface ResumeFlags extends Pick<OutputFlags, "out" | "force" | "resume"> {
  readonly checkpoint?: string;
}

export function addResumeFlags(command: Command, outHelp: string): Command {
  return command
    .option("--out <file>", outHelp)
    .option(
      "--checkpoint <file>",
      "where progress is saved (default: the --out file's name plus .checkpoint)",
    )
    .option("--force", "replace a file that exists")
    .addOption(new Option("--resume", "start, or go on from the checkpoint").conflicts("force"));
}

/** The certificate of a set of a million moves is shorter than this. */
const MOST_OWN_BYTES = 2 ** 25;

/** As the name of `--out`. */
export const STDOUT = "-";

/** Whether `--out` is standard output, which then carries nothing else. */
export function isOnStdout(flags: OutputFlags | ResumeFlags): boolean {
  if (flags.out !== STDOUT) return false;
  const clash = ["json", "resume", "checkpoint"].find((name) => name in flags);
  if (clash) throw new InputError(`--out - is standard output, so it takes no --${clash}.`);
  return true;
}

/** To standard output, or to a file that appears only once it is whole. */
export async function writeOut(
  flags: ResumeFlags,
  parts: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  if (flags.out !== undefined && !isOnStdout(flags)) {
    const { writeWhole } = await import("../../io/fileSink.js");
    return writeWhole({ path: flags.out, existing: existingOf(flags) }, parts, signal);
  }
  for await (const part of parts) await print(part);
}

export function checkpointPath(flags: ResumeFlags, hasOwnStore = false): string | undefined {
  const { out, checkpoint, resume } = flags;
  if (isOnStdout(flags)) return undefined;
  if (resume && (out ?? checkpoint) === undefined && !hasOwnStore)
    throw new InputError("--resume needs --out or --checkpoint.");
  return checkpoint ?? (out === undefined ? undefined : checkpointOf(out));
}

export function existingOf({ resume, force }: ResumeFlags): Existing {
  return resume ? "resume" : force ? "replace" : "refuse";
}

/** For a file that is written whole. `--resume` replaces it only if its start shows that the same job wrote it. */
export async function existingFor(
  path: string,
  flags: ResumeFlags,
  isOwn: (start: string) => boolean,
): Promise<Existing> {
  if (!flags.resume) return existingOf(flags);
  const start = await startOfFile(path, MOST_OWN_BYTES).catch(() => "");
  return isOwn(String(start)) ? "replace" : "refuse";
}

/** Refuses two outputs that are one file. */
export function checkOutputs(flags: ResumeFlags & { readonly plot?: string }): void {
  const flagOfPath = new Map<string, string>();
  for (const flag of ["out", "checkpoint", "plot"] as const) {
    const path = flags[flag];
    if (path === undefined || path === STDOUT) continue;
    const other = flagOfPath.get(resolve(path));
    if (other) throw new InputError(`--${other} and --${flag} must be two files.`);
    flagOfPath.set(resolve(path), flag);
  }
}

export function destinationOf(path: string, flags: OutputFlags): Destination {
  const unnamed = flags.resume ? "bin" : extname(path) === "" ? "text" : undefined;
  const format = flags.format ?? formatOfFile(basename(path)) ?? unnamed;
  if (format === undefined) {
    const known = FORMAT_NAMES.map((name) => FORMATS[name].extensions[0]).join(" ");
    throw new InputError(
      `The name ${path} does not say which format to write. End it in one of ${known}, or add --format.`,
    );
  }
  if (flags.resume && format !== "bin")
    throw new InputError(`--resume needs the bin format, not ${format}.`);
  return { path, format, existing: existingOf(flags) };
}

function printingSink(encoder: Encoder, head: string | Uint8Array): Sink {
  let started: Promise<void> | undefined;
  const put = async (bytes: Uint8Array): Promise<void> => {
    started ??= print(head);
    await started;
    await print(bytes);
  };
  return {
    write: ({ values }) => put(encoder.encode(values)),
    finish: () => put(encoder.end()),
    close: async () => {},
  };
}

/** With `--json`, this opens an object for the values, which the caller closes. */
export function stdoutSink(job: Job, { json, format = "text" }: OutputFlags): Sink {
  if (json && job.shape) {
    const grid = new GridEncoder("json", job.shape);
    return printingSink(grid, `{"shape":[${job.shape}],"values":${"[".repeat(job.shape.length)}`);
  }
  if (json) return printingSink(new ListEncoder("commas"), '{"values":[');
  if (FORMATS[format].binary && process.stdout.isTTY) {
    throw new InputError(`The ${format} format is binary. Add --out FILE, or send it down a pipe.`);
  }
  const encoder = FORMATS[format].encoder(job);
  return printingSink(encoder, encoder.head);
}
