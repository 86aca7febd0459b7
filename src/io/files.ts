// Whole reads and writes at a place in a file, and file errors in plain words.

import { readFileSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { InputError, messageOf, RunError, within } from "../base/errors.js";

/** Up to `length` bytes: fewer only where the file ends. */
export async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

export async function startOfFile(path: string, bytes: number): Promise<Buffer> {
  return attempt(`read ${path}`, async () => {
    const file = await open(path);
    return readAt(file, 0, bytes).finally(() => file.close());
  });
}

/** A write may stop short, as it does when the disk fills; the next one then says why. */
export async function writeAt(
  file: FileHandle,
  position: number,
  bytes: Uint8Array,
): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}

/** Reads a UTF-8 file, or for `-` standard input, and names it in whatever `parse` finds wrong. */
export function parseFile<T>(path: string, parse: (text: string) => T): T {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(path === "-" ? 0 : path));
  } catch (error) {
    throw explainFileError(`read ${path}`, error);
  }
  return within(path, () => parse(text));
}

export function checkpointOf(path: string): string {
  return `${path}.checkpoint`;
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** A path that the user gave wrongly, as against a disk that failed. */
const BAD_PATH = [
  "ENOENT",
  "ENOTDIR",
  "EISDIR",
  "EEXIST",
  "EACCES",
  "EPERM",
  "EROFS",
  "ENAMETOOLONG",
  "ELOOP",
];

/** Runs `work`, and turns a system error into "Cannot <action>: <cause>." */
export async function attempt<T>(action: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw explainFileError(action, error);
  }
}

export function explainFileError(action: string, error: unknown): unknown {
  const code = codeOf(error);
  if (code === undefined || !/^E[A-Z]+$/.test(code)) return error;
  const cause = /^E[A-Z]+: ([^,]+)/.exec(messageOf(error))?.[1] ?? code;
  return new (BAD_PATH.includes(code) ? InputError : RunError)(`Cannot ${action}: ${cause}.`, {
    cause: error,
  });
}
