// Where a rule may not say what its writer meant.

import { placeIn } from "../../engine/board.js";
import { notesOn, type Sense, unlessRefused } from "../../language/senses.js";
import { isTruth, operandsOf, operatorOf, spellTerm, type Term } from "../../language/term.js";
import { bounderOf, insideLoops, wholeClause } from "./analysis.js";
import { type Clause, type Clauses, spellClause } from "./clause.js";
import { movesOfRule } from "./walk.js";

/** The first positions, for each number of heaps, and the most rows to go through at one. */
const TRIED_SHAPES = [[41], [7, 7], [4, 4, 4]];
const TRIED_ROWS = 2000;

function triedPlaces({ names }: Clauses): number[][] {
  const shape = TRIED_SHAPES[names.length - 1];
  const length = shape.reduce((cells, side) => cells * side);
  return Array.from({ length }, (_, index) => placeIn(shape, index));
}

function optionsAt(rule: Clauses, place: number[]): string {
  const tidy = (left: number[]): number[] =>
    place.length > 1 ? left : left.filter((heap) => heap > 0).sort();
  const options = Array.from(movesOfRule(rule, place, TRIED_ROWS), (left) => tidy(left).join());
  return [...new Set(options)].sort().join(";") + (options.length > 0 ? "." : "");
}

function firstDifference(own: Clauses, other: Clauses): string | undefined {
  for (const place of triedPlaces(own)) {
    const options = unlessRefused(() => optionsAt(own, place)) ?? "refused";
    if (options !== optionsAt(other, place))
      return place.length > 1 ? `(${place})` : `heap ${place}`;
  }
  return undefined;
}

function noteOnTruth(part: Term): string {
  const operands = operandsOf(part).map((operand) => spellTerm(operand));
  const cures: Record<string, string> = {
    "||": `For a choice of moves, write two clauses: ${operands.join("; ")}`,
    "&&": `For a move that leaves both heaps, write [${operands}]`,
  };
  const cure = cures[operatorOf(part)] ?? 'A test goes after "if"';
  return `"${spellTerm(part)}" is true or false, so as a heap it is 1 or 0. ${cure}`;
}

function neverMoves({ names }: Clauses, clause: Clause): boolean {
  const whole = wholeClause(clause);
  const bounder = insideLoops(bounderOf(names), whole.loops);
  return !whole.spread && whole.parts.some((part) => bounder.of(part).high < 0);
}

/** The first heap at which a clause leaves more tokens than there were. */
function firstGain(rule: Clauses, clause: Clause): number | undefined {
  const alone = { ...rule, clauses: [clause] };
  const gains = ([heap]: number[]): boolean =>
    [...movesOfRule(alone, [heap])].some((left) => left.reduce((sum, part) => sum + part) > heap);
  return unlessRefused(() => triedPlaces(rule).find(gains)?.[0]);
}

function* notesOnClause(rule: Clauses, clause: Clause): Generator<string> {
  const isTuple = rule.names.length > 1;
  const text = spellClause(clause, isTuple);
  if (!isTuple) yield* clause.parts.filter(isTruth).map(noteOnTruth);
  if (neverMoves(rule, clause))
    yield `The clause "${text}" never gives a move, since what it leaves is below 0. A clause is what is left, so taking 1 is ${rule.names[0]}-1.`;
  const isSplit = !isTuple && clause.parts.length > 1 && clause.loops.length === 0;
  const heap = isSplit ? firstGain(rule, clause) : undefined;
  if (heap !== undefined)
    yield `"${text}" is one move that leaves all those heaps, which from heap ${heap} is more tokens than there were. For a choice of moves, write ${clause.parts.map((part) => spellTerm(part)).join("; ")}`;
}

export function notesOnRule<R extends Clauses>(
  read: (sense?: Sense) => R,
  spell: (rule: R) => string,
): string[] {
  const rule = read();
  const ofClauses = rule.clauses.flatMap((clause) => [...notesOnClause(rule, clause)]);
  return [...notesOn(read, spell, firstDifference), ...ofClauses];
}
