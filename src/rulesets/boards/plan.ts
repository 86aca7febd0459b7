// Which kernel computes a board, and the memory that it needs.

import type { Shape } from "../../base/board.js";
import { type Arena, roundUp } from "../../engine/instance.js";
import type { Reading } from "../../engine/job.js";
import type { Struct } from "../../engine/struct.js";
import {
  LOSING_BITS,
  ONE_HOT_8,
  ONE_HOT_16,
  RAYS_BAND,
  RAYS_TILE,
  STRUCTS,
  VALUES_16,
  VALUES_32,
} from "../../generated/layout.js";
import {
  type Geometry,
  geometryOf,
  greatestValueIn,
  type Lines,
  linesOf,
  mayExchange,
  withShortRaysAsSteps,
} from "./geometry.js";
import type { Vectors } from "./rules.js";

export interface BoardPlan {
  readonly kernel: "steps" | "rays" | "losing-lines";
  readonly geometry: Geometry;
  /** As assembly/boards/state.ts has these. */
  readonly form: number;
  readonly isSymmetric: boolean;
  readonly band: number;
  readonly tile: number;
  readonly ringRows: number;
  readonly rowBytes: number;
  readonly layerBytes: number;
  readonly wordsAt: number;
  readonly lines: Lines;
  /** The zeros before each row. */
  readonly marginBytes: number;
  /** The most rows that are under way at once. */
  readonly groupRows: number;
  readonly usefulThreads: number;
  readonly scratchBytes: number;
  readonly linesBytes: number;
}

export const MOST_BYTES = 3 * 2 ** 30;
const MOST_THREADS = 16;
const TILES_FOR_A_THREAD = 2;
/** A symmetric board is held whole, to be read across. */
const MOST_MIRRORED_SIDE = 2 ** 14;
/** A group of rows of this size stays in the cache. One of the greater size is worth sharing out. */
const GROUP_BYTES = { alone: 2 ** 18, shared: 2 ** 24 };
/** A ray with few multiples costs less as steps, and one with some hundreds may at least fit in memory. */
const SHORT_RAYS = [3, 512];

const rowsBack = ({ sides, steps }: Geometry): number =>
  steps.reduce((most, [x, y]) => Math.max(most, x * sides[1] + y), 0);
const looksRight = ({ steps, rays }: Geometry): boolean =>
  [...steps, ...rays].some(([, , z]) => z < 0);

/** If an option may lie to the right, a row must be whole before the next is begun. */
function groupOf(
  geometry: Geometry,
  [band, tile]: [number, number],
  rowBytes: number,
  isShared: boolean,
) {
  const [sideX, sideY] = geometry.sides;
  const isSerial = looksRight(geometry);
  // A thread keeps a tile or two behind the one before it.
  const room = Math.floor(geometry.sides[2] / (TILES_FOR_A_THREAD * tile));
  const usefulThreads = isShared && !isSerial ? Math.max(Math.min(room, MOST_THREADS), 1) : 1;
  const bytes = GROUP_BYTES[usefulThreads > 1 ? "shared" : "alone"];
  const groupRows = Math.min(roundUp(bytes / rowBytes, isSerial ? 1 : band), sideX * sideY);
  return {
    band: isSerial ? 1 : band,
    groupRows,
    ringRows: Math.min(groupRows + rowsBack(geometry), sideX * sideY),
    tile,
    usefulThreads,
  };
}

function stepsPlan(geometry: Geometry, reading: Reading): BoardPlan {
  const { sides, steps } = geometry;
  const form = reading === "outcomes" ? LOSING_BITS : steps.length < 8 ? ONE_HOT_8 : ONE_HOT_16;
  const cellBytes = { [LOSING_BITS]: 1 / 8, [ONE_HOT_8]: 1, [ONE_HOT_16]: 2 }[form] as number;
  const shift = steps.reduce((most, [, , z]) => Math.max(most, Math.abs(z)), 0);
  const marginBytes = roundUp(shift * cellBytes + 16, 64);
  const rowBytes = marginBytes + roundUp(sides[2] * cellBytes, 64);
  // Otherwise handing the rows on takes as long as computing them.
  const isShared = steps.length >= 8 || steps.some(([x, y]) => x === 0 && y === 0);
  const tile = (isShared ? 2 ** 10 : 2 ** 14) / cellBytes;
  return {
    kernel: "steps",
    geometry,
    form,
    isSymmetric: false,
    rowBytes,
    marginBytes,
    layerBytes: 0,
    wordsAt: 0,
    lines: { count: 0, strips: 0, numberings: [] },
    linesBytes: 0,
    scratchBytes: roundUp(32 * steps.length + 1, 128),
    ...groupOf(geometry, [isShared ? 16 : 1, tile], rowBytes, isShared),
  };
}

