// The certificate of a misere quotient, as it is stored.

import * as v from "valibot";
import { parseShape, whole } from "../base/shapes.js";
import { checkFormat } from "../base/storedJson.js";
import type { QuotientClaim } from "../checks/quotient.js";
import { migrateGame } from "../io/migrations.js";
import { MOST_ELEMENTS, MOST_HEAPS } from "../misere/limits.js";
import type { MisereQuotient } from "./misere.js";

export const QUOTIENT_FORMAT = "grundy-quotient-certificate";
const VERSION = 2;

/** Its JSON is a stored format. */
export interface QuotientCertificate extends QuotientClaim {
  readonly format: typeof QUOTIENT_FORMAT;
  readonly version: number;
  readonly game: string;
}

export function certifyQuotient(quotient: MisereQuotient): QuotientCertificate {
  const { game, elements, generatorHeaps, products, preperiod, period } = quotient;
  const numbers = new Map(elements.map((name, number) => [name, number]));
  const numbered = (names: string[]): number[] => names.map((name) => numbers.get(name) as number);
  return {
    format: QUOTIENT_FORMAT,
    version: VERSION,
    game,
    generators: generatorHeaps,
    products,
    losing: numbered(quotient.losing),
    pretending: numbered(quotient.pretending),
    preperiod,
    period,
  };
}

const WHOLE = whole();
const listOf = <Item extends v.GenericSchema>(item: Item, most = MOST_ELEMENTS) =>
  v.pipe(v.array(item), v.maxLength(most));

const CERTIFICATE = v.object({
  version: WHOLE,
  game: v.string(),
  generators: listOf(WHOLE),
  products: listOf(listOf(WHOLE)),
  losing: listOf(WHOLE),
  pretending: listOf(WHOLE, MOST_HEAPS + 1),
  preperiod: v.nullable(WHOLE),
  period: v.nullable(WHOLE),
});

export function readQuotientCertificate(
  stored: unknown,
): QuotientClaim & { readonly game: string } {
  const claim = parseShape(
    CERTIFICATE,
    checkFormat(stored, QUOTIENT_FORMAT, VERSION),
    "certificate",
  );
  return claim.version === 1 ? { ...claim, game: migrateGame(claim.game) } : claim;
}
