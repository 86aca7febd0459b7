// The probes kernel, for values and for outcomes: see rings.ts.

import { assertBlock, cellBits } from "../subtraction";
import { enterLosingHeaps, finishOutcomes } from "./outcomes";
import { BLOCK, sortMoves } from "./rings";
import { enterValues, finishValues } from "./values";

export function probesPrepare(start: u32): void {
  sortMoves();
  if (cellBits === 1) enterLosingHeaps(start);
  else if (cellBits === 8) enterValues<u8>(start);
  else if (cellBits === 16) enterValues<u16>(start);
  else enterValues<u32>(start);
}

/** Every probe may meet the heap just before, so there is nothing to do ahead. */
export function probesGather(_start: u32, _known: u32): void {}

export function probesFinish(start: u32, known: u32): u32 {
  assertBlock(start, known, BLOCK);
  if (cellBits === 1) return finishOutcomes(start);
  if (cellBits === 8) return finishValues<u8>(start);
  return cellBits === 16 ? finishValues<u16>(start) : finishValues<u32>(start);
}
