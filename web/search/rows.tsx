// A search's games and groups, a page at a time.

import type { SearchResult } from "grundy-wasm";
import type { JSX } from "preact";
import { Step } from "../form.js";
import { amend, type Fields, go, linkTo, state } from "../link.js";
import { GameName, spell } from "../words.js";
import { tableOfGame } from "./compute.js";
import { type Column, type Listing, type Order, spellOrder } from "./order.js";

const PAGE_ROWS = 12;

/** The rows of the page that this field of the link names, and the controls to turn it. */
function paged<Row>(rows: readonly Row[], field: string, name: string): [Row[], JSX.Element] {
  const pages = Math.ceil(rows.length / PAGE_ROWS);
  const asked = Math.floor(Number(state.value.fields.search[field])) || 1;
  const page = Math.max(Math.min(asked, pages), 1);
  const turn = (to: number | string): void => amend({ [field]: String(to) });
  const controls = (
    <div key={field} class="row" hidden={pages < 2}>
      <Step isOff={page === 1} onStep={() => turn(page - 1)}>
        Previous
      </Step>
      <Step isOff={page === pages} onStep={() => turn(page + 1)}>
        Next
      </Step>
      <label class="check">
        {name}
        <input
          type="number"
          min={1}
          max={pages}
          value={page}
          onChange={({ currentTarget }) => turn(currentTarget.value)}
        />
        of {spell(pages)}
      </label>
    </div>
  );
  return [rows.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS), controls];
}

interface RowsProps {
  readonly listing: Listing;
  readonly summary: SearchResult;
  readonly input: Fields;
}

/** A list that is cut holds only the best, so another order takes another search. */
function sortBy({ column, descends }: Order, { listing, input }: RowsProps): void {
  if (!listing.isCut) amend({ order: spellOrder({ column, descends }), page: "" });
  else if (column === "score") go("search", { ...input, sort: `-(${input.sort})` });
  else go("search", { ...input, sort: descends ? column : `-${column}` });
}

function Heading(props: RowsProps & { column: Column }): JSX.Element {
  const { column, listing } = props;
  const { order, isCut } = listing;
  const name = column[0].toUpperCase() + column.slice(1);
  if (isCut && column === "game") return <th>{name}</th>;
  const isOrder = column === order.column;
  const descends = isOrder ? !order.descends : column !== "game";
  const direction = order.descends ? "descending" : "ascending";
  return (
    <th aria-sort={isOrder ? direction : undefined}>
      <button class="sort" type="button" onClick={() => sortBy({ column, descends }, props)}>
        {name}
      </button>
    </th>
  );
}

export function Games({ listing, summary, input }: RowsProps): JSX.Element {
  const { columns } = listing;
  const [rows, controls] = paged(listing.rows, "page", "Page");
  const best = input.sort === "" ? "longest periods" : "greatest scores";
  return (
    <>
      <h2>{input.sort === "" ? "Games" : `Games, scored by ${input.sort}`}</h2>
      <div class="scroll">
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <Heading
                  key={column}
                  column={column}
                  listing={listing}
                  summary={summary}
                  input={input}
                />
              ))}
            </tr>
          </thead>
          <tbody id="records">
            {rows.map((row, index) => (
              <tr key={index}>
                <td>
                  <a href={linkTo("table", tableOfGame(row, input))}>
                    <GameName name={row.game} />
                  </a>
                </td>
                {columns.slice(1).map((column) => (
                  <td key={column}>{spell(Number(row[column] ?? 0))}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {controls}
      {listing.rows.length < summary.matched && (
        <p class="note">
          The list is cut to the {spell(listing.rows.length)} {best}, of {spell(summary.matched)}.
        </p>
      )}
    </>
  );
}

export function Unresolved({ listing, summary, input }: RowsProps): JSX.Element | null {
  const [rows, controls] = paged(listing.unresolved, "unresolved", "Unresolved, page");
  if (rows.length === 0) return null;
  return (
    <>
      <h2>Unresolved: no period found up to the limit</h2>
      <ul id="unresolved">
        {rows.map((row, index) => (
          <li key={index}>
            <a href={linkTo("table", tableOfGame(row, input))}>
              <GameName name={row.game} />
            </a>
          </li>
        ))}
      </ul>
      {controls}
      {listing.unresolved.length < summary.unresolved && (
        <p class="note">
          The list is cut to the first {spell(listing.unresolved.length)}, of{" "}
          {spell(summary.unresolved)}.
        </p>
      )}
    </>
  );
}

export function Groups({ summary, input }: Omit<RowsProps, "listing">): JSX.Element | null {
  const { groups = [], matched, fit } = summary;
  const [rows, controls] = paged(groups, "groups", "Groups, page");
  if (rows.length === 0) return null;
  const rest = matched - groups.reduce((sum, { games }) => sum + games, 0);
  return (
    <>
      <h2>Groups</h2>
      <table>
        <thead>
          <tr>
            <th>{input.groupBy}</th>
            <th>Games</th>
            {fit !== undefined && <th>Observed, not proven</th>}
          </tr>
        </thead>
        <tbody id="groups">
          {rows.map((group) => (
            <tr key={group.key}>
              <td>{spell(group.key)}</td>
              <td>{spell(group.games)}</td>
              {fit !== undefined && <td>{group.fit ? lawOf(group.fit) : group.whyNoFit}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {controls}
      {rest > 0 && <p class="note">The list is cut: {spell(rest)} games are in later groups.</p>}
    </>
  );
}

function lawOf({ formula, exceptions, parameter, from }: NonNullable<SearchResult["fit"]>): string {
  return exceptions.length > 0 ? `${formula}, from ${parameter} = ${from} on` : formula;
}
