// Numbers, names and cut lists, as the page says them. Moves are worded by the library.

import { Fragment, type JSX } from "preact";

export const spell = (number: number | bigint): string => number.toLocaleString("en");
// The first call loads the language's data, which would lengthen a view's first drawing.
setTimeout(() => spell(0));

/** With the noun in the plural where it should be. */
export const counted = (count: number | bigint, noun: string): string =>
  `${spell(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;

/** What is shown of one position, to follow its name. */
export function valueInWords(
  { isOutcomes }: { isOutcomes: boolean },
  value: number | bigint,
): string {
  if (!isOutcomes) return `has value ${value}`;
  return `is a ${value > 0 ? "win" : "loss"} for the player to move`;
}

/** What to say of a list that shows only its first items. */
export const andMore = (count: number, shown: number): string =>
  count > shown ? ` … and ${spell(count - shown)} more` : "";

/** A line may break after a comma of it, and not within a number. */
export function GameName({ name }: { name: string }): JSX.Element {
  return (
    <span class="name">
      {name.split(/(?<=[,;:@])/).map((part, index) => (
        <Fragment key={index}>
          {part}
          <wbr />
        </Fragment>
      ))}
    </span>
  );
}
