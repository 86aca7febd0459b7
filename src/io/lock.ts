// One writer to a file. Node has no flock, so a writer leaves a file named for its process in the
// folder FILE.lock, and then looks for others there. Two that start together may both back off,
// but never both go on.
//
// A writer rewrites its file every second, as a heartbeat. That is all that another host or
// container can see of it, so one that has been silent for long enough counts as dead, and what it
// left is removed. Every time is the file system's, so the hosts' clocks need not agree.

import { randomUUID } from "node:crypto";
import { mkdir, open, readdir, readFile, readlink, rm, rmdir, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, RunError } from "../base/errors.js";
import { fingerprint } from "../base/storedJson.js";
import { codeOf } from "./files.js";

export interface Lock {
  /** A path beside the file that only this writer uses. It is removed with the lock. */
  readonly scratchPath: string;
  /** Fails if this writer was silent for so long that another has taken the lock. */
  confirm(): Promise<void>;
  release(): Promise<void>;
}

const BEAT_MS = 1000;
const SILENT_MS = 15_000;
/** The process, its host, and what its number is unique in. */
const WRITER = /^writer-(\d+)@([^@]*)@(\w+)-/;

/** On Linux, the boot and the container that process numbers belong to. */
async function processSpace(): Promise<string> {
  const parts = [
    readFile("/proc/sys/kernel/random/boot_id", "utf8"),
    readlink("/proc/self/ns/pid"),
  ];
  return fingerprint((await Promise.all(parts.map((part) => part.catch(() => "")))).join());
}

/** A process that is running may have been given the number of a dead writer. */
async function stateOf(pid: number): Promise<"dead" | "stopped" | "running"> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) === "ESRCH") return "dead";
  }
  const status = await readFile(`/proc/${pid}/stat`, "utf8").catch(() => "");
  return /\) Z /.test(status) ? "dead" : /\) T /.test(status) ? "stopped" : "running";
}

/** NaN once the entry is gone. Opening it makes a network file system look again. */
async function lastBeat(entry: string): Promise<number> {
  const file = await open(entry).catch(() => undefined);
  return (await file?.stat().finally(() => file.close()))?.mtimeMs ?? Number.NaN;
}

/** Watches an entry until it beats, or has been silent for too long by the time of `own`. */
async function beats(entry: string, own: string, signal?: AbortSignal): Promise<boolean> {
  const first = await lastBeat(entry);
  const started = performance.now();
  for (let latest = first; !Number.isNaN(latest); latest = await lastBeat(entry)) {
    if (latest !== first) return true;
    if (Math.max((await lastBeat(own)) - first, performance.now() - started) > SILENT_MS) break;
    await sleep(BEAT_MS / 10, undefined, { signal });
  }
  return false;
}

export async function lock(path: string, signal?: AbortSignal): Promise<Lock> {
  const folder = `${path}.lock`;
  const host = encodeURIComponent(hostname());
  const space = await processSpace();
  const own = join(folder, `writer-${process.pid}@${host}@${space}-${randomUUID()}`);
  const scratchPath = join(folder, "partial");
  await mkdir(folder).catch((error: unknown) => {
    if (codeOf(error) !== "EEXIST") throw error;
  });
  await writeFile(own, "");
  let beatAt = Date.now();
  let isLost = false;
  async function beat(): Promise<void> {
    const at = Date.now();
    // A full disk may refuse a beat, and the next write then says so.
    await writeFile(own, ".", { flag: "r+" }).catch((error: unknown) => {
      isLost ||= codeOf(error) === "ENOENT";
    });
    beatAt = at;
  }
  const timer = setInterval(beat, BEAT_MS).unref();
  async function leave(): Promise<void> {
    clearInterval(timer);
    await rm(own, { force: true });
    // It stays if another writer is in it.
    await rmdir(folder).catch(() => {});
  }
  try {
    for (const name of await readdir(folder)) {
      const [, pid, itsHost, itsSpace] = WRITER.exec(name) ?? [];
      const entry = join(folder, name);
      if (pid === undefined || entry === own) continue;
      const isHere = itsHost === host && itsSpace === space && Number(pid) !== process.pid;
      const state = isHere ? await stateOf(Number(pid)) : undefined;
      if (state === "stopped" || (state !== "dead" && (await beats(entry, own, signal))))
        throw new InputError(
          `Another writer, process ${pid} on ${itsHost}, has ${path} locked, in ${folder}.`,
        );
      await rm(entry, { force: true });
    }
  } catch (error) {
    await leave();
    throw error;
  }
  return {
    scratchPath,
    async confirm() {
      if (Date.now() - beatAt > 2 * BEAT_MS) await beat();
      if (isLost)
        throw new RunError(`The lock on ${path} has been removed, so another writer may have it.`);
    },
    async release() {
      await beat();
      if (!isLost) await rm(scratchPath, { force: true });
      await leave();
    },
  };
}
