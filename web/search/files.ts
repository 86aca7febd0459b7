// A search's games as a file.

import type { SearchRow } from "grundy-wasm";
import type { Offer } from "../download.js";
import { inStretches } from "../job.js";
import type { Fields } from "../link.js";
import { spell } from "../words.js";
import { type Found, searchFor } from "./compute.js";
import type { Column, Listing } from "./order.js";

const LINES_IN_A_STRETCH = 2 ** 14;

/** Spaces part the moves, since a spreadsheet would read commas as thousands and ranges as dates. */
function cellOf({ game, moves }: SearchRow): string {
  const name = moves.length > 0 ? game.slice(0, game.lastIndexOf(":") + 1) + moves.join(" ") : game;
  // A formula needs its commas.
  return /[(;[]/.test(name) ? `"${name}"` : name.replaceAll(",", " ");
}

/** Gathers rows into a CSV file. */
function csvOf(columns: readonly Column[]): {
  add(rows: readonly SearchRow[]): void;
  file(): Blob;
} {
  const parts: Blob[] = [];
  const figures = columns.filter((column) => column !== "game" && column !== "score");
  const score = columns.filter((column) => column === "score");
  function lineOf(row: SearchRow): string {
    const cells = (names: Column[]) => names.map((name) => row[name] ?? (row.period && 0));
    return `${[cellOf(row), ...cells(figures), ...Object.values(row.parameters ?? {}), ...cells(score)]}\n`;
  }
  return {
    add(rows) {
      const names = Object.keys(rows[0]?.parameters ?? {});
      if (parts.length === 0)
        parts.push(new Blob([`${["game", ...figures, ...names, ...score]}\n`]));
      parts.push(new Blob([rows.map(lineOf).join("")]));
    },
    file: () => new Blob(parts, { type: "text/csv" }),
  };
}

/** The list as the screen has it. If that is cut and the search is finished, every game can be had too. */
export function filesOf(found: Found, listing: Listing, input: Fields, isDone: boolean): Offer[] {
  const file = { name: isDone ? "search" : "unfinished-search", extension: "csv" };
  const count = listing.rows.length + listing.unresolved.length;
  const listed: Offer = {
    ...file,
    label: found.all && isDone ? "CSV" : `CSV of the ${spell(count)} listed`,
    async make({ signal, onProgress }) {
      const rows = listing.rows.concat(listing.unresolved);
      const csv = csvOf(listing.columns);
      function add(from: number, to: number): void {
        csv.add(rows.slice(from, to));
        onProgress({ done: to, total: rows.length });
      }
      await inStretches(Math.max(rows.length, 1), LINES_IN_A_STRETCH, add, signal);
      return csv.file();
    },
  };
  const whole: Offer = {
    ...file,
    label: "Search again, for a CSV of every game in the family's order",
    async make(options) {
      const csv = csvOf(listing.columns);
      await searchFor(input, { ...options, onRows: csv.add });
      return csv.file();
    },
  };
  return found.all || !isDone ? [listed] : [listed, whole];
}
