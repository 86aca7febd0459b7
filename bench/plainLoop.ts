// The loops that a capable person writes in JavaScript: those of baseline/baseline.cpp, on typed arrays.

import { createValues, widthOf } from "../src/engine/values.js";
import { parseFile } from "../src/io/files.js";
import { parseText } from "../src/rulesets/parseText.js";
import { eachMove, type Subtraction } from "../src/rulesets/subtraction/rules.js";
import { parseMovesFile } from "../src/text/movesFile.js";
import type { Timed } from "./measure.js";
import type { Workload } from "./programs.js";

function plainValues(moves: Int32Array, count: number): Record<string, number> {
  const values = createValues(Math.max(2, widthOf(moves.length)), count);
  const stamps = new Int32Array(moves.length + 2);
  let max = 0;
  let sum = 0;
  let zeros = 0;
  let usable = 0;
  for (let heap = 0; heap < count; heap++) {
    while (usable < moves.length && moves[usable] <= heap) usable++;
    for (let index = 0; index < usable; index++) stamps[values[heap - moves[index]]] = heap + 1;
    let mex = 0;
    while (stamps[mex] === heap + 1) mex++;
    values[heap] = mex;
    if (mex > max) max = mex;
    if (mex === 0) zeros++;
    sum += mex;
  }
  return { max, sum, zeros };
}

function plainOutcomes(moves: Int32Array, count: number): Record<string, number> {
  const winning = new Uint8Array(count);
  let zeros = 0;
  for (let heap = 0; heap < count; heap++) {
    if (winning[heap]) continue;
    zeros++;
    for (let index = 0; index < moves.length && heap + moves[index] < count; index++) {
      winning[heap + moves[index]] = 1;
    }
  }
  return { zeros };
}

export function plainLoop({ kind, game, count }: Workload): Timed {
  const moves: number[] = [];
  const rules = parseText(game, { load: (path) => parseFile(path, parseMovesFile) });
  for (const move of eachMove(rules as Subtraction)) {
    if (move >= count) break;
    moves.push(move);
  }
  const started = performance.now();
  const facts = (kind === "table" ? plainValues : plainOutcomes)(Int32Array.from(moves), count);
  return { seconds: (performance.now() - started) / 1000, facts };
}
