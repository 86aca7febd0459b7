// A search for a period, as text to go on from.

import { InputError, quote } from "../base/errors.js";
import { fromCheckedJson, toCheckedJson } from "../base/storedJson.js";
import { createValues } from "../engine/values.js";
import { nameOf } from "../game/jobs.js";
import type { PeriodRequest, PeriodState } from "../periods/finding.js";

const FORMAT = "grundy-period-checkpoint";
/** Version 2 is the same, but never has windows of an octal game. Version 1 also has no `divisor`. */
const VERSION = 3;

interface Body {
  readonly game: string;
  readonly kind: string;
  readonly state: Record<string, number | { heap: number; width: number; before: number[] }>;
}

export function writeCheckpoint(request: PeriodRequest, state: PeriodState): string {
  const fields = Object.entries(state).map(([name, field]) => [
    name,
    typeof field === "object"
      ? {
          heap: field.heap,
          width: field.before.BYTES_PER_ELEMENT,
          before: Array.from(field.before),
        }
      : field,
  ]);
  return toCheckedJson(FORMAT, VERSION, {
    game: nameOf(request),
    kind: request.reading,
    state: Object.fromEntries(fields),
  });
}

export function readCheckpoint(request: PeriodRequest, text: string): PeriodState {
  const body = fromCheckedJson<Body>(FORMAT, VERSION, text);
  if (body.game !== nameOf(request) || body.kind !== request.reading)
    throw new InputError(`This checkpoint is of the ${body.kind} of ${quote(body.game)}.`);
  const fields = Object.entries(body.state).map(([name, field]) => {
    if (typeof field === "number") return [name, field];
    const before = createValues(field.width, field.before.length);
    before.set(field.before);
    return [name, { heap: field.heap, before }];
  });
  return Object.fromEntries(fields);
}
