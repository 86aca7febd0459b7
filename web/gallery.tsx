// Known games and families, to open.

import { traitsOfGame } from "grundy-wasm";
import type { JSX } from "preact";
import { GALLERY } from "../src/rulesets/gallery.js";
import { useDraft } from "./form.js";
import { type Fields, go } from "./link.js";

const FAMILIES = [
  { name: "A cubic period", family: "s,4s,12s+1,16s+1", ranges: "s=1..12", limit: "1e6" },
  { name: "A quadratic period", family: "s,2s+1,3s+1", ranges: "s=1..100" },
  { name: "A law by remainders", family: "3,5,8,c", ranges: "c=9..200" },
];

function usualSize(game: string, isMisere: boolean): string {
  const { axes, splits, isHeap } = traitsOfGame(game);
  if (axes > 1) return axes === 2 ? "100" : "24";
  // Misere play of a game that splits heaps reaches few.
  if (isMisere && splits) return "50";
  return isHeap ? "1000" : "200";
}

/** The ticks of the form stay. */
export function openGame(game: string, { misere = "", outcomes = "" }: Fields): void {
  go("table", { game, count: usualSize(game, misere !== ""), outcomes, misere });
}

/** `chosen` is the game or the family on show. */
export function Gallery({ chosen }: { chosen: string }): JSX.Element {
  const draft = useDraft();
  function open(text: string): void {
    const { name, ...family } = FAMILIES.find((each) => each.family === text) ?? {};
    if (name) go("search", family as Fields);
    else openGame(text, draft.value);
  }
  const all = [...GALLERY.map(({ game }) => game), ...FAMILIES.map(({ family }) => family)];
  return (
    <label class="field">
      Gallery
      <select
        value={all.includes(chosen) ? chosen : ""}
        onChange={({ currentTarget }) => open(currentTarget.value)}
      >
        <option value="" disabled>
          Choose…
        </option>
        <optgroup label="Families, with their theorems">
          {FAMILIES.map(({ name, family }) => (
            <option key={family} value={family}>
              {name}
            </option>
          ))}
        </optgroup>
        <optgroup label="Games">
          {GALLERY.map(({ name, game }) => (
            <option key={game} value={game}>
              {name}
            </option>
          ))}
        </optgroup>
      </select>
    </label>
  );
}