function raysPlan(geometry: Geometry, mayMirror: boolean): BoardPlan {
  const { sides, rays } = geometry;
  const greatest = greatestValueIn(geometry);
  const isSymmetric =
    mayMirror && sides[1] === 1 && sides[0] <= MOST_MIRRORED_SIDE && mayExchange(geometry, 0, 2);
  const lines = linesOf(rays, sides, isSymmetric);
  // An odd number of cache lines spreads the layers, and the rows, over the cache.
  const odd = (bytes: number): number => 64 + roundUp(bytes, 128);
  const words = Math.floor(greatest / 64) + 1;
  const layerBytes = odd(8 * lines.count);
  const wordsAt = layerBytes * (2 + Math.floor(words / 64));
  const rowBytes = odd(sides[2] * (greatest < 2 ** 16 ? 2 : 4));
  const group = groupOf(geometry, [RAYS_BAND, RAYS_TILE], rowBytes, true);
  return {
    kernel: "rays",
    geometry,
    form: greatest < 2 ** 16 ? VALUES_16 : VALUES_32,
    isSymmetric,
    rowBytes,
    marginBytes: 0,
    layerBytes,
    wordsAt,
    lines,
    linesBytes: wordsAt + words * layerBytes,
    scratchBytes: roundUp((RAYS_BAND + RAYS_TILE) * (16 + 4 * rays.length) + 8 * words, 128),
    ...group,
    ...(isSymmetric && { ringRows: sides[0] }),
  };
}

function losingLinesPlan(geometry: Geometry): BoardPlan {
  const { sides, rays } = geometry;
  const isSymmetric = mayExchange(geometry, 0, 1) && mayExchange(geometry, 1, 2);
  const crossing = rays.filter(([x, y]) => x !== 0 || y !== 0);
  const lines = linesOf(crossing, sides, false, 256);
  const groupRows = 2 ** 16;
  const rows = isSymmetric ? sides[0] * sides[1] : groupRows + rowsBack(geometry);
  return {
    kernel: "losing-lines",
    geometry,
    form: VALUES_32,
    isSymmetric,
    band: 1,
    tile: 0,
    ringRows: 2 ** Math.ceil(Math.log2(Math.max(rows, groupRows))),
    rowBytes: 4,
    marginBytes: 0,
    layerBytes: 0,
    wordsAt: 0,
    lines,
    linesBytes: Math.ceil(lines.count / 8),
    groupRows,
    usefulThreads: 1,
    scratchBytes: roundUp(32 * rays.length + 1, 128),
  };
}

/** The cells that finished rows are handed on in, at their widest. */
export function handedBytes({ kernel, form, groupRows, geometry }: BoardPlan): number {
  const cellBytes = kernel === "rays" ? 4 : form === LOSING_BITS ? 1 / 8 : 1;
  return kernel === "losing-lines" ? 0 : cellBytes * groupRows * geometry.asked[2];
}

function streaksBytes({ kernel, lines }: BoardPlan): number {
  return kernel === "losing-lines" ? STRUCTS.Streak.bytes * lines.strips : 0;
}

export function bytesOf(plan: BoardPlan): number {
  const { ringRows, rowBytes, linesBytes, scratchBytes, usefulThreads } = plan;
  const kept = ringRows * rowBytes + linesBytes + streaksBytes(plan);
  return kept + usefulThreads * scratchBytes + handedBytes(plan);
}

/** The rays kernel takes any game that is in order, so forcing it confirms the others. */
export function planBoard(
  rules: Vectors,
  shape: Shape,
  reading: Reading,
  kernel?: string,
): BoardPlan {
  const whole = geometryOf(rules, shape);
  if (kernel === "rays") return raysPlan(whole, false);
  if (reading === "outcomes" && whole.rays.some((ray) => String(ray) === "0,0,1"))
    return losingLinesPlan(whole);
  const [near, far] = SHORT_RAYS.map((most) => withShortRaysAsSteps(whole, most));
  if (near.rays.length === 0 && (reading === "outcomes" || near.steps.length < 16))
    return stepsPlan(near, reading);
  const plan = raysPlan(near, true);
  return bytesOf(plan) < MOST_BYTES / 8
    ? plan
    : [plan, raysPlan(far, true)].reduce((a, b) => (bytesOf(b) < bytesOf(a) / 2 ? b : a));
}

/** The board's struct, and then room for every thread's scratch, all cleared. */
export function layOutBoard(
  plan: BoardPlan,
  endValue: number,
  arena: Arena,
): { board: Struct<"Board">; scratch: number } {
  const { geometry, lines, ringRows, rowBytes, marginBytes, groupRows, band } = plan;
  const { sides, steps, rays } = geometry;
  const cleared = (bytes: number): number => arena.words(Math.ceil(bytes / 4)).fill(0).byteOffset;
  const vectors = arena.structs(
    "Vector",
    [...steps, ...rays].map(([x, y, z]) => ({ x, y, z })),
  );
  const numberings = arena.structs("Ray", lines.numberings);
  const ringBytes = ringRows * rowBytes + 2 * marginBytes + 64;
  const board = arena.struct("Board", {
    form: plan.form,
    sideY: sides[1],
    width: sides[2],
    ring: (marginBytes > 0 ? cleared(ringBytes) : arena.take(ringBytes)) + marginBytes,
    ringRows,
    rowBytes,
    vectors,
    stepsEnd: vectors + STRUCTS.Vector.bytes * steps.length,
    vectorsEnd: vectors + STRUCTS.Vector.bytes * (steps.length + rays.length),
    rays: numberings,
    raysEnd: numberings + STRUCTS.Ray.bytes * lines.numberings.length,
    lines: cleared(plan.linesBytes),
    layerBytes: plan.layerBytes,
    wordsAt: plan.wordsAt,
    streaks: cleared(streaksBytes(plan)),
    endValue,
    isSymmetric: Number(plan.isSymmetric),
    firstRow: 0,
    rowsEnd: 0,
    band,
    tile: plan.tile,
    columnsEnd: 0,
    progress: arena.take(64 * Math.ceil(groupRows / band)),
  });
  return { board, scratch: cleared(plan.usefulThreads * plan.scratchBytes) };
}
