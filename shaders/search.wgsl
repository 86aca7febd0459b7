// The periods of many subtraction games. One shader is this file, a word (word32 or word64), a
// walker (outcomes or values), a source of games (tree or sets), and the constants that
// src/search/gpu/layout.ts gives. That file also has the other side of each buffer.
//
// A set is a word with bit BITS - s for each move s. So of two sets of one search, the greater word
// comes first in the order of their moves.
//
// Threads run in lockstep, and games differ a thousandfold in length. So there is one flat loop, in
// which every thread takes a step whatever its phase. A thread that ends a game starts another, and
// draws a new item, which is a run of games, from a counter. A submit ends after so many rounds;
// each thread then stores its state, and goes on from there in the next.

struct Settings {
  items: u32,
  boxes: u32,
  rounds: u32,
  /** The steps that one game may take. */
  budget: u32,
  limit: u32,
  hasCondition: u32,
}

/** Consecutive games: see tree.wgsl and sets.wgsl. */
struct Box {
  firstItem: u32,
  games: u32,
  movesLow: u32,
  movesHigh: u32,
  optional: u32,
  least: u32,
  taken: u32,
}

/** What a game must beat to rank. There is one for each greatest move. */
struct Bar {
  period: u32,
  movesLow: u32,
  movesHigh: u32,
}

/** A walk that is not tallied here. Its period is 0 if the processor must solve it. */
struct Handed {
  period: u32,
  preperiod: u32,
  moves: vec2<u32>,
  undecided: vec2<u32>,
}

/** All but the first field are cleared before each submit. */
struct Results {
  nextItem: atomic<u32>,
  busyThreads: atomic<u32>,
  handedCount: atomic<u32>,
  dropped: atomic<u32>,
  preperiodsLow: atomic<u32>,
  preperiodsHigh: atomic<u32>,
  /** The steps that threads took, and those that they had time for while their workgroup ran. */
  steps: atomic<u32>,
  stepSlots: atomic<u32>,
  histogram: array<atomic<u32>, PERIODS>,
  handed: array<Handed>,
}

// The phases of a thread. A cleared one needs an item.
const NEEDS_ITEM = 0u;
const SEEKS_PERIOD = 1u;
const SEEKS_PREPERIOD = 2u;
const SOLVED = 3u;
const GIVEN_UP = 4u;
const RETIRED = 5u;

struct Thread {
  moves: Word,
  undecided: Word,
  /** The bits of the moves up to the greatest. */
  window: Word,
  picked: Word,
  walker: Walker,
  other: Walker,
  phase: u32,
  box: u32,
  /** The game's number in its box. */
  number: u32,
  steps: u32,
  nextSave: u32,
  period: u32,
  /** The last heap on which both walkers stood, and the heap after the last on which only one did. */
  paired: u32,
  afterUnpaired: u32,
}

@group(0) @binding(0) var<storage, read> settings: Settings;
@group(0) @binding(1) var<storage, read> boxes: array<Box>;
@group(0) @binding(2) var<storage, read> bars: array<Bar>;
@group(0) @binding(3) var<storage, read> binomials: array<u32>;
/** Two bits for each period and preperiod: what the search's condition says of it. */
@group(0) @binding(4) var<storage, read> condition: array<u32>;
@group(0) @binding(5) var<storage, read_write> threads: array<Thread>;
@group(0) @binding(6) var<storage, read_write> results: Results;

var<workgroup> histogram: array<atomic<u32>, PERIODS>;
var<workgroup> mostRounds: atomic<u32>;

var<private> me: Thread;
var<private> dropped: u32;
var<private> preperiods: u32;

fn greatestMove() -> u32 {
  return BITS - lowestBit(me.moves);
}

fn beginGame() {
  chooseMoves(boxes[me.box]);
  me.window = shiftUp(~Word(), lowestBit(me.moves));
  me.walker = atHeapZero();
  me.other = me.walker;
  me.steps = 0u;
  me.nextSave = firstSave();
  me.phase = SEEKS_PERIOD;
}

fn takeItem() {
  let item = atomicAdd(&results.nextItem, 1u);
  if (item >= settings.items) {
    me.phase = RETIRED;
    return;
  }
  me.box = 0u;
  for (var stride = 1u << firstLeadingBit(settings.boxes); stride > 0u; stride >>= 1u) {
    let later = me.box + stride;
    if (later < settings.boxes && boxes[later].firstItem <= item) {
      me.box = later;
    }
  }
  me.number = (item - boxes[me.box].firstItem) << ITEM_BITS;
  beginItem();
  beginGame();
}

/** Brent's method: `other` is saved whenever the steps have doubled, until the walker repeats it. */
fn lookForPeriod(isSame: bool) {
  if (isSame) {
    me.period = me.walker.heap - me.other.heap;
    me.walker = atHeapZero();
    me.other = me.walker;
    me.other.heap = me.period;
    me.paired = 0u;
    me.afterUnpaired = 0u;
    me.phase = SEEKS_PREPERIOD;
  } else if (me.steps == me.nextSave) {
    me.other = me.walker;
    me.nextSave *= 2u;
  }
}

