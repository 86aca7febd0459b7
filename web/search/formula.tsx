// The formula that a search's figure follows.

import type { SearchResult } from "grundy-wasm";
import type { JSX } from "preact";
import { andMore, counted, spell } from "../words.js";

const MOST_EXCEPTIONS = 20;

export function Formula({
  summary,
  figure,
}: {
  summary: SearchResult;
  figure: string;
}): JSX.Element | null {
  const { fit, whyNoFit } = summary;
  if (!fit) return whyNoFit ? <p id="formula">{whyNoFit}</p> : null;
  const { formula, parameter, from, games, gamesBeyond, exceptions } = fit;
  const start = from === null ? "" : `, from ${parameter} = ${spell(from)} on`;
  const beyond = gamesBeyond > 0 ? `, and on ${spell(gamesBeyond)} more past the range` : "";
  const shown = exceptions.slice(0, MOST_EXCEPTIONS);
  return (
    <div id="formula">
      <h2>Formula</h2>
      <p class="figures">
        {figure} == {formula}
      </p>
      <p>
        <strong class={fit.proven ? "badge proven" : "badge"}>
          {fit.proven ? "Proven" : "Only observed"}
        </strong>{" "}
        {fit.proven
          ? `For every member${start}.`
          : `On ${counted(games, "game")}${start}${beyond}; not proven.`}
      </p>
      {shown.length > 0 && (
        <p>
          The exceptions before that:{" "}
          {shown.map(({ at, value }) => `${spell(value)} at ${parameter} = ${at}`).join("; ")}
          {andMore(exceptions.length, shown.length)}.
        </p>
      )}
    </div>
  );
}
