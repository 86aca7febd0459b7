// A word as a paper prints it, such as `0^s 1^(s+1)`, with a product over a counter for each loop.

import { remainder } from "../base/arithmetic.js";
import { type Form, isLoop } from "./program.js";
import type { Piece, Word } from "./word.js";

const COUNTERS = [..."ijklmnp"];

export interface Spelling {
  /** The name of t, and what t is short of it by. */
  readonly name: string;
  readonly shift: number;
  value(value: number): string;
}

interface Power {
  readonly base: string;
  exponent: Form;
}

function spellForm([offset, ...factors]: Form, { name, shift }: Spelling): string {
  const names = [name, ...COUNTERS.filter((counter) => counter !== name)];
  const terms = [
    ...factors.map((factor, index) => ({ factor, name: names[index] })),
    { factor: offset - shift * factors[0], name: "" },
  ];
  const [first, ...rest] = terms.filter(({ factor }) => factor !== 0);
  // A positive term reads best at the front.
  const lead = first?.factor < 0 ? rest.findIndex(({ factor }) => factor > 0) : -1;
  const ordered =
    lead < 0
      ? [first ?? terms[terms.length - 1], ...rest]
      : [rest[lead], first, ...rest.toSpliced(lead, 1)];
  const texts = ordered.map(
    ({ factor, name }) =>
      (factor < 0 ? "-" : "+") + (Math.abs(factor) === 1 && name ? "" : Math.abs(factor)) + name,
  );
  return texts.join("").replace(/^\+/, "");
}

function powersOf({ block, heaps }: Piece, spelling: Spelling): Power[] {
  const once = heaps.map((_, index) => Number(index === 0));
  const singly = (values: readonly number[]): Power[] =>
    values.map((value) => ({ base: spelling.value(value), exponent: once }));
  const rest = remainder(heaps[0], block.length);
  const exponent = heaps.map(
    (number, index) => (index === 0 ? number - rest : number) / block.length,
  );
  if (block.length === 1) return [{ base: spelling.value(block[0]), exponent }];
  const isOnce = exponent.every((number, index) => number === once[index]);
  const whole = isOnce
    ? singly(block)
    : [{ base: `(${spellPowers(singly(block), spelling)})`, exponent }];
  return [...whole, ...singly(block.slice(0, rest))];
}

function spellPowers(powers: readonly Power[], spelling: Spelling): string {
  const joined: Power[] = [];
  for (const { base, exponent } of powers) {
    const last = joined.at(-1);
    if (last?.base === base)
      last.exponent = last.exponent.map((number, index) => number + exponent[index]);
    else joined.push({ base, exponent });
  }
  const texts = joined.map(({ base, exponent }) => {
    const text = spellForm(exponent, spelling);
    return text === "1" ? base : `${base}^${/^(\d+|\D)$/.test(text) ? text : `(${text})`}`;
  });
  return texts.join(" ");
}

export function spellWord(word: Word, spelling: Spelling): string {
  const powers = word.flatMap((item): Power[] => {
    if (!isLoop(item)) return powersOf(item, spelling);
    const [offset, ...factors] = item.count;
    const counter = COUNTERS.filter((each) => each !== spelling.name)[factors.length - 1];
    const base = `∏[${counter}=0..${spellForm([offset - 1, ...factors], spelling)}](${spellWord(item.body, spelling)})`;
    return [{ base, exponent: item.count.map((_, index) => Number(index === 0)) }];
  });
  return spellPowers(powers, spelling);
}