/** Two walkers start again, one numbering its heaps a period higher. The one behind always moves, until they meet. */
fn lookForPreperiod(isSame: bool) {
  if (me.walker.heap > me.other.heap) {
    let ahead = me.walker;
    me.walker = me.other;
    me.other = ahead;
  }
  if (me.walker.heap == me.other.heap) {
    me.paired = me.walker.heap;
    me.phase = select(SEEKS_PREPERIOD, SOLVED, isSame);
  } else if (me.walker.heap != me.paired) {
    me.afterUnpaired = me.walker.heap + 1u;
  }
}

fn isWalking() -> bool {
  return me.phase == SEEKS_PERIOD || me.phase == SEEKS_PREPERIOD;
}

fn takeStep() {
  me.walker = advance(me.walker);
  me.steps++;
  let isSame = haveSameFuture(me.walker, me.other);
  if (me.phase == SEEKS_PERIOD) {
    lookForPeriod(isSame);
  } else if (me.phase == SEEKS_PREPERIOD) {
    lookForPreperiod(isSame);
  }
}

fn judge(period: u32, preperiod: u32) -> u32 {
  if (period >= PERIODS) {
    return UNKNOWN;
  }
  if (settings.hasCondition == 0u) {
    return KEPT;
  }
  if (preperiod >= PREPERIODS) {
    return UNKNOWN;
  }
  let cell = preperiod * PERIODS + period;
  return (condition[cell / 16u] >> (2u * (cell % 16u))) & 3u;
}

/** The first set that a walk stands for has all its undecided moves. */
fn ranks() -> bool {
  let bar = bars[greatestMove()];
  if (me.period != bar.period) {
    return me.period > bar.period;
  }
  let first = toHalves(me.moves | me.undecided);
  return first.y > bar.movesHigh || (first.y == bar.movesHigh && first.x > bar.movesLow);
}

/** Whether the walk is one of the few that the processor solves again. */
fn isSpot() -> bool {
  let halves = toHalves(me.moves);
  let mixed = (halves.x * 0x9e3779b1u) ^ (halves.y * 0x85ebca6bu) ^ (halves.y >> 15u);
  return (mixed * 0x2c1b3c6du) >> (32u - SPOT_BITS) == 1u;
}

/** Returns false if the list is full. */
fn handOver(period: u32, preperiod: u32) -> bool {
  let slot = atomicAdd(&results.handedCount, 1u);
  if (slot >= arrayLength(&results.handed)) {
    return false;
  }
  results.handed[slot] = Handed(period, preperiod, toHalves(me.moves), toHalves(me.undecided));
  return true;
}

/** Returns false if the walk must wait for the next submit. */
fn record(games: u32) -> bool {
  let preperiod = preperiodFound();
  if (me.phase == GIVEN_UP || preperiod + me.period + greatestMove() > settings.limit) {
    return handOver(0u, 0u);
  }
  let judged = select(judge(me.period, preperiod), UNKNOWN, isSpot());
  if (judged == DROPPED) {
    dropped += games;
    return true;
  }
  if (judged == UNKNOWN || ranks()) {
    return handOver(me.period, preperiod);
  }
  atomicAdd(&histogram[me.period], games);
  preperiods += games * preperiod;
  return true;
}

/** Records a game that has ended, and begins the next. Returns whether the thread has one to walk. */
fn turnToNextGame() -> bool {
  if (me.phase == SOLVED || me.phase == GIVEN_UP) {
    let games = gamesOfWalk();
    if (!record(games)) {
      return false;
    }
    me.number += games;
    if (me.number % (1u << ITEM_BITS) == 0u || me.number == boxes[me.box].games) {
      me.phase = NEEDS_ITEM;
    } else {
      passGame();
      beginGame();
    }
  }
  if (me.phase == NEEDS_ITEM) {
    takeItem();
  }
  return me.phase != RETIRED;
}

fn addOwnTallies(steps: u32) {
  if (me.phase != RETIRED) {
    atomicAdd(&results.busyThreads, 1u);
  }
  atomicAdd(&results.steps, steps);
  atomicAdd(&results.dropped, dropped);
  if (atomicAdd(&results.preperiodsLow, preperiods) > ~preperiods) {
    atomicAdd(&results.preperiodsHigh, 1u);
  }
}

fn addGroupTallies(lane: u32) {
  for (var period = lane; period < PERIODS; period += GROUP_THREADS) {
    let games = atomicLoad(&histogram[period]);
    if (games > 0u) {
      atomicAdd(&results.histogram[period], games);
    }
  }
  if (lane == 0u) {
    atomicAdd(&results.stepSlots, atomicLoad(&mostRounds) * ROUND_STEPS * GROUP_THREADS);
  }
}

@compute @workgroup_size(GROUP_THREADS)
fn main(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
  me = threads[id.x];
  // Without this, SwiftShader clears the workgroup's memory again for each subgroup.
  workgroupBarrier();
  var steps = 0u;
  var rounds = 0u;
  for (var round = 0u; round < settings.rounds; round++) {
    // Threads that end a game part from the rest, so they do it together, once a round.
    if (!isWalking() && !turnToNextGame()) {
      break;
    }
    for (var turn = 0u; turn < ROUND_STEPS; turn++) {
      if (isWalking()) {
        takeStep();
        steps++;
      }
    }
    if (isWalking() && me.steps >= settings.budget) {
      me.phase = GIVEN_UP;
    }
    rounds++;
  }
  threads[id.x] = me;
  addOwnTallies(steps);
  atomicMax(&mostRounds, rounds);
  workgroupBarrier();
  addGroupTallies(lane);
}
