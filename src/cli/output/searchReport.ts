// What `search` and `merge` print, and the format of their rows.

import { extname } from "node:path";
import { type Command, Option } from "commander";
import type { RowFormat } from "../../api/files/search.js";
import { FIGURES, type SearchResult } from "../../api/search.js";
import { InputError } from "../../base/errors.js";
import type { Fit } from "../../index.js";
import { toColumns, toLines } from "./print.js";

export interface ReportFlags {
  readonly out?: string;
  readonly format?: RowFormat;
  readonly records?: boolean;
  readonly histogram?: boolean;
}

const FORMATS: Record<string, RowFormat> = {
  "": "csv",
  ".csv": "csv",
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
};

export function addReportFlags(command: Command): Command {
  return command
    .option("--records", "also print the longest period for each greatest move")
    .option("--histogram", "also print how many games have each period")
    .addOption(new Option("--format <name>", "the format of --out").choices(["csv", "jsonl"]));
}

export function rowFormatOf({ out, format }: ReportFlags): RowFormat | undefined {
  if (out === undefined && format !== undefined) throw new InputError("--format needs --out.");
  if (out === undefined) return undefined;
  const named = format ?? FORMATS[extname(out).toLowerCase()];
  if (named) return named;
  throw new InputError(
    `The name ${out} does not say which format to write. End it in .csv or .jsonl, or add --format.`,
  );
}

interface SearchReport extends ReportFlags {
  readonly hasCondition?: boolean;
  readonly figure?: string;
}

const SHOWN_EXCEPTIONS = 20;

function describeFit(fit: Fit, { figure = "", hasCondition }: SearchReport): string {
  const { formula, modulus, parameter, from, pieces, exceptions, games, gamesBeyond } = fit;
  const start = from === null ? "" : `, from ${parameter} = ${from} on`;
  const beyond = gamesBeyond > 0 ? `, and on ${gamesBeyond} more past the range` : "";
  const cases = pieces.map((piece) => [piece.remainders.join(" "), piece.formula]);
  const shown = exceptions.slice(0, SHOWN_EXCEPTIONS).map(({ at, value }) => [at, value]);
  const more = exceptions.length - shown.length;
  return [
    `\n${figure} == ${formula}\n`,
    fit.proven
      ? `Proven for every ${parameter} from ${from} on.\n`
      : `Observed on ${games} games${hasCondition ? " that meet the condition" : ""}${start}${beyond}; not proven.\n`,
    cases.length > 1 ? toColumns([`${parameter} mod ${modulus}`, figure], cases) : "",
    shown.length > 0
      ? `\nThe exceptions before that:${toColumns([`${parameter}`, figure], shown)}`
      : "",
    more > 0 ? `and ${more} more, which --json lists\n` : "",
  ].join("");
}

function describeGroups({ groups, matched, fit }: SearchResult): string {
  if (!groups) return "";
  const lawOf = ({ fit: own, whyNoFit = "" }: (typeof groups)[number]): string =>
    own?.exceptions.length
      ? `${own.formula}, from ${own.parameter} = ${own.from} on`
      : (own?.formula ?? whyNoFit);
  const rows = groups.map((group) => [
    group.key,
    group.games,
    ...(fit === undefined ? [] : [lawOf(group)]),
  ]);
  const rest = matched - groups.reduce((sum, { games }) => sum + games, 0);
  const headings = ["group", "games", ...(fit === undefined ? [] : ["observed, not proven"])];
  return toColumns(headings, rows) + (rest > 0 ? `and ${rest} games in later groups\n` : "");
}

export function describeSearch(result: SearchResult, flags: SearchReport): string {
  const { games, matched, unresolved, top, records, histogram, unresolvedGames, seconds } = result;
  const rows = [...top, ...records];
  const headings = (["score", "period", "preperiod", ...FIGURES, "game"] as const).filter(
    (name) => ["period", "preperiod", "game"].includes(name) || rows.some((row) => name in row),
  );
  const cells = (row: (typeof top)[number]): (string | number)[] =>
    headings.map((name) => row[name] ?? 0);
  let text = toLines({
    games,
    matched: flags.hasCondition || matched + unresolved < games ? matched : undefined,
    unresolved,
    seconds,
  });
  if (top.length > 0) text += toColumns(headings, top.map(cells));
  if (flags.records)
    text += toColumns(
      ["max", ...headings],
      records.map((row) => [row.max, ...cells(row)]),
    );
  if (flags.histogram)
    text += toColumns(
      ["period", "games"],
      histogram.map(({ period, games }) => [period, games]),
    );
  text += describeGroups(result);
  if (result.fit) text += describeFit(result.fit, flags);
  if (result.whyNoFit) text += `\n${result.whyNoFit}\n`;
  if (unresolved === 0) return text;
  const more = unresolved - unresolvedGames.length;
  return `${text}\nNot found up to the limit:\n${unresolvedGames.map(({ game }) => `${game}\n`).join("")}${more > 0 ? `and ${more} more, which --out lists\n` : ""}`;
}
