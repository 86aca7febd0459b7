// Layers: values of a subtraction game whose moves lie close together.
//
// The heaps of value v are the losing heaps of what is left once lower values are taken out.
// Layer v has a bit for each heap that can move to a heap of value v: the OR of the move bitset,
// shifted to each such heap. From layer 0 up, the lowest heap that is still open and not in the
// layer gets that value, and is ORed in too.
//
// A block is finished in two tiles. Far heaps are gathered into stored layers for both at once;
// the last batch is ORed in as each layer's turn comes. With `isOneBatch`, the
// whole window is that batch and no layer is stored, which suits short windows and many values.
//
// Shared:  | greatest value so far: u32 ... | the move bitset (see movebits.ts)
// Scratch: | layers in use | held heaps | tiles: open, empty, two layers | ends | list | stored layers
//
// Cost: max(S) / 128 vector ORs a heap, however many moves and values there are.

import { scratch, shared } from "../../job";
import { buildMoveBits, moversTo, orRows, ROW_BYTES, ROW_HEAPS } from "../../movebits";
import {
  assertBlock,
  cellBits,
  isOneBatch,
  lowestOption,
  valueLimit,
  wordOfMoves,
} from "../../subtraction";
import { cellAt } from "../cells";
import { sortBatch } from "./batch";

const TILE: u32 = 2 * ROW_HEAPS;
const TILE_BYTES: u32 = TILE / 8;
export const BLOCK: u32 = 2 * TILE;
const LAYER_BYTES: u32 = BLOCK / 8;
export const BATCH_HEAPS: u32 = 16384;

const HELD: u32 = 64;
const OPEN: u32 = 128;
const EMPTY: u32 = OPEN + TILE_BYTES;
const WORK: u32 = EMPTY + TILE_BYTES;
const ENDS: u32 = WORK + 2 * TILE_BYTES;

function listAt(): usize {
  return scratch + ENDS + 4 * valueLimit;
}

function layerAt(value: u32): usize {
  return listAt() + 4 * BATCH_HEAPS + value * LAYER_BYTES;
}

/** Enters the finished heaps from `from` to `to` in the stored layers of the block at `start`. */
function storeLayers<T>(from: u32, to: u32, start: u32): void {
  if (from >= to) return;
  const values = atomic.load<u32>(shared) + 1;
  const used = load<u32>(scratch);
  memory.fill(layerAt(used), 0, (values - used) * LAYER_BYTES);
  store<u32>(scratch, values);
  for (let batch = from; batch < to; batch += BATCH_HEAPS) {
    sortBatch<T>(batch, min(batch + BATCH_HEAPS, to), start, listAt(), scratch + ENDS, values);
    let first = listAt();
    for (let value: u32 = 0; value < values; value++) {
      const last = load<u32>(scratch + 4 * value, ENDS);
      for (let skip: u32 = 0; first < last && skip < LAYER_BYTES; skip += ROW_BYTES) {
        const row = layerAt(value) + skip;
        inline.always(orRows(row, row, first, last, skip));
      }
      first = last;
    }
  }
}

/** Builds a tile's layer from its stored part and the sorted batch, which has `values` values. */
function buildLayer(value: u32, values: u32, offset: u32): usize {
  const layer = scratch + WORK + (value & 1) * TILE_BYTES;
  const stored = value < load<u32>(scratch) ? layerAt(value) + offset : scratch + EMPTY;
  const first = value > 0 && value < values ? load<u32>(scratch + 4 * value + ENDS - 4) : listAt();
  const last = value < values ? load<u32>(scratch + 4 * value, ENDS) : first;
  inline.always(orRows(layer, stored, first, last, 0));
  inline.always(orRows(layer + ROW_BYTES, stored + ROW_BYTES, first, last, ROW_BYTES));
  return layer;
}

function freeBits(open: usize, layer: usize): v128 {
  return v128.andnot(v128.load(open), v128.load(layer));
}

/** A bit for each word of the layer that leaves an open heap free. */
function freeWords(open: usize, layer: usize): u32 {
  let full: u32 = 0;
  for (let at: u32 = 0; at < TILE_BYTES; at += 64) {
    const bytes = i8x16.narrow_i16x8_s(
      i16x8.narrow_i32x4_s(
        freeBits(open + at, layer + at),
        freeBits(open + at + 16, layer + at + 16),
      ),
      i16x8.narrow_i32x4_s(
        freeBits(open + at + 32, layer + at + 32),
        freeBits(open + at + 48, layer + at + 48),
      ),
    );
    // A saturating narrow keeps a lane non-zero, so each 16 bits of `bytes` stand for a word.
    full |= i16x8.bitmask(i16x8.eq(bytes, i16x8.splat(0))) << (at >> 3);
  }
  return ~full;
}

