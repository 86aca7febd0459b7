// The inner loop of a search: the least preperiod and period of each set in a list.
//
// Eight sets start together, in the lanes of a vector. The last few to be settled go on alone, a
// word at a time. Plane v holds the heaps of value v; the greatest value needs no plane.
//
// Looking for a period costs more than computing in lanes. So the first look comes when the tables
// are a little longer than their neighbours in the list needed, and each later one after more growth.

import { FEW_MOVES, LEAST_PATTERN_WINDOW } from "../pattern";
import { begin, clear, Game, isSettled, MOST_BYTES, MOST_PLANES, MOST_WINDOW, padOf } from "./game";
import {
  addTerms,
  anyOpen,
  beginPlane,
  extendLanes,
  forgetTerms,
  LANE,
  LANE_BYTES,
  LANE_MOVES,
  LANE_WINDOW,
  pairLanes,
  plantOwnSeeds,
} from "./lanes";
import { bitsBefore, extendPlane, PLANE, roundsFor } from "./planes";
import { resultAt } from "./results";
import { Play, Search } from "./state";
import { shrinkSets, stretchSets } from "./stretch";

/** Lanes pay while more than this many games are left in them. */
const FEWEST_IN_LANES: u32 = 2;
/** A call ends after about this many bytes of table times moves. */
const BUDGET: i32 = 1 << 20;
/** A table this long has taken about as long as it takes to hand its game to the caller. */
const LONG_BYTES: u32 = 1 << 13;
const SAMPLED_BYTES: u32 = 512;
const LONG_RUN: u32 = 48;

/** The bytes that the last group's games needed, on average. It decides no result. */
let lately: u32 = 0;

function nextLook(bytes: u32, window: u32): u32 {
  return max(bytes + max((bytes >> 4) << 3, 8), ((window >> 5) + 1) << 3);
}

/** Whether the game's pattern is likely to be quicker, by the last heaps of the first plane. */
function hasLongRuns(game: Game, bytes: u32): bool {
  if (game.window < LEAST_PATTERN_WINDOW || game.end - game.moves > 4 * FEW_MOVES) return false;
  let runs: u64 = 0;
  for (let word = game.first + bytes - SAMPLED_BYTES; word < game.first + bytes; word += 8)
    runs += popcnt(load<u64>(word) ^ bitsBefore(word, 1));
  return runs * LONG_RUN < 8 * SAMPLED_BYTES;
}

/** Goes on from so many bytes of so many planes. Returns the bytes that it got to. */
function finishAlone(
  search: Search,
  game: Game,
  from: u32,
  planesSoFar: u32,
  mostPlanes: u32,
): u32 {
  const moves = game.moves;
  const end = game.end;
  const first = game.first;
  const least = load<u32>(moves);
  const isNormal = search.play === Play.Normal;
  let far = moves;
  let nearBits: u64 = 1;
  for (; far < end && load<u32>(far) < 64; far += 4) nearBits |= u64(1) << load<u32>(far);
  const rounds = inline.always(roundsFor(moves, far));
  let planes = planesSoFar;
  let bytes = from;
  for (
    let next = nextLook(bytes, game.window);
    next <= MOST_BYTES && game.window <= MOST_WINDOW;
    next = nextLook(bytes, 0)
  ) {
    for (; bytes < next; bytes += 8) {
      let open = u64.MAX_VALUE;
      for (let plane: u32 = 0, word = first + bytes; plane < mostPlanes; plane++, word += PLANE) {
        if (plane === planes) {
          if (open === 0) break;
          if (++planes > MOST_PLANES) return giveUp(search, bytes);
          clear(word - bytes - padOf(game.window), word);
        }
        if (plane === 1 && isNormal)
          store<u64>(word, inline.always(bitsBefore(word - PLANE, least)));
        else inline.always(extendPlane(word, open, moves, far, end, nearBits, rounds));
        open ^= load<u64>(word);
      }
    }
    if (isSettled(search, game, bytes, planes)) return bytes;
    if (bytes >= LONG_BYTES && hasLongRuns(game, bytes)) break;
  }
  return giveUp(search, bytes);
}

