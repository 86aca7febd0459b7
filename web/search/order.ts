// The columns of a search's list, and the order that the screen and the file share.

import type { SearchRow } from "grundy-wasm";
import type { Fields } from "../link.js";
import type { Found } from "./compute.js";

export type Column = "game" | "preperiod" | "period" | "saltus" | "score";

export interface Order {
  readonly column: Column;
  readonly descends: boolean;
}

export interface Listing {
  readonly columns: readonly Column[];
  readonly order: Order;
  /** Whether it has only the best of the games. */
  readonly isCut: boolean;
  /** Those with a period, in that order. */
  readonly rows: readonly SearchRow[];
  readonly unresolved: readonly SearchRow[];
}

export const spellOrder = ({ column, descends }: Order): string => (descends ? "-" : "") + column;

export function columnsOf(rows: readonly SearchRow[], input: Fields): Column[] {
  const columns: Column[] = ["game", "preperiod", "period"];
  if (rows.some(({ saltus }) => saltus)) columns.push("saltus");
  if (input.sort !== "") columns.push("score");
  return columns;
}

function compareGames(a: SearchRow, b: SearchRow): number {
  const at = a.moves.findIndex((move, index) => move !== b.moves[index]);
  if (at >= 0) return a.moves[at] - (b.moves[at] ?? 0);
  return a.moves.length - b.moves.length || Number(a.game > b.game) - Number(a.game < b.game);
}

/** Ties keep the order that they came in. */
function sorted(rows: readonly SearchRow[], { column, descends }: Order): SearchRow[] {
  const sign = descends ? -1 : 1;
  if (column === "game") return rows.toSorted((a, b) => sign * compareGames(a, b));
  const byKey = new Map<number, SearchRow[]>();
  for (const row of rows) {
    const key = sign * (row[column] ?? 0) + 0;
    if (!byKey.get(key)?.push(row)) byKey.set(key, [row]);
  }
  const keys = Array.from(Float64Array.from(byKey.keys()).sort());
  return keys.flatMap((key) => byKey.get(key) ?? []);
}

/** `asked` is the link's order, such as `-period`. */
export function listingOf({ summary, all }: Found, input: Fields, asked = ""): Listing {
  const rows = all?.filter(({ period }) => period !== null) ?? summary.top;
  const unresolved =
    all?.filter(({ period }) => period === null) ??
    summary.unresolvedGames.map((game) => ({ ...game, preperiod: null, period: null }));
  const columns = columnsOf(rows, input);
  const isCut = rows.length < summary.matched && !all;
  // The search itself has put a cut list in order.
  const own = isCut ? input.sort : asked;
  const column = columns.find((each) => each === own.replace(/^-/, ""));
  const order: Order = column
    ? { column, descends: own.startsWith("-") !== isCut }
    : { column: input.sort === "" ? "period" : "score", descends: true };
  return { columns, order, isCut, rows: sorted(rows, order), unresolved };
}
