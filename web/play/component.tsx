// One position in play: a drawing of it, and the same moves as a list.

import { useSignal } from "@preact/signals";
import { describeMove, traitsOfGame } from "grundy-wasm";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { GameName } from "../words.js";
import { Drawing } from "./drawings.js";
import { type Choice, nameOf, type Position } from "./match.js";

const MOST_OFFERED = 60;

interface ComponentProps {
  readonly position: Position;
  /** What it was when the game began. */
  readonly origin: Position;
  readonly options: readonly Choice[];
  readonly isLive: boolean;
  readonly isReply: boolean;
  readonly onMove: (choice: number) => void;
}

export function Component(props: ComponentProps): JSX.Element {
  const { position, origin, options, isLive, isReply, onMove } = props;
  const name = nameOf(position);
  const selected = useSignal(0);
  const offered = useSignal<number[]>([]);
  const words = useMemo(() => options.map((option) => describeMove(position, option)), [options]);
  const turned = useSignal<readonly number[]>([]);
  /** The list shows the move that turns just these coins, if there is one. */
  function turn(coins: readonly number[]): void {
    turned.value = coins;
    const isSame = (option: Choice): boolean => String(option.coins) === String(coins);
    selected.value = coins.length === 0 ? 0 : options.findIndex(isSame);
  }
  function offer(choices: number[]): void {
    if (choices.length === 1) onMove(choices[0]);
    else offered.value = choices;
  }
  return (
    <li class={isReply ? "reply" : ""}>
      <strong>
        <GameName name={name} />
      </strong>
      <Drawing
        place={position.heap}
        start={origin.heap}
        splits={traitsOfGame(position.game).splits}
        turned={turned.value}
        onTurn={turn}
        options={options}
        words={words}
        isLive={isLive}
        onPick={offer}
      />
      {options.length === 0 ? (
        "no move"
      ) : (
        <span class="row move">
          <select
            aria-label={`A move in ${name}`}
            value={selected.value}
            onChange={({ currentTarget }) => {
              selected.value = Number(currentTarget.value);
              turned.value = options[selected.value].coins ?? [];
            }}
          >
            {selected.value < 0 && <option value={-1}>No move turns these coins</option>}
            {words.map((move, choice) => (
              <option key={choice} value={choice}>
                {move}
              </option>
            ))}
          </select>
          <button
            type="button"
            disabled={!isLive || selected.value < 0}
            onClick={() => onMove(selected.value)}
          >
            Move
          </button>
        </span>
      )}
      {offered.value.length > 0 && (
        <span class="row choices">
          Which one?
          {offered.value.slice(0, MOST_OFFERED).map((choice) => (
            <button key={choice} type="button" disabled={!isLive} onClick={() => onMove(choice)}>
              {words[choice]}
            </button>
          ))}
          {offered.value.length > MOST_OFFERED && "The list has the others."}
        </span>
      )}
    </li>
  );
}
