// Numbers, names and cut lists, as the page says them. Moves are worded by the library.

import { Fragment, type JSX } from "preact";

export const spell = (number: number | bigint): string => number.toLocaleString("en");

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
