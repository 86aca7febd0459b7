// Refuses an option that would be ignored or misread while the caller takes it to be obeyed.

import { InputError, quote } from "./errors.js";

const COMMON = ["signal", "onProgress", "onNotice", "onExplain", "threads", "pool", "kernel"];
const SWITCHES = [
  "allSeeds",
  "distinct",
  "expansion",
  "gpu",
  "header",
  "misere",
  "ordered",
  "outcomes",
  "points",
  "show",
  "symmetric",
  "unordered",
  "with4",
];
const TEXTS = ["checkpoint", "kernel", "redis"];

/** What the field should have been, if it is not. Counts, games and formulas are checked as they are read. */
function wantedType(key: string, given: unknown): string | undefined {
  if (SWITCHES.includes(key)) return typeof given === "boolean" ? undefined : "true or false";
  if (TEXTS.includes(key)) return typeof given === "string" ? undefined : "text";
  if (/^on[A-Z]/.test(key)) return typeof given === "function" ? undefined : "a function";
  if (key !== "signal") return undefined;
  return typeof Object(given).throwIfAborted === "function" ? undefined : "an AbortSignal";
}

/** `what` names the object, at the start of a sentence. A field that is undefined counts as left out. */
export function checkFields(what: string, fields: object, known: readonly string[]): void {
  if (typeof fields !== "object" || fields === null)
    throw new InputError(`${what} is an object; got ${quote(fields)}.`);
  for (const [key, given] of Object.entries(fields)) {
    if (given === undefined) continue;
    if (!known.includes(key))
      throw new InputError(`${what} has no ${quote(key)}. It takes ${known.join(", ")}.`, {
        code: "unknown-name",
        field: key,
      });
    const wanted = wantedType(key, given);
    if (wanted) throw new InputError(`${key} is ${wanted}; got ${quote(given)}.`, { field: key });
  }
}

/** `own` are the call's options beside those that every computing call takes. */
export function checkKeys(options: object, ...own: string[]): void {
  checkFields("This call's list of options", options, [...own, ...COMMON]);
}
