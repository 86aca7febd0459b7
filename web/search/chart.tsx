// A search's figure over its parameters: points and the fitted curve over one, and a heat map over two.

import { useSignal } from "@preact/signals";
import { chart, type Fit, type PointsChart, picture, type SearchRow } from "grundy-wasm";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { UNRESOLVED } from "../../src/pictures/chart.js";
import { Axes, boxOf, pointIn } from "../axes.js";
import { PictureCanvas } from "../canvas.js";
import type { Fields } from "../link.js";
import { spell } from "../words.js";
import { type Found, linkToGame, MOST_ROWS } from "./compute.js";

/** The scale's colours, from least to most, in each row. */
const SCALE = picture(
  Uint8Array.from({ length: 256 }, (_, step) => step),
  { width: 256 },
);
const MOST_CURVES = 16;

interface Drawn extends PointsChart {
  readonly rows: readonly SearchRow[];
  readonly parameters: Record<string, number[]>;
  readonly values: (number | null)[];
}

/** The sets of one size have their moves as parameters, if those are few. */
function drawnOf(rows: readonly SearchRow[], input: Fields): Drawn | undefined {
  const [{ parameters: own, moves }] = rows;
  const letters =
    input.kind === "subsets" && moves.length <= 3 ? [..."abc"].slice(0, moves.length) : [];
  const columns = own
    ? Object.keys(own).map((name) => [name, rows.map((row) => row.parameters?.[name])])
    : letters.map((name, index) => [name, rows.map((row) => row.moves[index])]);
  if (columns.length === 0) return undefined;
  const parameters = Object.fromEntries(columns);
  const values = rows.map(({ period, score }) => period && (score ?? period));
  return {
    ...chart({ figure: input.sort || "period", parameters, values }),
    rows,
    parameters,
    values,
  };
}

function rowWords({ game, period, score }: SearchRow): string {
  if (period === null) return `${game} has no period found up to the limit.`;
  return `${game} has period ${spell(period)}${score === undefined ? "" : `, and scores ${spell(score)}`}.`;
}

/** The formula holds at each point from its start on, so each of its polynomials passes through its points. */
function Curves({ drawn, fit }: { drawn: Drawn; fit: Fit }): JSX.Element {
  const { x, y, parameters, values } = drawn;
  function pointsOf(remainders: number[]): string {
    const points = parameters[x.name].flatMap((at, index) => {
      const value = values[index];
      const remainder = ((at % fit.modulus) + fit.modulus) % fit.modulus;
      if (value === null || at < Number(fit.from) || !remainders.includes(remainder)) return [];
      return [[(at + x.step / 2 - x.from) / (x.to - x.from), (y.to - value) / (y.to - y.from)]];
    });
    return points.sort(([a], [b]) => a - b).join(" ");
  }
  return (
    <svg id="curves" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      {fit.pieces.slice(0, MOST_CURVES).map(({ formula, remainders }) => (
        <polyline key={formula} points={pointsOf(remainders)} />
      ))}
    </svg>
  );
}

function Key({ scale }: { scale: NonNullable<PointsChart["scale"]> }): JSX.Element {
  return (
    <span>
      {scale.isLogarithmic ? "Period, on a log scale:" : "Score:"} {spell(scale.least)}{" "}
      <PictureCanvas label="from dark to yellow" picture={SCALE} /> {spell(scale.most)}
    </span>
  );
}

function Drawing({
  drawn,
  fit,
  input,
}: {
  drawn: Drawn;
  fit?: Fit | null;
  input: Fields;
}): JSX.Element {
  const { x, y, scale, rows, values, parameters } = drawn;
  const pointer = useSignal<[number, number] | undefined>(undefined);
  const rowAt = (place?: [number, number]): SearchRow | undefined =>
    place && rows[drawn.pointAt(...place) ?? -1];
  function point(event: PointerEvent): void {
    pointer.value = pointIn(event);
  }
  // A tap's own click is rounded to a pixel, and a cell may be smaller. The list serves the keyboard.
  const gestures: JSX.IntrinsicElements["div"] = {
    onPointerDown: point,
    onPointerMove: point,
    onClick() {
      const row = rowAt(pointer.value);
      if (row) location.hash = linkToGame(row, input);
    },
  };
  const greatest = scale ? values.indexOf(scale.most) : -1;
  const box =
    greatest >= 0 && boxOf(x, y, parameters[x.name][greatest], parameters[y.name][greatest]);
  const pointed = rowAt(pointer.value);
  return (
    <>
      <Axes x={x} y={y} down={scale !== undefined}>
        <div class={scale ? "marked cells" : "marked"} {...gestures}>
          <PictureCanvas
            id="heat"
            label="The result for each game, by its parameters"
            picture={drawn.picture}
          />
          {box && <i class="mark target" style={box} />}
          {!scale && fit?.parameter === x.name && <Curves drawn={drawn} fit={fit} />}
        </div>
      </Axes>
      <div class="row key">
        {scale && <Key scale={scale} />}
        {box && <span>The ring is round the greatest, {rows[greatest].game}.</span>}
        <span>
          <i style={{ background: `rgb(${UNRESOLVED.join(" ")})` }} /> no period found
        </span>
      </div>
      <p id="heat-note" class="note readout">
        {pointed ? rowWords(pointed) : "Click a game to open it."}
      </p>
    </>
  );
}

export function Chart({ found, input }: { found: Found; input: Fields }): JSX.Element {
  const { all, summary } = found;
  const drawn = useMemo(() => (all?.length ? drawnOf(all, input) : undefined), [all]);
  return (
    <>
      <h2>{input.sort === "" ? "Period" : "Score"} by parameter</h2>
      {drawn ? (
        <Drawing key={input} drawn={drawn} fit={summary.fit} input={input} />
      ) : (
        <p class="note">
          A chart needs formulas, or the sets of size 1, 2 or 3, and at most {spell(MOST_ROWS)}{" "}
          games.
        </p>
      )}
    </>
  );
}