function giveUp(search: Search, bytes: u32): u32 {
  search.open++;
  return bytes;
}

function gameIn(search: Search, lane: u32): Game {
  return changetype<Game>(search.games + 32 * lane);
}

function fitsLane(set: usize): bool {
  return load<u32>(set) <= LANE_MOVES && load<u32>(set + 4 * load<u32>(set)) <= LANE_WINDOW;
}

/** Solves the next few sets. Returns about how much work that was. */
function solveGroup(search: Search): i64 {
  let set = search.next;
  let lanes: u32 = 0;
  let window: u32 = 0;
  let size: u32 = 0;
  const inLanes = fitsLane(set);
  const most = min<u32>(inLanes ? 8 : 1, search.count - search.solved);
  forgetTerms(search);
  do {
    const game = gameIn(search, lanes);
    const first = search.planes + lanes * LANE;
    const result = resultAt(search, search.solved + lanes);
    inline.always(begin(search, game, set, first, result));
    if (search.ownSeeds)
      store<u64>(first - 8, load<u64>(search.ownSeeds + 8 * (search.solved + lanes)));
    const end = game.end;
    if (inLanes) inline.always(addTerms(search, lanes, set + 4, end));
    window = max(window, game.window);
    size = max(size, load<u32>(set));
    set = end;
  } while (++lanes < most && fitsLane(set));
  search.next = set;
  search.solved += lanes;

  const mostPlanes: u32 = search.outcomes ? 1 : size;
  let waiting = (u32(1) << lanes) - 1;
  let planes: u32 = 1;
  let bytes: u32 = 0;
  if (inLanes) beginPlane(search, 0, window, 0);
  if (inLanes && search.ownSeeds) plantOwnSeeds(search, lanes, window);
  for (
    let next = max(nextLook(0, window), min((lately + (lately >> 2) + 7) & ~7, LANE_BYTES));
    popcnt(waiting) > FEWEST_IN_LANES && next <= LANE_BYTES;
    next = nextLook(bytes, 0)
  ) {
    for (; bytes < next; bytes += 8) {
      for (let plane: u32 = 0; plane < mostPlanes && (plane < planes || anyOpen(search)); plane++) {
        if (plane === planes) {
          beginPlane(search, planes++, window, bytes);
          for (
            let lane: u32 = 0, at = search.planes + plane * PLANE;
            lane < lanes;
            lane++, at += LANE
          )
            inline.always(clear(at - padOf(window), at + bytes));
        }
        if (plane === 1 && search.play === Play.Normal) pairLanes(search, bytes);
        else extendLanes(search, plane, bytes);
      }
    }
    for (let rest = waiting; rest !== 0; rest &= rest - 1)
      if (isSettled(search, gameIn(search, ctz(rest)), bytes, planes)) waiting ^= rest & -rest;
  }
  let needed: f64 = 0;
  for (let lane: u32 = 0; lane < lanes; lane++) {
    const result = gameIn(search, lane).result;
    const heaps = result.preperiod + result.period + window;
    needed += (waiting >> lane) & 1 || heaps > 8 * bytes ? 8 * bytes : heaps;
  }
  if (bytes > 0) lately = u32(needed / 8) / lanes;
  // A game's planes may grow over those of the later lanes.
  let work = i64(8 * bytes);
  for (; waiting !== 0; waiting ^= 1 << (31 - clz(waiting)))
    work += finishAlone(search, gameIn(search, 31 - clz(waiting)), bytes, planes, mostPlanes);
  return (work + 8) * size;
}

/** Solves the next sets, until their results are all written or the budget is spent. */
export function solveSets(state: usize): void {
  const search = changetype<Search>(state);
  if (search.solved === 0) shrinkSets(search);
  for (let budget = i64(BUDGET); budget > 0 && search.solved < search.count; )
    budget -= solveGroup(search);
  if (search.solved === search.count) stretchSets(search);
}
