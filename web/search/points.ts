// A search's figure over its parameters, as a scene: dots over one parameter, and a heat map over two.

import type { SearchRow } from "grundy-wasm";
import { axisOf, extremesOf } from "../../src/pictures/chart.js";
import type { Fields } from "../link.js";
import { type Axis, blockOf, type Scene, UNRESOLVED } from "../picture/scene.js";
import { holds, type Sight } from "../picture/sight.js";
import { counted, spell } from "../words.js";

export interface Points {
  readonly scene: Scene;
  /** Each row's cell on x and on y. */
  readonly cells: readonly number[][];
  /** The row with the greatest figure, or -1. */
  readonly greatest: number;
  /** The parameters that vary and have no axis. */
  readonly others: readonly string[];
  /** The row that stands for these cells. */
  rowAt(x: Sight, y: Sight): SearchRow | undefined;
}

type Column = readonly [name: string, numbers: number[]];

const DOT_PIXELS = 5;
/** A figure with fractions has about so many cells. */
const FIGURE_CELLS = 1000;

/** Those that vary. The sets of one size have their moves as parameters, if those are few. */
function columnsOf(rows: readonly SearchRow[], input: Fields): Column[] {
  const [{ parameters, moves }] = rows;
  const letters = input.kind === "subsets" && moves.length <= 3 ? "abc".slice(0, moves.length) : "";
  const columns = parameters
    ? Object.keys(parameters).map(
        (name): Column => [name, rows.map((row) => Number(row.parameters?.[name]))],
      )
    : Array.from(letters, (name, index): Column => [name, rows.map((row) => row.moves[index])]);
  const varying = columns.filter(([, numbers]) => numbers.some((each) => each !== numbers[0]));
  return varying.length > 0 ? varying : columns.slice(0, 1);
}

function parameterAxis([name, numbers]: Column): [Axis, number[]] {
  const { from, to, step } = axisOf(name, numbers);
  const cells = numbers.map((number) => (number - from) / step);
  return [{ name, cells: (to - from) / step, first: from, step }, cells];
}

/** A game with no period found is at the top. */
function figureAxis(name: string, figures: readonly (number | null)[]): [Axis, number[]] {
  const { least, most } = extremesOf(figures);
  const range = most - Math.min(least, 0) || 1;
  const isWhole = figures.every((figure) => Number.isInteger(figure ?? 0));
  const step = isWhole ? 1 : 10 ** Math.floor(Math.log10(range / FIGURE_CELLS));
  const lowest = Math.floor(Math.min(least, 0) / step);
  const top = Math.ceil((1.05 * range) / step);
  const cells = figures.map((figure) =>
    figure === null ? top : Math.round(figure / step) - lowest,
  );
  return [{ name, cells: top + 1, first: lowest * step, step }, cells];
}

function rowWords({ game, period, score }: SearchRow): string {
  if (period === null) return `${game} has no period found up to the limit.`;
  return `${game} has period ${spell(period)}${score === undefined ? "" : `, and scores ${spell(score)}`}.`;
}

export function pointsOf(rows: readonly SearchRow[], input: Fields): Points | undefined {
  const columns = columnsOf(rows, input);
  if (columns.length === 0) return undefined;
  const name = input.sort || "period";
  const figures = rows.map(({ period, score }) => period && (score ?? period));
  const isMap = columns.length > 1;
  const [x, across] = parameterAxis(columns[Number(isMap)]);
  const [y, down] = isMap ? parameterAxis(columns[0]) : figureAxis(name, figures);
  const rankOf = (row: number): number => figures[row] ?? UNRESOLVED;
  /** The one that is shown comes first. A dot is found from anywhere above or below it. */
  function rowsAt(xs: Sight, ys: Sight): number[] {
    const found: number[] = [];
    for (let row = 0; row < rows.length; row++)
      if (holds(xs, across[row]) && (!isMap || holds(ys, down[row]))) found.push(row);
    const distanceOf = (row: number): number => Math.abs(down[row] - ys.from);
    return found.sort((a, b) => (isMap ? rankOf(b) - rankOf(a) : distanceOf(a) - distanceOf(b)));
  }
  const scene: Scene = {
    x,
    y,
    ...(isMap
      ? { scale: { name, isLogarithmic: name === "period" }, merging: "the greatest" }
      : {
          scale: { name, shades: [96, 96], only: "a game" },
          merging: "a dot if any game is there",
          dot: DOT_PIXELS,
          runsUp: true,
        }),
    async fill(blocks, xSide, ySide) {
      for (let row = 0; row < rows.length; row++) {
        const column = blockOf(xSide, across[row]);
        const line = blockOf(ySide, down[row]);
        if (column === undefined || line === undefined) continue;
        const block = line * xSide.blocks + column;
        const number = isMap || figures[row] === null ? rankOf(row) : 1;
        if (!(blocks[block] >= number)) blocks[block] = number;
      }
    },
    describe(xs, ys) {
      const found = rowsAt(xs, ys);
      if (found.length < 2) return found.length > 0 ? rowWords(rows[found[0]]) : "No game is here.";
      const unresolved = found.filter((row) => figures[row] === null).length;
      const among = `${counted(found.length, "game")} here${unresolved > 0 ? `, ${spell(unresolved)} with no period found` : ""}`;
      return `${rowWords(rows[found[0]])} It is one of ${among}.`;
    },
  };
  return {
    scene,
    cells: [across, down],
    greatest: figures.indexOf(extremesOf(figures).most),
    rowAt: (xs, ys) => rows[rowsAt(xs, ys)[0]],
    others: columns.slice(2).map(([other]) => other),
  };
}
