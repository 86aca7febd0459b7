// Standard input or a pipe, for a reader that must go back in what it reads.

import { createReadStream, createWriteStream } from "node:fs";
import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { attempt } from "./files.js";

/** Gives `work` the path of a plain file that has these bytes: for a stream, a temporary copy. */
export async function withPlainFile<T>(
  path: string,
  signal: AbortSignal | undefined,
  work: (plain: string) => Promise<T>,
): Promise<T> {
  if (path !== "-" && (await attempt(`read ${path}`, () => stat(path))).isFile()) return work(path);
  const folder = await attempt("make a temporary file", () => mkdtemp(join(tmpdir(), "grundy-")));
  const copy = join(folder, "input");
  try {
    const source = path === "-" ? process.stdin : createReadStream(path);
    await attempt(`read ${path}`, () => pipeline(source, createWriteStream(copy), { signal }));
    return await work(copy);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
