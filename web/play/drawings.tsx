// A position drawn from its shape, for a pointer. The keyboard has the list of moves.

import type { Place } from "grundy-wasm";
import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Choice } from "./match.js";

/** Of a greater heap, the last ones are shown. */
const MOST_TOKENS = 60n;
const LONGEST_SIDE = 24;

interface DrawingProps<At = Place> {
  readonly place: At;
  /** Where it was when the game began. */
  readonly start: Place;
  /** Whether a move may take from the middle of a heap. */
  readonly splits: boolean;
  /** The coins of a move that is half made, from 1. */
  readonly turned: readonly number[];
  readonly onTurn: (coins: readonly number[]) => void;
  readonly options: readonly Choice[];
  readonly words: readonly string[];
  readonly isLive: boolean;
  /** Gets the options that a click may mean. */
  readonly onPick: (choices: number[]) => void;
}

/** The options by each of their keys. A pass is not drawn. */
function grouped(
  options: readonly Choice[],
  keysOf: (option: Choice) => unknown[],
): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [choice, option] of options.entries())
    for (const key of new Set(option.pass ? [] : keysOf(option).map(String)))
      if (!groups.get(key)?.push(choice)) groups.set(key, [choice]);
  return groups;
}

function Spot(
  props: DrawingProps & { kind: string; label: string; choices?: number[] },
): JSX.Element {
  const { kind, label, choices = [], words, isLive, onPick } = props;
  return (
    <button
      type="button"
      class={kind}
      tabIndex={-1}
      aria-label={label}
      title={choices
        .slice(0, 3)
        .map((choice) => words[choice])
        .join("; or ")}
      disabled={!isLive || choices.length === 0}
      onClick={() => onPick(choices)}
    />
  );
}

/** A click on a token leaves, as one heap, just those before it. In a row that splits, the first token takes from that end. */
function Tokens(props: DrawingProps<bigint>): JSX.Element {
  const byHeapLeft = grouped(props.options, ({ heaps }) =>
    heaps.length === 0 || (props.splits && heaps.length === 1) ? [0, ...heaps] : heaps,
  );
  const first = props.place > MOST_TOKENS ? props.place - MOST_TOKENS : 0n;
  const tokens = Array.from({ length: Number(props.place - first) }, (_, at) => first + BigInt(at));
  return (
    <span class="tokens">
      {first > 0n && `${first} more, then `}
      {tokens.map((before) => (
        <Spot
          key={String(before)}
          {...props}
          kind="token"
          label={`Token ${before + 1n}`}
          choices={byHeapLeft.get(String(before))}
        />
      ))}
    </span>
  );
}

/** A queen that stands as many rows down, and columns across, as the heaps have tokens. */
function Queen(props: DrawingProps<bigint[]>): JSX.Element {
  const board = useRef<HTMLElement>(null);
  // On a phone, a wide board scrolls.
  useLayoutEffect(() => {
    const queen = board.current?.querySelector<HTMLElement>(".queen");
    if (queen && board.current)
      board.current.scrollLeft = queen.offsetLeft + queen.offsetWidth - board.current.clientWidth;
  }, []);
  const bySquare = grouped(props.options, ({ heaps }) => [heaps]);
  // The board keeps the size that it began with, if that can be drawn.
  const start = props.start as bigint[];
  const kept = start.every((heap) => heap < LONGEST_SIDE) ? start : props.place;
  const places = [kept, props.place, ...props.options.map(({ heaps }) => heaps)];
  const [rows, columns] = [0, 1].map(
    (axis) => 1 + places.reduce((most, place) => Math.max(most, Number(place[axis])), 0),
  );
  if (Math.max(rows, columns) > LONGEST_SIDE)
    return (
      <span class="tokens note">
        A board is drawn for heaps up to {LONGEST_SIDE - 1}. Choose a move from the list.
      </span>
    );
  const numbers = (count: number): number[] => [...Array(count).keys()];
  return (
    <span class="tokens">
      <span class="squares" ref={board} style={{ "--columns": columns + 1 }}>
        <small />
        {numbers(columns).map((column) => (
          <small key={column}>{column}</small>
        ))}
        {numbers(rows).map((row) => (
          <Fragment key={row}>
            <small>{row}</small>
            {numbers(columns).map((column) => (
              <Spot
                key={column}
                {...props}
                kind={`${row},${column}` === String(props.place) ? "square queen" : "square"}
                label={`Square (${row},${column})`}
                choices={bySquare.get(`${row},${column}`)}
              />
            ))}
          </Fragment>
        ))}
      </span>
    </span>
  );
}

/** Clicks turn coins over, and so choose the move. */
function Coins({ place, turned, isLive, onTurn }: DrawingProps<string>): JSX.Element {
  function turn(coin: number): void {
    const others = turned.filter((other) => other !== coin);
    onTurn(turned.includes(coin) ? others : [...others, coin].sort((a, b) => a - b));
  }
  return (
    <span class="tokens">
      {[...place].map((side, index) => {
        const isTurned = turned.includes(index + 1);
        const isHead = (side === "H") !== isTurned;
        return (
          <button
            key={index}
            type="button"
            class={isHead ? "coin head" : "coin"}
            tabIndex={-1}
            aria-label={`Coin ${index + 1} ${isHead ? "H" : "T"}`}
            aria-pressed={isTurned}
            disabled={!isLive}
            onClick={() => turn(index + 1)}
          >
            <small>{index + 1}</small> {isHead ? "H" : "T"}
          </button>
        );
      })}
    </span>
  );
}

export function Drawing({ place, ...rest }: DrawingProps): JSX.Element {
  if (typeof place === "bigint") return <Tokens {...rest} place={place} />;
  if (Array.isArray(place) && place.length === 2) return <Queen {...rest} place={place} />;
  const isRow = typeof place === "string" && /^[HT]+$/.test(place);
  return isRow ? <Coins {...rest} place={place} /> : <span class="tokens" />;
}