/**
 * Gives `value` to the open heaps that take it, in the words that `candidates` has bits for, and
 * returns how many. A layer gains only a few heaps in a tile, so the last four are read word by
 * word, and ORed into the layer only to make room for more.
 */
function claim<T>(tile: u32, value: u32, layer: usize, nearMoves: u64, candidates: u32): u32 {
  const open = scratch + OPEN;
  const held = scratch + HELD;
  let a = scratch + EMPTY;
  let b = a;
  let c = a;
  let d = a;
  let claimed: u32 = 0;
  for (let words = candidates; words !== 0; words &= words - 1) {
    const word = ctz(words) * 8;
    const lately =
      load<u64>(a + word) | load<u64>(b + word) | load<u64>(c + word) | load<u64>(d + word);
    let free = load<u64>(open + word) & ~(load<u64>(layer + word) | lately);
    while (free !== 0) {
      const bit = ctz(free);
      const heap = tile + 8 * word + u32(bit);
      free &= ~(nearMoves << bit);
      store<u64>(open + word, load<u64>(open + word) ^ (u64(1) << bit));
      store<T>(cellAt<T>(heap), value);
      d = c;
      c = b;
      b = a;
      a = inline.always(moversTo(heap, tile));
      store<u32>(held + 4 * (claimed++ & 3), a);
      if ((claimed & 3) !== 0) continue;
      if (word < ROW_BYTES) orRows(layer, layer, held, held + 16, 0);
      orRows(layer + ROW_BYTES, layer + ROW_BYTES, held, held + 16, ROW_BYTES);
    }
  }
  return claimed;
}

/** Finishes the tile that is `offset` bytes into the stored layers, which lack the heaps from `from` on. */
function finishTile<T>(tile: u32, from: u32, offset: u32): u32 {
  const open = scratch + OPEN;
  const values = load<u32>(shared) + 1;
  const nearMoves = wordOfMoves();
  sortBatch<T>(max(from, lowestOption(tile)), tile, tile, listAt(), scratch + ENDS, values);
  memory.fill(open, 0xff, TILE_BYTES);
  let layer = buildLayer(0, values, offset);
  let candidates = u32.MAX_VALUE;
  let value: u32 = 0;
  for (let left = TILE; left > 0 && value < valueLimit; value++) {
    // The next layer is built and sifted first, so that it need not wait for this one.
    const next = buildLayer(value + 1, values, offset);
    const nextCandidates = freeWords(open, next);
    left -= claim<T>(tile, value, layer, nearMoves, candidates);
    layer = next;
    candidates = nextCandidates;
  }
  if (value > values) atomic.store<u32>(shared, value - 1);
  for (let word: u32 = 0; word < TILE_BYTES; word += 8) {
    const stillOpen = load<u64>(open + word);
    if (stillOpen !== 0) return tile + 8 * word + u32(ctz(stillOpen));
  }
  return tile + TILE;
}

function finish<T>(start: u32, known: u32): u32 {
  let from = lowestOption(start);
  if (!isOneBatch) {
    storeLayers<T>(max(from, known), start, start);
    from = start;
  }
  const reached = finishTile<T>(start, from, 0);
  return reached < start + TILE ? reached : finishTile<T>(reached, from, TILE_BYTES);
}

function greatestValue<T>(from: u32, to: u32): u32 {
  let greatest: u32 = 0;
  for (let heap = from; heap < to; heap++) greatest = max<u32>(greatest, load<T>(cellAt<T>(heap)));
  return greatest;
}

export function layersPrepare(start: u32): void {
  buildMoveBits();
  const from = lowestOption(start);
  if (cellBits === 8) store<u32>(shared, greatestValue<u8>(from, start));
  else if (cellBits === 16) store<u32>(shared, greatestValue<u16>(from, start));
  else store<u32>(shared, greatestValue<u32>(from, start));
}

export function layersGather(start: u32, known: u32): void {
  memory.fill(scratch, 0, WORK);
  if (isOneBatch) return;
  const from = lowestOption(start);
  if (cellBits === 8) storeLayers<u8>(from, known, start);
  else if (cellBits === 16) storeLayers<u16>(from, known, start);
  else storeLayers<u32>(from, known, start);
}

export function layersFinish(start: u32, known: u32): u32 {
  assertBlock(start, known, BLOCK);
  if (cellBits === 8) return finish<u8>(start, known);
  return cellBits === 16 ? finish<u16>(start, known) : finish<u32>(start, known);
}
