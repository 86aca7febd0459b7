// Option lists: for each heap of a block, the values of its options as consecutive bytes, and a
// search of such a list for eight values at once.
//
// A list holds one band of values, each less the band's base. With wide cells a band has 255
// values, and the byte 255 stands for any value outside it.

import {
  zipHigh8,
  zipHigh16,
  zipHigh32,
  zipHigh64,
  zipLow8,
  zipLow16,
  zipLow32,
  zipLow64,
} from "../../vectors";
import { sixteenBytes } from "../cells";

/** The work space of `listOptions`: 16 moves by 64 heaps. */
export const TILE_BYTES: usize = 1024;
/** Keeps the optimiser from dropping the loads of `fetchOptions`. */
export let fetched: u32 = 0;
const NIBBLES = memory.data<u8>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

/** So many moves' options stay in the first-level cache while the block's heaps read them. */
export const MOVES_AT_ONCE: u32 = 64;

/**
 * Brings the options of 64 heaps into the cache. WebAssembly has no prefetch, but bare loads in a
 * short loop miss many at a time, where the loops that use them would miss one by one.
 */
export function fetchOptions<T>(cells: usize, first: usize, last: usize): void {
  let sum: u32 = 0;
  for (let move = first; move < last; move += 4) {
    const options = cells - load<u32>(move) * sizeof<T>();
    // On one thread the block before has fetched the first line, but on several it has not.
    sum += load<u8>(options);
    sum += load<u8>(options, 64 * sizeof<T>() - 1);
    if (sizeof<T>() > 1) sum += load<u8>(options, 32 * sizeof<T>() - 1);
  }
  fetched = sum;
}

/** Four moves by 16 heaps, stored as four vectors of four heaps by four moves. */
function zipMoves<T>(to: usize, a: usize, b: usize, c: usize, d: usize, base: u32): void {
  const first = inline.always(sixteenBytes<T>(a, base));
  const second = inline.always(sixteenBytes<T>(b, base));
  const third = inline.always(sixteenBytes<T>(c, base));
  const fourth = inline.always(sixteenBytes<T>(d, base));
  const lowPairs = zipLow8(first, second);
  const lowPairsAfter = zipLow8(third, fourth);
  v128.store(to, zipLow16(lowPairs, lowPairsAfter));
  v128.store(to, zipHigh16(lowPairs, lowPairsAfter), 64);
  const highPairs = zipHigh8(first, second);
  const highPairsAfter = zipHigh8(third, fourth);
  v128.store(to, zipLow16(highPairs, highPairsAfter), 128);
  v128.store(to, zipHigh16(highPairs, highPairsAfter), 192);
}

/** Four such vectors of the same heaps, stored as 16 moves in each heap's list. */
function zipQuads(list: usize, listBytes: usize, quads: usize): void {
  const first = v128.load(quads);
  const second = v128.load(quads, 16);
  const third = v128.load(quads, 32);
  const fourth = v128.load(quads, 48);
  const low = zipLow32(first, second);
  const lowAfter = zipLow32(third, fourth);
  v128.store(list, zipLow64(low, lowAfter));
  v128.store(list + listBytes, zipHigh64(low, lowAfter));
  const high = zipHigh32(first, second);
  const highAfter = zipHigh32(third, fourth);
  v128.store(list + 2 * listBytes, zipLow64(high, highAfter));
  v128.store(list + 3 * listBytes, zipHigh64(high, highAfter));
}

/** Fills the lists of the 64 heaps at `cells`, for `count` moves (a multiple of 16) from `first`. */
export function listOptions<T>(
  lists: usize,
  listBytes: usize,
  tile: usize,
  cells: usize,
  first: usize,
  count: u32,
  base: u32,
): void {
  const stride = 16 * sizeof<T>();
  for (let done: u32 = 0; done < count; done += 16) {
    if (done % MOVES_AT_ONCE === 0) {
      fetchOptions<T>(cells, first + 4 * done, first + 4 * min(done + MOVES_AT_ONCE, count));
    }
    for (let quad: u32 = 0; quad < 64; quad += 16) {
      const move = first + 4 * done + quad;
      const a = cells - load<u32>(move) * sizeof<T>();
      const b = cells - load<u32>(move, 4) * sizeof<T>();
      const c = cells - load<u32>(move, 8) * sizeof<T>();
      const d = cells - load<u32>(move, 12) * sizeof<T>();
      for (let part: u32 = 0; part < 4; part++) {
        const skip = part * stride;
        inline.always(
          zipMoves<T>(tile + quad + 256 * part, a + skip, b + skip, c + skip, d + skip, base),
        );
      }
    }
    for (let heap: u32 = 0; heap < 64; heap += 4) {
      inline.always(zipQuads(lists + heap * listBytes + done, listBytes, tile + 16 * heap));
    }
  }
}

/** Bit k of a lane is set if its two nibbles are those of wanted byte k. */
function matches(bytes: v128, byLow: v128, byHigh: v128, nibble: v128): v128 {
  return v128.and(
    i8x16.swizzle(byLow, v128.and(bytes, nibble)),
    i8x16.swizzle(byHigh, v128.and(i16x8.shr_u(bytes, 4), nibble)),
  );
}

/** Bit k of the result says whether byte k of `wanted` is among `count` bytes, a multiple of 32. */
export function findEight(list: usize, count: u32, wanted: u64): u32 {
  const nibbles = v128.load(NIBBLES);
  const nibble = v128.load8_splat(NIBBLES, 15);
  let byLow = i8x16.splat(0);
  let byHigh = byLow;
  for (let shift = 56; shift >= 0; shift -= 8) {
    const byte = i8x16.splat(i8(wanted >> shift));
    // Doubles each entry and adds 1 where it matches, since a match is -1.
    byLow = i8x16.sub(i8x16.add(byLow, byLow), i8x16.eq(nibbles, v128.and(byte, nibble)));
    byHigh = i8x16.sub(
      i8x16.add(byHigh, byHigh),
      i8x16.eq(nibbles, v128.and(i16x8.shr_u(byte, 4), nibble)),
    );
  }
  let found = i8x16.splat(0);
  for (let at = list, end = list + count; at < end; at += 32) {
    found = v128.or(found, inline.always(matches(v128.load(at), byLow, byHigh, nibble)));
    found = v128.or(found, inline.always(matches(v128.load(at, 16), byLow, byHigh, nibble)));
  }
  let bits = i64x2.extract_lane(found, 0) | i64x2.extract_lane(found, 1);
  bits |= bits >> 32;
  bits |= bits >> 16;
  return u32(bits | (bits >> 8)) & 255;
}
