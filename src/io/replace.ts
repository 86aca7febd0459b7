// Puts a finished file in the place of another, in one step, with the other's mode.

import { chmod, open, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "./files.js";

/** Windows refuses a rename with these while a reader or a virus scanner has either file open. */
const IN_USE = ["EPERM", "EACCES", "EBUSY"];
const LONGEST_PAUSE_MS = 2000;

async function modeOf(path: string): Promise<number | undefined> {
  const found = await stat(path).catch(() => undefined);
  return found && found.mode & 0o777;
}

/** Makes an empty draft that nobody can read who cannot read the target. */
export async function startDraft(draft: string, target: string): Promise<void> {
  await writeFile(draft, "");
  const mode = await modeOf(target);
  if (mode !== undefined) await setMode(draft, mode | 0o600);
}

/** Some file systems have no modes, and refuse. */
function setMode(path: string, mode: number): Promise<void> {
  return chmod(path, mode).catch(() => {});
}

/** A rename outlives a power cut only once its folder is on the disk. Windows and some file systems refuse this. */
async function syncFolder(path: string): Promise<void> {
  const folder = await open(path).catch(() => undefined);
  await folder?.sync().catch(() => {});
  await folder?.close();
}

export async function publishDraft(draft: string, target: string): Promise<void> {
  const mode = await modeOf(target);
  if (mode !== undefined) await setMode(draft, mode);
  for (let pause = 10; ; pause *= 2) {
    try {
      await rename(draft, target);
      return await syncFolder(dirname(target));
    } catch (error) {
      if (pause > LONGEST_PAUSE_MS || !IN_USE.includes(codeOf(error) ?? "")) throw error;
    }
    await sleep(pause);
  }
}

/** A crash leaves the old text or the new. */
export async function replaceFile(path: string, text: string): Promise<void> {
  const draft = `${path}.partial`;
  try {
    await startDraft(draft, path);
    await writeFile(draft, text, { flush: true });
    await publishDraft(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}
