import { signal } from "@preact/signals";
import { describeMove } from "grundy-wasm";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Form, Step, TextField, Tick, TickField } from "../form.js";
import { Help, type Way } from "../help.js";
import { type Job, Jobs } from "../job.js";
import { rulesOf, USUAL_END, usualName } from "../known.js";
import { amend, type Fields, go, state } from "../link.js";
import { Status } from "../status.js";
import { GameName } from "../words.js";
import { Component } from "./component.js";
import { engineMove, isYoursAfter, MATCH, type Match, movesIn, nameOf } from "./match.js";

const jobs = new Jobs(MATCH, 32);
/** How many have been started. Each clears what was half done in the last. */
const games = signal(0);
const WAYS: readonly Way[] = [
  ["nim@3 + nim@5 + nim@7", "Each position is a game, an @ and a heap."],
  ["kayles@12 + 2,5,7@1e100", "Any game that Table takes, and with a period any heap."],
  ["wythoff@(7,10)", "A game on two heaps has both in brackets."],
  ["mock-turtles@HTHHTH", "A game of coins has a row of heads and tails."],
];
/** Long enough to see one's own move, and for a second tap to find nothing to press. */
const REPLY_MS = 600;

/** `now` is where the links of the first release keep the heaps in play. */
function jobInputOf({ sum, misere, now = "", first = "", moves = "" }: Fields): Fields {
  return { sum, misere, now, first, moves };
}

function turnWords({ isYours, isOver }: Match, { misere }: Fields): string {
  if (isOver) {
    const winner = isYours === (misere !== "") ? "you win" : "the engine wins";
    return `${isYours ? "You" : "The engine"} cannot move, so ${winner}.`;
  }
  if (!isYours) return "The engine is to move.";
  return `Your move. Whoever ${misere ? "moves last" : "cannot move"} loses.`;
}

function Advice({ match: { positions, solution } }: { match: Match }): JSX.Element | null {
  if (!solution) return null;
  const { values, nimSum, moves, truncated } = solution;
  return (
    <>
      <p>
        {nimSum !== null &&
          (values.length === 1
            ? `The value is ${nimSum}. `
            : `The values are ${values.join(", ")}, and their nim-sum is ${nimSum}. `)}
        {moves.length > 0 ? "These moves win:" : "No move wins."}
      </p>
      <ul>
        {moves.map((move, index) => (
          <li key={index}>
            In {nameOf(positions[move.component])}, {describeMove(positions[move.component], move)}.
          </li>
        ))}
      </ul>
      {truncated && <p class="note">The list is cut after {moves.length}; more moves win.</p>}
    </>
  );
}

/** The library's last sentence says how play ends, which for a sum the status line does. */
function Rules({ match }: { match: Match }): JSX.Element {
  const games = new Map(match.positions.map(({ game }) => [usualName(game), game]));
  return (
    <ul id="rules" class="note">
      {Array.from(games, ([name, game]) => (
        <li key={name}>
          <GameName name={name} />: {rulesOf(game).replace(USUAL_END, "")}
        </li>
      ))}
    </ul>
  );
}

/** It comes into sight, wherever the last move was made. */
function End({ words }: { words: string }): JSX.Element {
  const banner = useRef<HTMLParagraphElement>(null);
  useEffect(() => banner.current?.scrollIntoView({ block: "center" }), [words]);
  return (
    <p id="end" ref={banner} role="alert">
      {words}
    </p>
  );
}

interface PositionsProps {
  readonly job: Job<Match>;
  readonly play: (move: string) => void;
}

