// A search's figure by its parameters, with the fitted curve or a ring round the greatest.

import type { Fit, SearchRow } from "grundy-wasm";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Fields, go } from "../link.js";
import { Mark } from "../picture/marks.js";
import { Picture } from "../picture/picture.js";
import { numberAt, type Side, shareOf } from "../picture/scene.js";
import { spell } from "../words.js";
import { type Found, MOST_ROWS, tableOfGame } from "./compute.js";
import { type Points, pointsOf } from "./points.js";

const MOST_CURVES = 16;
const MOST_CURVE_POINTS = 2 ** 13;
const HEIGHT = 360;

interface DrawingProps {
  readonly points: Points;
  readonly rows: readonly SearchRow[];
  readonly fit?: Fit | null;
  readonly input: Fields;
}

/** The formula holds at each point from its start on, so each of its polynomials passes through its points. */
function curveOf(
  { points, rows }: DrawingProps,
  fit: Fit,
  remainders: number[],
  sides: readonly Side[],
): string {
  const [across, down] = points.cells;
  const [x, y] = sides;
  const places = across.flatMap((cell, row) => {
    const at = numberAt(points.scene.x, cell);
    const remainder = ((at % fit.modulus) + fit.modulus) % fit.modulus;
    const isOn =
      rows[row].period !== null && at >= Number(fit.from) && remainders.includes(remainder);
    return isOn ? [[shareOf(x, cell + 0.5), 1 - shareOf(y, down[row] + 0.5)]] : [];
  });
  return places.sort(([a], [b]) => a - b).join(" ");
}

function Drawing(props: DrawingProps): JSX.Element {
  const { points, rows, fit, input } = props;
  const { scene, cells, greatest, others } = points;
  const hasRing = scene.dot === undefined && greatest >= 0;
  const hasCurves =
    scene.dot && fit?.parameter === scene.x.name && rows.length <= MOST_CURVE_POINTS;
  const ringed = cells.map((column) => column[greatest]);
  function over(sides: readonly Side[]): JSX.Element | null {
    if (hasRing) return <Mark kind="target" sides={sides} cell={ringed} />;
    if (!hasCurves) return null;
    return (
      <svg id="curves" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        {fit.pieces.slice(0, MOST_CURVES).map(({ formula, remainders }) => (
          <polyline key={formula} points={curveOf(props, fit, remainders, sides)} />
        ))}
      </svg>
    );
  }
  return (
    <>
      <p class="note">
        {others.length > 0 &&
          `A cell stands for the games of every ${others.join(" and ")}, and shows the greatest that is found. `}
        {hasRing && `The ring is round the greatest, ${rows[greatest].game}.`}
        {hasCurves && `The lines are the ${fit.proven ? "proven" : "observed"} formula.`}
      </p>
      <Picture
        id="heat"
        prefix=""
        label="The result for each game, by its parameters"
        scene={scene}
        height={HEIGHT}
        file="search"
        hint="Click a game to open it."
        chosen={hasRing ? ringed : []}
        onPick={(x, y) => {
          const row = points.rowAt(x, y);
          if (row) go("table", tableOfGame(row, input));
        }}
        over={over}
      />
    </>
  );
}

export function Chart({ found, input }: { found: Found; input: Fields }): JSX.Element {
  const { all = [], summary } = found;
  const points = useMemo(() => (all.length > 0 ? pointsOf(all, input) : undefined), [found]);
  return (
    <>
      <h2>{input.sort === "" ? "Period" : "Score"} by parameter</h2>
      {points ? (
        <Drawing points={points} rows={all} fit={summary.fit} input={input} />
      ) : (
        <p class="note">
          A chart needs formulas, or the sets of size 1, 2 or 3, and at most {spell(MOST_ROWS)}{" "}
          games.
        </p>
      )}
    </>
  );
}
