// Eight games at once, one to each 16-bit lane, and eight heaps a step.
//
// A lane's cell holds a plane's last 16 heaps, the newest eight in its high byte. A move of 8q + r
// multiplies the cell q steps back by 2^r, so each lane can have its own r. A term is one q and a
// vector of those factors. Neighbours in a family share nearly all their terms; a lane that lacks
// one has the factor 0. Terms with q of 8 or more serve eight steps at once, and those with q = 0
// act within a step, in rounds.
//
// Every 64 heaps are transposed into each game's own planes, where its period is sought.
//
// `search.lanes`: | open heaps of 8 steps | blocked ones | far, middle and near terms | least moves' terms | cells, by plane

import { neverTaken, zipHigh16, zipHigh32, zipLow16, zipLow32 } from "../vectors";
import { PLANE } from "./planes";
import { Search } from "./state";

/** The most that a game in a lane may have, and the distance between two lanes' planes. */
export const LANE_WINDOW: u32 = 2048;
export const LANE_MOVES: u32 = 7;
export const LANE_BYTES: u32 = 2048;
export const LANE: usize = 2048 + 576;

/** The factors, and then how many bytes back the term's cell lies. */
const TERM: usize = 32;
const FAR: usize = 1024;
const MIDDLE: usize = FAR + 64 * TERM;
const NEAR: usize = MIDDLE + 64 * TERM;
const LEAST: usize = NEAR + 64 * TERM;
/** For each place in a set, the term that the last lane's move there went to. */
const LATEST: usize = 256;
const BLOCKED: usize = 128;
const CELLS: usize = LEAST + 8 * TERM + 16 * (LANE_WINDOW / 8 + 2);
const PLANE_CELLS: usize = 16 * (LANE_WINDOW / 8 + 2 + LANE_BYTES) + 96;

let farEnd: usize = 0;
let middleEnd: usize = 0;
let nearEnd: usize = 0;
let leastEnd: usize = 0;
let rounds: u32 = 0;
/** How many places have a latest term. */
let places: u32 = 0;

export function forgetTerms(search: Search): void {
  farEnd = search.lanes + FAR;
  middleEnd = search.lanes + MIDDLE;
  nearEnd = search.lanes + NEAR;
  leastEnd = search.lanes + LEAST;
  rounds = 0;
  places = 0;
}

function openTerm(term: usize, back: u32): usize {
  v128.store(term, i64x2.splat(0));
  store<u32>(term, back, 16);
  return term + TERM;
}

export function addTerms(search: Search, lane: u32, moves: usize, end: usize): void {
  const latest = search.lanes + LATEST;
  let place: u32 = 0;
  for (let at = moves; at < end; at += 4, place++) {
    const move = load<u32>(at);
    const back = (move >> 3) << 4;
    let term = load<u32>(latest + 4 * place);
    if (place >= places || load<u32>(term, 16) !== back) {
      term = back >= 128 ? farEnd : back > 0 ? middleEnd : nearEnd;
      if (back >= 128) farEnd = inline.always(openTerm(term, back));
      else if (back > 0) middleEnd = inline.always(openTerm(term, back));
      else nearEnd = inline.always(openTerm(term, back));
      store<u32>(latest + 4 * place, term);
    }
    store<u16>(term + 2 * lane, u32(1) << (move & 7));
  }
  places = max(places, place);
  const least = load<u32>(moves);
  if (lane === 0 || load<u32>(leastEnd - TERM, 16) !== (least >> 3) << 4)
    leastEnd = inline.always(openTerm(leastEnd, (least >> 3) << 4));
  store<u16>(leastEnd - TERM + 2 * lane, u32(1) << (least & 7));
  // 8 / least, rounded up, for 1 to 7.
  if (least < 8) rounds = max(rounds, (u32(0x22223480) >> (4 * least)) & 15);
}

function cellsOf(search: Search, plane: u32, step: i32): usize {
  return search.lanes + CELLS + plane * PLANE_CELLS + 16 * step;
}

/** Fills a plane's cells up to `step`: with the seeds for plane 0, which starts at step 0, or else with zeros. */
export function beginPlane(search: Search, plane: u32, window: u32, step: i32): void {
  const cells = cellsOf(search, plane, 0);
  const seeds = search.seeds;
  for (let back = -i32(window >> 3) - 1; back < step; back++)
    v128.store(cells + 16 * back, plane > 0 ? i64x2.splat(0) : v128.load16_splat(seeds + back - 1));
}

/** Gives each lane the seeds that lie before its own game's first plane. */
export function plantOwnSeeds(search: Search, lanes: u32, window: u32): void {
  const cells = cellsOf(search, 0, 0);
  for (let lane: u32 = 0; lane < lanes; lane++) {
    for (let back = -i32(window >> 3) - 1; back < 0; back++)
      store<u16>(cells + 16 * back + 2 * lane, load<u16>(search.planes + lane * LANE + back - 1));
  }
}

