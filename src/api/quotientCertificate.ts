// The certificate of a misere quotient, as it is stored.

import type { QuotientClaim } from "../checks/quotient.js";
import { InputError } from "../errors.js";
import { migrateGame } from "../formats/migrations.js";
import { MOST_ELEMENTS, MOST_HEAPS } from "../miserePlay/limits.js";
import { checkFormat } from "../storedJson.js";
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

const isWhole = (item: unknown): boolean => Number.isSafeInteger(item) && Number(item) >= 0;
const isWholeOrNull = (item: unknown): boolean => item === null || isWhole(item);
const listOf = (most: number, isItem: (item: unknown) => boolean) => (list: unknown) =>
  Array.isArray(list) && list.length <= most && list.every(isItem);

const FIELDS: Record<keyof QuotientClaim | "game", [string, (field: unknown) => boolean]> = {
  game: ["text", (game) => typeof game === "string"],
  generators: ["a list of heaps", listOf(MOST_ELEMENTS, isWhole)],
  products: [
    `a list of up to ${MOST_ELEMENTS} lists of elements`,
    listOf(MOST_ELEMENTS, listOf(MOST_ELEMENTS, isWhole)),
  ],
  losing: ["a list of elements", listOf(MOST_ELEMENTS, isWhole)],
  pretending: [`a list of elements, up to heap ${MOST_HEAPS}`, listOf(MOST_HEAPS + 1, isWhole)],
  preperiod: ["a whole number or null", isWholeOrNull],
  period: ["a whole number or null", isWholeOrNull],
};

export function readQuotientCertificate(stored: unknown): QuotientCertificate {
  const fields = checkFormat(stored, QUOTIENT_FORMAT, VERSION);
  for (const [name, [kind, isValid]] of Object.entries(FIELDS))
    if (!isValid(fields[name])) throw new InputError(`A certificate's ${name} is ${kind}.`);
  const certificate = stored as QuotientCertificate;
  return fields.version === 1
    ? { ...certificate, game: migrateGame(certificate.game) }
    : certificate;
}
