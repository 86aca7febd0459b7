// Finds where a table joins its cycle, by going back from the state that came again along both ways to it.
//
// While both ways have dropped the same changes at the same heaps, their states were the same.

import { type Linear, minus, type Threshold } from "./game.js";
import {
  depthOf,
  type Form,
  isLoop,
  laterRounds,
  linearOf,
  type Program,
  type ProgramLoop,
  type RunStep,
  roundOf,
} from "./program.js";

/** From the start to some state, and from that state to itself. */
export interface Lasso {
  readonly prefix: Program;
  readonly cycle: Program;
}

type Item = Program[number];

/** Two loops that do not line up are unrolled, but not for ever. */
const MOST_UNROLLED = 2 ** 19;
const ONE: Linear = [1, 0];

const isSameForm = (first: Form, second: Form): boolean =>
  first.every((number, index) => number === second[index]);

function isSame(first: Program, second: Program): boolean {
  if (first.length !== second.length) return false;
  return first.every((item, index) => {
    const other = second[index];
    if (isLoop(item))
      return isLoop(other) && isSameForm(item.count, other.count) && isSame(item.body, other.body);
    return (
      !isLoop(other) &&
      isSameForm(item.heaps, other.heaps) &&
      item.dropped?.old === other.dropped?.old
    );
  });
}

function endAlike(first: ProgramLoop<RunStep>, second: ProgramLoop<RunStep>): boolean {
  const fromEnd = ({ body, count }: ProgramLoop<RunStep>): Program =>
    laterRounds(body, linearOf(count));
  return first.body.length === second.body.length && isSame(fromEnd(first), fromEnd(second));
}

/** Takes the last rounds off a loop that was the list's last item, and gives those. */
function takeRounds(
  list: Item[],
  loop: ProgramLoop<RunStep>,
  rounds: Linear,
  threshold: Threshold,
): ProgramLoop<RunStep> {
  const left = minus(linearOf(loop.count), rounds);
  if (threshold.compare(left, [0, 0]) > 0) list.push({ count: left, body: loop.body });
  return { count: rounds, body: laterRounds(loop.body, left) };
}

/** Returns how many items it added. */
function unrollLast(list: Item[], threshold: Threshold): number {
  const { body } = takeRounds(list, list.pop() as ProgramLoop<RunStep>, ONE, threshold);
  for (const item of roundOf(body, [0, 0])) list.push(item);
  return body.length;
}

/** Takes the last heaps off a step that was the list's last item, and gives those. */
function takeHeaps(list: Item[], step: RunStep, heaps: Linear, threshold: Threshold): RunStep {
  const left = minus(linearOf(step.heaps), heaps);
  if (threshold.compare(left, [0, 0]) > 0) list.push({ heaps: left });
  return { ...step, heaps };
}

/** The same table with the shortest prefix. Undefined if its loops cannot be lined up. */
export function shortestLasso(lasso: Lasso, threshold: Threshold): Lasso | undefined {
  const prefix = [...lasso.prefix];
  let cycle = [...lasso.cycle];
  /** What has been taken off the cycle's end, the last first. It goes to its start. */
  let taken: Item[] = [];
  const lesser = (a: Form, b: Form): Linear =>
    linearOf(threshold.compare(linearOf(a), linearOf(b)) < 0 ? a : b);
  for (let unrolled = 0; prefix.length > 0; ) {
    if (unrolled > MOST_UNROLLED) return undefined;
    if (cycle.length === 0) {
      cycle = taken.reverse();
      taken = [];
    }
    const early = prefix[prefix.length - 1];
    const late = cycle[cycle.length - 1];
    if (!isLoop(early) && !isLoop(late)) {
      if (early.dropped?.old !== late.dropped?.old) break;
      const heaps = lesser(early.heaps, late.heaps);
      takeHeaps(prefix, prefix.pop() as RunStep, heaps, threshold);
      taken.push(takeHeaps(cycle, cycle.pop() as RunStep, heaps, threshold));
    } else if (isLoop(early) && isLoop(late) && endAlike(early, late)) {
      const rounds = lesser(early.count, late.count);
      takeRounds(prefix, prefix.pop() as ProgramLoop<RunStep>, rounds, threshold);
      taken.push(takeRounds(cycle, cycle.pop() as ProgramLoop<RunStep>, rounds, threshold));
    } else unrolled += unrollLast(depthOf([early]) > depthOf([late]) ? prefix : cycle, threshold);
  }
  return { prefix, cycle: [...taken.reverse(), ...cycle] };
}

/** The same table with a prefix of at least so many heaps, as far as that needs no loop to be cut. */
export function lengthened(lasso: Lasso, heaps: Linear, threshold: Threshold): Lasso {
  if (depthOf(lasso.prefix) > 0) return lasso;
  const prefix = [...lasso.prefix];
  const cycle = [...lasso.cycle];
  let lacking = (prefix as RunStep[]).reduce(
    (rest, step) => minus(rest, linearOf(step.heaps)),
    heaps,
  );
  let first = 0;
  while (threshold.compare(lacking, [0, 0]) > 0 && prefix.length < MOST_UNROLLED) {
    let step = cycle[first];
    if (isLoop(step)) break;
    if (threshold.compare(linearOf(step.heaps), lacking) > 0) {
      cycle[first] = { ...step, heaps: minus(linearOf(step.heaps), lacking) };
      step = { heaps: lacking };
    } else first++;
    prefix.push(step);
    cycle.push(step);
    lacking = minus(lacking, linearOf(step.heaps));
  }
  return { prefix, cycle: cycle.slice(first) };
}
