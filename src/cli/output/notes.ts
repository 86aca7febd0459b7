// Standard error: notes, and whatever else is not the result.

import { printable } from "../../base/errors.js";

// A run goes on without its log. Unheard, the event would end the process.
process.stderr.on("error", () => {});

export function writeError(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

const noted = new Set<string>();

/** Says, once, how the work is going or why it ended. */
export function note(text: string): void {
  if (!noted.has(text)) writeError(`grundy: note: ${text}`);
  noted.add(text);
}