/** Stores, for each of eight steps from `cells`, the heaps that these terms lead from into the plane. */
function reachEight(cells: usize, terms: usize, end: usize, out: usize): void {
  let step0 = i64x2.splat(0);
  let step1 = step0;
  let step2 = step0;
  let step3 = step0;
  let step4 = step0;
  let step5 = step0;
  let step6 = step0;
  let step7 = step0;
  for (let term = terms; term < end; term += TERM) {
    const from = cells - load<u32>(term, 16);
    const factors = v128.load(term);
    step0 = v128.or(step0, i16x8.mul(v128.load(from), factors));
    step1 = v128.or(step1, i16x8.mul(v128.load(from, 16), factors));
    step2 = v128.or(step2, i16x8.mul(v128.load(from, 32), factors));
    step3 = v128.or(step3, i16x8.mul(v128.load(from, 48), factors));
    if (neverTaken(from)) break;
    step4 = v128.or(step4, i16x8.mul(v128.load(from, 64), factors));
    step5 = v128.or(step5, i16x8.mul(v128.load(from, 80), factors));
    step6 = v128.or(step6, i16x8.mul(v128.load(from, 96), factors));
    step7 = v128.or(step7, i16x8.mul(v128.load(from, 112), factors));
  }
  v128.store(out, step0);
  v128.store(out, step1, 16);
  v128.store(out, step2, 32);
  v128.store(out, step3, 48);
  v128.store(out, step4, 64);
  v128.store(out, step5, 80);
  v128.store(out, step6, 96);
  v128.store(out, step7, 112);
}

function storeTwo(word: usize, pair: v128): void {
  v128.store64_lane(word, pair, 0);
  v128.store64_lane(word + LANE, pair, 1);
}

/** Every second cell of eight has between them all 64 heaps. */
function handOver(cells: usize, word: usize): void {
  const first = v128.load(cells, 16);
  const second = v128.load(cells, 48);
  const third = v128.load(cells, 80);
  const fourth = v128.load(cells, 112);
  storeTwo(word, zipLow32(zipLow16(first, second), zipLow16(third, fourth)));
  storeTwo(word + 2 * LANE, zipHigh32(zipLow16(first, second), zipLow16(third, fourth)));
  storeTwo(word + 4 * LANE, zipLow32(zipHigh16(first, second), zipHigh16(third, fourth)));
  storeTwo(word + 6 * LANE, zipHigh32(zipHigh16(first, second), zipHigh16(third, fourth)));
}

/** Ferguson's pairing: in normal play, a heap has value 1 exactly when the heap min(S) lower has value 0. */
export function pairLanes(search: Search, bytes: u32): void {
  const opens = search.lanes;
  const cells = cellsOf(search, 1, bytes);
  reachEight(cells - PLANE_CELLS, opens + LEAST, leastEnd, opens + BLOCKED);
  let cell = v128.load(cells - 16);
  for (let step: usize = 0; step < 128; step += 16) {
    const open = v128.load(opens + step);
    cell = v128.or(i16x8.shr_u(cell, 8), v128.and(open, v128.load(opens + step, BLOCKED)));
    v128.store(cells + step, cell);
    v128.store(opens + step, v128.andnot(open, cell));
  }
  const word = search.planes + PLANE + bytes;
  inline.always(handOver(cells, word));
}

/** Whether the planes so far leave any of the latest 64 heaps for a higher one. */
export function anyOpen(search: Search): bool {
  let open = i64x2.splat(0);
  for (let step: usize = 0; step < 128; step += 16)
    open = v128.or(open, v128.load(search.lanes + step));
  return v128.any_true(open);
}

/** Computes the next 64 heaps of a plane. */
export function extendLanes(search: Search, plane: u32, bytes: u32): void {
  const opens = search.lanes;
  const cells = cellsOf(search, plane, bytes);
  const middleStop = middleEnd;
  const nearStop = nearEnd;
  const roundCount = rounds;
  const farStop = farEnd;
  inline.always(reachEight(cells, opens + FAR, farStop, opens + BLOCKED));
  const highBytes = i16x8.shl(i16x8.splat(i16(-1)), 8);
  let cell = v128.load(cells - 16);
  for (let step: usize = 0; step < 128; step += 16) {
    const open = plane > 0 ? v128.load(opens + step) : highBytes;
    let free = v128.andnot(open, v128.load(opens + step, BLOCKED));
    for (let term = opens + MIDDLE; term < middleStop; term += TERM)
      free = v128.andnot(
        free,
        i16x8.mul(v128.load(cells + step - load<u32>(term, 16)), v128.load(term)),
      );
    const before = i16x8.shr_u(cell, 8);
    cell = v128.or(before, free);
    for (let round = roundCount; round > 0; round--) {
      let members = free;
      for (let term = opens + NEAR; term < nearStop; term += TERM)
        members = v128.andnot(members, i16x8.mul(cell, v128.load(term)));
      cell = v128.or(before, members);
    }
    v128.store(cells + step, cell);
    v128.store(opens + step, v128.andnot(open, cell));
  }
  const word = search.planes + plane * PLANE + bytes;
  inline.always(handOver(cells, word));
}
