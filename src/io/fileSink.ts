// Opens the file that a result is to go to, without harm to one that is there.

import { access, constants, open, realpath, stat, statfs, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError, spellBytes } from "../base/errors.js";
import type { Job } from "../engine/job.js";
import { binSink } from "./binSink.js";
import { attempt, startOfFile } from "./files.js";
import { binNameOf, FORMATS, type FormatName } from "./formats.js";
import { type Lock, lock } from "./lock.js";
import { publishDraft, startDraft } from "./replace.js";
import type { Sink } from "./sink.js";
import { wholeSink } from "./wholeSink.js";

/** What to do with a file that is already there. */
export type Existing = "refuse" | "replace" | "resume";

export interface Destination {
  readonly path: string;
  readonly format: FormatName;
  readonly existing: Existing;
}

export type Target = Omit<Destination, "format"> & Partial<Destination>;

/** Says whether the file exists, and refuses one that must not be written. */
export async function checkDestination(
  { path, format, existing }: Target,
  resumable = format === "bin",
): Promise<boolean> {
  const found = await stat(path).catch(() => undefined);
  if (found === undefined) {
    await attempt(`write ${path}`, () => access(`${dirname(path)}/`, constants.W_OK));
    return false;
  }
  if (!found.isFile())
    throw new InputError(`${path} is not a plain file, so it cannot be written.`);
  if (existing === "refuse" || (existing === "resume" && !resumable)) {
    throw new InputError(
      `${path} already exists. Add --force to replace it${resumable ? ", or --resume to go on with it" : ""}.`,
    );
  }
  return true;
}

/** Through a link, the lock and the rename are those of the file itself. */
async function targetOf(destination: Target): Promise<string> {
  return (await checkDestination(destination)) ? realpath(destination.path) : destination.path;
}

export type Parts = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** The certificate of a set of a million moves is shorter than this. */
const MOST_OWN_BYTES = 2 ** 25;

/**
 * Checks a file that is to appear only once it is whole, and gives the way to write it. To resume
 * replaces it only if its start shows that the same job wrote it.
 */
export async function openWhole(
  given: Target,
  isOwn = (_start: string): boolean => false,
): Promise<(parts: Parts, signal?: AbortSignal) => Promise<void>> {
  let target = given;
  if (given.existing === "resume") {
    const start = await startOfFile(given.path, MOST_OWN_BYTES).catch(() => "");
    target = { ...given, existing: isOwn(String(start)) ? "replace" : "refuse" };
  }
  await checkDestination(target);
  return (parts, signal) => writeWhole(target, parts, signal);
}

function writeWhole(destination: Target, parts: Parts, signal?: AbortSignal): Promise<void> {
  return attempt(`write ${destination.path}`, async () => {
    const target = await targetOf(destination);
    const held = await lock(target, signal);
    try {
      await startDraft(held.scratchPath, target);
      await writeFile(held.scratchPath, parts, { flush: true, signal });
      await held.confirm();
      await publishDraft(held.scratchPath, target);
    } finally {
      await held.release();
    }
  });
}

/** Refuses a table that the disk has no room for, however small its values are. */
async function checkDisk({ path, format }: Destination, target: string, job: Job): Promise<void> {
  const { bavail, bsize, blocks } = await statfs(dirname(target));
  // Only a bin file is written in place.
  const own = format === "bin" ? await stat(target).catch(() => undefined) : undefined;
  const each = FORMATS[format].leastBytes;
  const free = bavail * bsize + (own?.size ?? 0);
  const needed = each * (job.to - job.from);
  // Some file systems give no size at all.
  if (needed > free && blocks > 0)
    throw new InputError(
      `${path} needs at least ${spellBytes(needed)} of disk, and ${spellBytes(free)} is free. Ask for under ${Math.floor(free / each)} heaps, or write it to another disk.`,
    );
}

async function openLocked(
  destination: Destination,
  target: string,
  job: Job,
  held: Lock,
  signal: AbortSignal,
): Promise<Sink> {
  const { path, format, existing } = destination;
  if (format !== "bin") {
    await startDraft(held.scratchPath, target);
    return wholeSink(held.scratchPath, FORMATS[format].encoder(job), job, async () => {
      // A file may have appeared there while the table was computed.
      await checkDestination(destination);
      await publishDraft(held.scratchPath, target);
    });
  }
  const mode = { refuse: constants.O_EXCL, replace: constants.O_TRUNC, resume: 0 }[existing];
  const file = await open(target, constants.O_RDWR | constants.O_CREAT | mode);
  return binSink(file, path, binNameOf(job), job.to, signal).catch(async (error: unknown) => {
    await file.close();
    throw error;
  });
}

export function fileSink(destination: Destination, job: Job, signal: AbortSignal): Promise<Sink> {
  const { path, format } = destination;
  const action = `write ${path}`;
  const resumable = format === "bin" ? `${action} (--resume goes on from what it holds)` : action;
  return attempt(action, async () => {
    const target = await targetOf(destination);
    await checkDisk(destination, target, job);
    const held = await lock(target, signal);
    const sink = await openLocked(destination, target, job, held, signal).catch(
      async (error: unknown) => {
        await held.release();
        throw error;
      },
    );
    return {
      stored: sink.stored,
      readBack: sink.readBack,
      write: (chunk) => attempt(resumable, () => held.confirm().then(() => sink.write(chunk))),
      finish: () => attempt(resumable, () => held.confirm().then(() => sink.finish())),
      close: () => sink.close().finally(() => held.release()),
    };
  });
}
