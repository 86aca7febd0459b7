// A file that says how many heaps have each value.

import { InputError, quote } from "../base/errors.js";
import { parseJson } from "../base/storedJson.js";
import { MOST_TALLIED } from "../engine/cells.js";
import { type CountInput, isGrouped, parseCount, parseWhole } from "../text/numbers.js";
import { columnsNamed, hasDigit, inRow, rowsOf, type TextRow, WORDS } from "../text/rows.js";

const VALUE = /^(values?|grundy|nimber|g)$/i;
const HEAPS = /^(heaps|counts?|frequency|number)$/i;

/** The statistics of some games list only the first values. */
function checkWhole(histogram: CountInput[], count: unknown): CountInput[] {
  const sum = histogram.reduce<bigint>((all, heaps) => all + parseWhole(heaps, "A count"), 0n);
  if (count === undefined || sum === parseWhole(count, "The count")) return histogram;
  throw new InputError(`The histogram has ${sum} of the table's ${count} heaps.`);
}

function fromJson(text: string): CountInput[] {
  const { histogram, count } = parseJson(text) as Record<string, unknown>;
  if (Array.isArray(histogram)) return checkWhole(histogram, count);
  throw new InputError('This JSON has no list "histogram", as table --stats --json prints it.');
}

/** `columns` are those of the value and of its heaps. */
function fromPairs(lines: TextRow[], columns: number[], width: number): CountInput[] {
  const histogram: CountInput[] = [];
  for (const line of lines) {
    inRow(line, () => {
      const { cells } = line;
      if (cells.length > width || cells.length <= Math.max(...columns))
        throw new InputError(
          `A line has a value, and how many heaps have it; got ${quote(line.text)}.`,
        );
      const value = parseCount(cells[columns[0]], "A value", 0, MOST_TALLIED - 1);
      if (value in histogram) throw new InputError(`The value ${value} comes twice.`);
      histogram[value] = parseWhole(cells[columns[1]], "A number of heaps");
    });
  }
  return Array.from(histogram, (heaps) => heaps ?? 0);
}

/** What `table --stats` prints, as text or JSON; lines of a value and its heaps; or the counts alone, from value 0. */
export function parseHistogram(text: string): CountInput[] {
  if (/^\s*\{/.test(text)) return fromJson(text);
  const all = [...rowsOf(text, WORDS)];
  const start = all.findLastIndex((line) => !hasDigit(line) && !/^\s*\]/.test(line.text)) + 1;
  const heading = all[start - 1]?.cells ?? [];
  const end = all.findIndex((line) => /^\s*mod \d+ +losing heaps/.test(line.text));
  const lines = all.slice(start, end < 0 ? undefined : end).filter((line) => hasDigit(line));
  if (lines.length === 0) throw new InputError("There is no count in this file.");
  const columns = columnsNamed([VALUE, HEAPS], heading);
  if (columns)
    return checkWhole(fromPairs(lines, columns, heading.length), /^count +(\d+)/m.exec(text)?.[1]);
  if (heading.length === 1 && VALUE.test(heading[0]))
    throw new InputError("This lists values, and not how many heaps have each.");
  const stray = all.slice(0, start).find((line) => hasDigit(line));
  if (stray)
    throw new InputError(`line ${all[start - 1].number}: a count is missing among the others.`);
  const isList = /^\s*\[\s*\d/.test(text) || lines.every((line) => line.cells.length === 1);
  if (isList || (lines.length === 1 && lines[0].cells.length > 2))
    return lines.flatMap(({ cells }) => cells);
  if (lines.length === 1 || lines.some((line) => isGrouped(line.text)))
    throw new InputError(
      'These could be counts alone, or values with their counts. Put the heading "value heaps" above pairs, or give plain counts one to a line.',
    );
  return fromPairs(lines, [0, 1], 2);
}
