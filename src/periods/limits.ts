// How many heaps a search for a period looks through, unless a limit is given. The command's help is made from this.

export const LIMITS = {
  set: [1e9, "a finite set or an all-but game"],
  usual: [
    2 ** 20,
    "an octal or take-away game, an infinite set, and most others that have a proof",
  ],
  rule: [2 ** 14, "any other rule:, or an infinite set or all-but game with a pass"],
  quotient: [2 ** 14, "misere: of an octal game"],
  code: [2 ** 12, "a hexadecimal code, cut:, a function, or misere: with no proof"],
  walked: [2 ** 9, "any other game"],
  walkedPass: [2 ** 8, "any other with a pass"],
  misereSplitting: [48, "misere: of any other game whose heaps split"],
  splittingPass: [2 ** 5, "a game with a pass whose heaps split"],
} as const;

export type LimitKind = keyof typeof LIMITS;

export const limitFor = (kind: LimitKind): number => LIMITS[kind][0];

export const LONG_LIMIT = limitFor("set");
export const SHORT_LIMIT = limitFor("usual");
