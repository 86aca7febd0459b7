// A search's games as lines of CSV or JSON.

import type { Compiled } from "./compile.js";
import type { GameFamily } from "./families/family.js";
import type { FigureName } from "./figures.js";
import type { SummaryRow } from "./summary.js";

/** A game of a search. Its figures are null if it has no proof within the limit. */
export interface SearchRow extends Omit<SummaryRow, "preperiod" | "period"> {
  readonly preperiod: number | null;
  readonly period: number | null;
}

/** The columns that a search's formulas add to its family's. */
function addedColumns({ plan, family, criteria }: Compiled): (FigureName | "score")[] {
  const added = criteria.figures.filter((name) => name !== "saltus" || !family.listsSaltus);
  return plan.sort === undefined ? added : [...added, "score"];
}

export function headOfRows(search: Compiled): string {
  const { heading = "moves", listsSaltus, parameterNames } = search.family;
  const own = [heading, "preperiod", "period", ...(listsSaltus ? ["saltus"] : [])];
  const columns = [...own, ...parameterNames, ...addedColumns(search)];
  return search.plan.rows === "csv" ? `${columns.join()}\n` : "";
}

export function rowSpeller(search: Compiled): (row: SearchRow) => string {
  if (search.plan.rows === "jsonl") return (row) => `${JSON.stringify(row)}\n`;
  const added = addedColumns(search);
  return (row) => csvLine(search.family, added, row);
}

function csvLine(
  { listsSaltus }: GameFamily,
  added: readonly (FigureName | "score")[],
  row: SearchRow,
): string {
  const { game, moves, preperiod, period, saltus = period && 0, parameters = {} } = row;
  // Spaces and not commas or ranges, which a spreadsheet would read as thousands or dates.
  const name = moves.length > 0 ? game.slice(0, game.lastIndexOf(":") + 1) + moves.join(" ") : game;
  const last = [
    ...(listsSaltus ? [saltus] : []),
    ...Object.values(parameters),
    ...added.map((name) => row[name]),
  ];
  // A formula needs its commas.
  const cell = /[(;[]/.test(name) ? `"${name}"` : name.replaceAll(",", " ");
  return `${[cell, preperiod, period, ...last].join()}\n`;
}
