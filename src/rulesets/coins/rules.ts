// Games of turning coins (Winning Ways, chapter 14). A position is a row of heads and tails, and the
// rightmost coin that a move turns goes from heads to tails.

import { InputError, quote, tooBig } from "../../base/errors.js";
import type { Left, Ruleset } from "../../game/ruleset.js";
import { plainText } from "../../text/typed.js";

export interface Coins {
  readonly ruleset: "coins";
  readonly name: string;
}

/** Calls `visit` with the other coins of each move that `coin` leads. Coins count from 1, and the array is reused. */
type Turns = (coin: number, visit: (others: readonly number[]) => void) => void;

const turtles: Turns = (coin, visit) => {
  visit([]);
  for (let other = 1; other < coin; other++) visit([other]);
};

const mockTurtles: Turns = (coin, visit) => {
  turtles(coin, visit);
  for (let second = 2; second < coin; second++)
    for (let first = 1; first < second; first++) visit([first, second]);
};

const ruler: Turns = (coin, visit) => {
  const others: number[] = [];
  for (let next = coin - 1; next >= 0; next--) {
    visit(others);
    others.push(next);
  }
};

const turnips: Turns = (coin, visit) => {
  for (let gap = 1; 2 * gap < coin; gap++) visit([coin - 2 * gap, coin - gap]);
};

const GAMES: Readonly<Record<string, { readonly move: string; readonly turns: Turns }>> = {
  "turning-turtles": { move: "one coin or two", turns: turtles },
  "mock-turtles": { move: "one, two or three coins", turns: mockTurtles },
  ruler: { move: "any number of coins that lie side by side", turns: ruler },
  turnips: { move: "three coins that are equally spaced", turns: turnips },
};

export const MOST_COINS = 500;

export const turnsOf = ({ name }: Coins): Turns => GAMES[name].turns;

export const headsOf = (row: string): number[] =>
  Array.from(row.matchAll(/H/g), ({ index }) => index + 1);

/** The moves of a row that turn coins which `isWanted` accepts. */
export function* turningMoves(
  rules: Coins,
  row: string,
  isWanted: (head: number, others: readonly number[]) => boolean,
): Generator<Left<string>> {
  for (const head of headsOf(row)) {
    const moves: number[][] = [];
    turnsOf(rules)(head, (others) => {
      if (isWanted(head, others)) moves.push([head, ...others].sort((a, b) => a - b));
    });
    for (const turned of moves) {
      const sides = [...row];
      for (const coin of turned) sides[coin - 1] = sides[coin - 1] === "H" ? "T" : "H";
      yield { to: [sides.join("")], coins: turned };
    }
  }
}

export const coins: Ruleset<Coins, string> = {
  name: "coins",
  words: Object.keys(GAMES),
  help: [[Object.keys(GAMES).join(" "), "turning coins; a position is a row like HTTH"]],
  samples: ["turning-turtles@HTHHT", "mock-turtles@HTHTH", "ruler@THHTHH", "turnips@THTHHTH"],
  parse(text) {
    const letters = text
      .slice(0, 40)
      .toLowerCase()
      .replace(/[\s_"'-]/g, "");
    const name = Object.keys(GAMES).find((each) => each.replace("-", "") === letters);
    return name === undefined ? undefined : { ruleset: "coins", name };
  },
  spell: ({ name }) => name,
  describe: ({ name }) =>
    `A move turns ${GAMES[name].move}, and the rightmost of them from heads to tails.`,
  traits: () => ({ mostParts: 1, isHeap: false, hasValues: true }),
  parsePosition({ name }, text) {
    const row = plainText(text)
      .toUpperCase()
      .replace(/[\s,-]/g, "");
    if (!/^[HT]+$/.test(row))
      throw new InputError(
        `A position of ${name} is a row of coins, H for heads and T for tails, as in ${name}@THHTH; got ${quote(text)}.`,
      );
    if (row.length > MOST_COINS)
      throw tooBig(`A row has at most ${MOST_COINS} coins; got ${row.length}.`);
    return row;
  },
  spellPosition: (_rules, row) => row,
  moves: (rules, row) => turningMoves(rules, row, () => true),
  describeMove: (_rules, _row, { to, coins: turned = [] }) =>
    `turn coin${turned.length > 1 ? "s" : ""} ${turned.join(", ")}, leaving ${to[0]}`,
  // Entry n of a table is the row whose one head is coin n.
  grid: () => ({
    axes: 1,
    positionAt: ([coin]) => (coin === 0 ? "T" : "H".padStart(coin, "T")),
    indexOf: (row) => (/H.*H/.test(row) ? undefined : [row.indexOf("H") + 1]),
  }),
};
