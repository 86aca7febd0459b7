// Where a command sends its results.

import { basename, extname, resolve } from "node:path";
import { type Command, Option } from "commander";
import { InputError } from "../../base/errors.js";
import type { Destination, Existing, Parts, Target } from "../../io/fileSink.js";
import { checkpointOf } from "../../io/files.js";
import { FORMAT_NAMES, FORMATS, type FormatName, formatOfFile } from "../../io/formats.js";
import { closeBar, hearingSignals, interrupted } from "../run.js";
import { writeError } from "./notes.js";
import { print, printAll, toJson } from "./print.js";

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

/** As the name of `--out`. */
export const STDOUT = "-";

/** Whether `--out` is standard output, which then carries nothing else. */
export function isOnStdout(flags: OutputFlags | ResumeFlags): boolean {
  if (flags.out !== STDOUT) return false;
  const clash = ["json", "resume", "checkpoint"].find((name) => name in flags);
  if (clash) throw new InputError(`--out - is standard output, so it takes no --${clash}.`);
  return true;
}

/** Checks `--out`, and gives the way to write it: to standard output, or to a file that appears only once it is whole. */
export async function openOut(
  flags: ResumeFlags,
  isOwn?: (start: string) => boolean,
): Promise<(parts: Parts) => Promise<void>> {
  const file = isOnStdout(flags) ? undefined : targetOf(flags.out, flags);
  const write = file && (await (await import("../../io/fileSink.js")).openWhole(file, isOwn));
  if (write) return (parts) => hearingSignals(() => write(parts, interrupted));
  return async (parts) => {
    for await (const part of parts) await print(part);
  };
}

/** As JSON or in words. Where `--out` has standard output, the words go to standard error. */
export async function printResult<Result extends object>(
  flags: ResumeFlags & { readonly json?: boolean },
  result: Result,
  describe: (result: Result) => string | Iterable<string>,
): Promise<void> {
  closeBar();
  const words = flags.json ? `${toJson(result)}\n` : describe(result);
  const parts = typeof words === "string" ? [words] : words;
  if (isOnStdout(flags)) writeError([...parts].join("").trimEnd());
  else await printAll(parts);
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

export function targetOf(path: string | undefined, flags: ResumeFlags): Target | undefined {
  return path === undefined ? undefined : { path, existing: existingOf(flags) };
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
