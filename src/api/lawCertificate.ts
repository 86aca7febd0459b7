// The certificate of a family's law, as it is stored.

import * as v from "valibot";
import { InputError } from "../base/errors.js";
import { parseShape, whole } from "../base/shapes.js";
import { checkFormat } from "../base/storedJson.js";
import type { LawClaim } from "../checks/law.js";
import type { ClassProof } from "../laws/proveClass.js";
import type { Witness } from "../patterns/witness.js";
import type { Law } from "./prove.js";

export const LAW_FORMAT = "grundy-law-certificate";
const VERSION = 1;

type Item = { readonly heaps: number[] } | { readonly count: number[]; readonly body: Item[] };

/** Its JSON is a stored format. */
export interface LawCertificate
  extends Pick<Law, "family" | "outcomes" | "start" | "from" | "modulus" | "exceptions"> {
  readonly format: typeof LAW_FORMAT;
  readonly version: number;
  readonly pieces: ({ readonly remainders: number[] } & Law["pieces"][number]["coefficients"])[];
  readonly classes: (Record<"first" | "modulus" | "threshold" | "width" | "mark", number> &
    Record<"prefix" | "cycle", Item[]>)[];
}

/** A proof may be long, so it is no field of its law. */
const proofsOf = new WeakMap<object, readonly ClassProof[]>();

export function keepProof(law: Law, proofs: readonly ClassProof[]): void {
  proofsOf.set(law, proofs);
}

function storedItems(items: Witness["cycle"]): Item[] {
  return items.map((item) =>
    "heaps" in item
      ? { heaps: item.heaps.map(Number) }
      : { count: item.count.map(Number), body: storedItems(item.body) },
  );
}

export function certifyLaw(law: Law): LawCertificate {
  const { family, outcomes, start, from, modulus, exceptions } = law;
  const proofs = proofsOf.get(law);
  if (!law.proven)
    throw new InputError("Only a law that is proven for every member has a certificate.");
  if (!proofs)
    throw new InputError(
      "A law's proof stays with the very object that prove() gave, and this is a copy.",
    );
  const pieces = law.pieces.map(({ remainders, coefficients }) => ({
    remainders,
    ...coefficients,
  }));
  const classes = proofs.map(
    ({ first, modulus, threshold, witness: { width, mark, prefix, cycle } }) => ({
      first,
      modulus,
      threshold,
      width,
      mark,
      prefix: storedItems(prefix),
      cycle: storedItems(cycle),
    }),
  );
  return {
    format: LAW_FORMAT,
    version: VERSION,
    family,
    outcomes,
    start,
    from,
    modulus,
    pieces,
    exceptions,
    classes,
  };
}

const MOST_DEPTH = 6;
const INTEGER = whole(-(2 ** 53));
const BIG = v.pipe(INTEGER, v.transform<number, bigint>(BigInt));
const FORM = v.pipe(v.array(BIG), v.minLength(1));
const COEFFICIENTS = v.pipe(
  v.array(
    v.pipe(
      v.union([INTEGER, v.pipe(v.string(), v.regex(/^-?\d{1,999}(\/[1-9]\d{0,999})?$/))]),
      v.transform((given) => {
        const [above, below = "1"] = String(given).split("/");
        return [BigInt(above), BigInt(below)] as const;
      }),
    ),
  ),
  v.maxLength(16),
);

function itemsOf(depth: number): v.GenericSchema<unknown, Witness["cycle"]> {
  const heaps = v.strictObject({ heaps: FORM });
  return v.array(
    depth === 0
      ? heaps
      : v.union([heaps, v.strictObject({ count: FORM, body: itemsOf(depth - 1) })]),
  );
}

const CERTIFICATE = v.object({
  family: v.string(),
  outcomes: v.boolean(),
  start: whole(-(2 ** 32), 2 ** 32),
  from: INTEGER,
  modulus: whole(1, 2 ** 20),
  pieces: v.array(
    v.object({ remainders: v.array(whole()), preperiod: COEFFICIENTS, period: COEFFICIENTS }),
  ),
  exceptions: v.array(v.object({ at: INTEGER, preperiod: BIG, period: BIG })),
  classes: v.array(
    v.object({
      first: INTEGER,
      modulus: whole(1, 2 ** 20),
      threshold: whole(),
      width: whole(1, 2 ** 12),
      mark: whole(),
      prefix: itemsOf(MOST_DEPTH),
      cycle: itemsOf(MOST_DEPTH),
    }),
  ),
});

export function readLawCertificate(stored: unknown): LawClaim & Pick<Law, "family" | "outcomes"> {
  return parseShape(CERTIFICATE, checkFormat(stored, LAW_FORMAT, VERSION), "certificate");
}