function Positions({ job, play }: PositionsProps): JSX.Element {
  const match = job.result.value;
  const isLive = job.phase.value === "done" && match?.isYours === true && !match.isOver;
  const list = useRef<HTMLOListElement>(null);
  /** Where the keyboard made its last move. */
  const focused = useRef<number | undefined>(undefined);
  useEffect(() => {
    if (!isLive || focused.current === undefined || document.activeElement !== list.current) return;
    const lists = [...(list.current?.querySelectorAll("select") ?? [])];
    lists[Math.min(focused.current, lists.length - 1)]?.focus();
  }, [job, isLive]);
  const reply = match?.isYours ? match.last : undefined;
  useEffect(() => {
    if (reply && !match?.isOver)
      list.current?.querySelector("#reply")?.scrollIntoView({ block: "nearest" });
  }, [job, reply !== undefined]);
  const rows = (match?.positions ?? []).map((position, index) => (
    <Component
      key={`${match?.log.length} ${index} ${nameOf(position)}`}
      position={position}
      origin={match?.origins[index] ?? position}
      options={match?.options[index] ?? []}
      isLive={isLive}
      isReply={reply !== undefined && index >= reply.index && index < reply.index + reply.count}
      onMove={(choice) => {
        focused.current = document.activeElement?.matches(":focus-visible") ? index : undefined;
        // The control is about to go, and the focus would fall to the top of the page.
        list.current?.focus({ preventScroll: true });
        play(`${index}.${choice}`);
      }}
    />
  ));
  if (reply)
    rows.splice(
      reply.index,
      0,
      <li key="reply" id="reply" class="reply">
        {match?.log.at(-1)}
      </li>,
    );
  return (
    <ol id="heaps" ref={list} tabIndex={-1} aria-label="The positions in play">
      {rows}
    </ol>
  );
}

export function PlayView(): JSX.Element {
  const fields = state.value.fields.play;
  const { moves = "", hints = "" } = fields;
  const job = jobs.of(jobInputOf(fields));
  const match = job.result.value;
  const played = movesIn(fields);
  const isSolved = job.phase.value === "done" && match?.isOver === false;
  function play(move: string): void {
    // A second tap may come before the page has been drawn again.
    if ((state.value.fields.play.moves ?? "") === moves)
      amend({ moves: [...played, move].join("_") });
  }
  useEffect(() => {
    if (!isSolved || match.isYours) return;
    const timer = setTimeout(() => play(engineMove(match)), REPLY_MS);
    return () => clearTimeout(timer);
  }, [job, isSolved]);
  const lastOwn = played.findLastIndex((_, index) => isYoursAfter(fields, index));
  return (
    <>
      <p>
        In a <strong>sum</strong> of games, a move is made in any one of them. Click the first token
        that you would take, the coins to turn or the queen's new square, or choose a move from its
        list.
      </p>
      <Form
        view="play"
        job={job}
        action="New game"
        kept={{ hints }}
        onSubmit={(input) => {
          games.value++;
          jobs.retry(jobInputOf(input));
        }}
      >
        <TextField name="sum" label="A sum of positions, joined by +" wide />
        <TickField name="misere" label="Misère: the last mover loses" appliesAtOnce />
      </Form>
      <Help
        summary="How to write a sum"
        ways={WAYS}
        page="sums"
        onTry={(sum) => go("play", { sum, hints })}
      />
      <Status job={job}>
        {match?.isOver ? "The game is over." : match && turnWords(match, fields)}
      </Status>
      <Positions key={games.value} job={job} play={play} />
      {match?.isOver && <End words={turnWords(match, fields)} />}
      <div class="row">
        <Step
          isOff={lastOwn < 0}
          onStep={() => amend({ moves: played.slice(0, lastOwn).join("_") })}
        >
          Undo
        </Step>
        <Step
          isOff={!isSolved || !match.isYours || played.length > 0}
          onStep={() => amend({ first: "engine" })}
        >
          Let the engine start
        </Step>
        <Tick
          name="hints"
          label="Show the nim-sum and the winning moves"
          fields={fields}
          onChange={amend}
        />
      </div>
      <div id="advice" aria-live="polite">
        {hints && match?.isYours && !match.isOver && <Advice match={match} />}
      </div>
      {match && <Rules match={match} />}
      <h2>Moves so far</h2>
      <ol id="log">
        {match?.log.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ol>
    </>
  );
}
