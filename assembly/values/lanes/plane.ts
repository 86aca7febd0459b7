// One plane of a block. Each heap's u16 first holds the options that it has seen, and then its own
// value's bit, or 0 if its value lies in another plane.
//
// Moves of 64 and up serve 64 heaps at a time, and the others a vector, or a lane: see serial.ts.

import { moveFrom, moves } from "../../subtraction";
import { mexLanes, neverTaken, zipHigh8, zipLow8 } from "../../vectors";
import { BLOCK, OCTET_BYTES } from "./far";
import { finishInTurn, offerEarlier, SERIAL_MOVES_BELOW } from "./serial";

/** The top four bits of 0x09af << k differ for each k, and these give k back. */
const DE_BRUIJN = memory.data<u8>([
  0, 1, 2, 5, 3, 9, 6, 11, 15, 4, 8, 10, 14, 7, 13, 12, 0xaf, 0x09, 16,
]);

/** Starts the plane from two octets of far options. A heap with a value below `base` has seen all. */
export function seedPlane(block: usize, octets: usize, values: usize, base: u32): void {
  const open = i8x16.splat(i8(base));
  let heap: u32 = 0;
  do {
    let low = v128.load(octets + heap);
    let high = v128.load(octets + heap, OCTET_BYTES);
    if (base > 0) {
      const settled = i8x16.ne(v128.load(values + heap), open);
      low = v128.or(low, settled);
      high = v128.or(high, settled);
    }
    v128.store(block + 2 * heap, zipLow8(low, high));
    v128.store(block + 2 * heap, zipHigh8(low, high), 16);
    heap += 16;
  } while (heap < BLOCK);
}

/** Adds the moves from `first` to `last` to 64 heaps, and takes their mex if those are `all`. */
function addToRun(run: usize, first: usize, last: usize, all: bool): void {
  let a = v128.load(run);
  let b = v128.load(run, 16);
  let c = v128.load(run, 32);
  let d = v128.load(run, 48);
  let e = v128.load(run, 64);
  let f = v128.load(run, 80);
  let g = v128.load(run, 96);
  let h = v128.load(run, 112);
  // Far moves go first, while the stores that near ones read are still under way.
  let move = last - 4;
  do {
    const options = run - 2 * load<u32>(move);
    a = v128.or(a, v128.load(options));
    b = v128.or(b, v128.load(options, 16));
    c = v128.or(c, v128.load(options, 32));
    d = v128.or(d, v128.load(options, 48));
    if (neverTaken(options)) break;
    e = v128.or(e, v128.load(options, 64));
    f = v128.or(f, v128.load(options, 80));
    g = v128.or(g, v128.load(options, 96));
    h = v128.or(h, v128.load(options, 112));
    move -= 4;
  } while (move >= first);
  if (all) {
    a = mexLanes(a);
    b = mexLanes(b);
    c = mexLanes(c);
    d = mexLanes(d);
    e = mexLanes(e);
    f = mexLanes(f);
    g = mexLanes(g);
    h = mexLanes(h);
  }
  v128.store(run, a);
  v128.store(run, b, 16);
  v128.store(run, c, 32);
  v128.store(run, d, 48);
  v128.store(run, e, 64);
  v128.store(run, f, 80);
  v128.store(run, g, 96);
  v128.store(run, h, 112);
}

/** Finishes 64 heaps that lack only the moves up to `last`, all of 8 or more. */
function finishVectors(run: usize, last: usize): void {
  for (let heaps = run; heaps < run + 128; heaps += 16) {
    let seen = v128.load(heaps);
    for (let move = last - 4; move >= moves; move -= 4)
      seen = v128.or(seen, v128.load(heaps - 2 * load<u32>(move)));
    v128.store(heaps, mexLanes(seen));
  }
}

function finishRuns(block: usize, last: usize): void {
  for (let run = block; run < block + 2 * BLOCK; run += 128)
    inline.always(addToRun(run, moves, last, true));
}

/** Adds the moves up to `last`, and leaves each heap's mex. */
export function finishPlane(block: usize, masks: usize, last: usize): void {
  const middle = moveFrom(64);
  if (middle === moves && last > moves) {
    finishRuns(block, last);
    return;
  }
  const isSerial = moveFrom(8) > moves;
  const serialEnd = moveFrom(SERIAL_MOVES_BELOW);
  if (isSerial) offerEarlier(block, masks);
  for (let run = block; run < block + 2 * BLOCK; run += 128) {
    if (middle < last) addToRun(run, middle, last, false);
    if (isSerial) finishInTurn(run, masks, serialEnd, middle);
    else finishVectors(run, middle);
  }
}

function placeOfBit(bits: v128, multiplier: v128): v128 {
  return i16x8.shr_u(i16x8.mul(bits, multiplier), 12);
}

/**
 * Writes the plane's values as bytes, for the heaps that have none below `base`. One that has none
 * here either gets the next plane's base. Returns whether there is such a heap.
 */
export function readValues(block: usize, values: usize, base: u32): bool {
  const places = v128.load(DE_BRUIJN);
  const multiplier = v128.load16_splat(DE_BRUIJN, 16);
  const sixteen = v128.load8_splat(DE_BRUIJN, 18);
  const open = i8x16.splat(i8(base));
  const none = i8x16.splat(0);
  let anyPast = none;
  let heap: u32 = 0;
  do {
    const low = v128.load(block + 2 * heap);
    const high = v128.load(block + 2 * heap, 16);
    const found = i8x16.narrow_i16x8_u(placeOfBit(low, multiplier), placeOfBit(high, multiplier));
    let sum = i8x16.swizzle(places, found);
    // A saturating narrow keeps a lane non-zero.
    let past = v128.and(i8x16.eq(i8x16.narrow_i16x8_s(low, high), none), sixteen);
    if (base > 0) {
      const before = v128.load(values + heap);
      past = v128.and(past, i8x16.eq(before, open));
      sum = i8x16.add(sum, before);
    }
    v128.store(values + heap, i8x16.add(sum, past));
    anyPast = v128.or(anyPast, past);
    heap += 16;
  } while (heap < BLOCK);
  return v128.any_true(anyPast);
}
