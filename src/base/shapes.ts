// Checks data that comes from a file or from another machine.

import * as v from "valibot";
import { InputError } from "./errors.js";

export function whole(least = 0, most = 2 ** 53): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
}

export function parseShape<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
  what: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new InputError(
    `This ${what} is malformed at ${v.getDotPath(issue) ?? "its top"}: ${issue.message.slice(0, 200)}.`,
  );
}
