// What the kernels of games on two or three heaps know of their board.
//
// A position is (x, y, z). A row is the positions that differ only in z, and is numbered x * sideY + y.
// A game on two heaps has sideY = 1. Every vector leads to an earlier row, or back along its own.

/** What a move subtracts. */
@unmanaged
export class Vector {
  x: i32;
  y: i32;
  z: i32;
}

/**
 * Numbers the lines of one ray. A position's line is the base, plus each heap times its factor, plus
 * `perTurn` for each time that `divisor` goes into the heap of axis `lead`.
 */
@unmanaged
export class Ray {
  base: i32;
  perX: i32;
  perY: i32;
  perZ: i32;
  lead: u32;
  divisor: u32;
  perTurn: i32;
  /** A bit for each pair of heaps, xy, yz and xz, of which the ray takes more from the second. */
  sorts: u32;
  /** Outcomes: its lines, from the first on, are cut into strips, and each has a streak (takenLines.ts). */
  firstLine: u32;
  stripLines: u32;
  firstStreak: u32;
}

export const ONE_HOT_8 = 0;
export const ONE_HOT_16 = 1;
export const LOSING_BITS = 2;
export const VALUES_16 = 3;
export const VALUES_32 = 4;

@unmanaged
export class Board {
  /** How a row is held: one of the constants above. */
  form: i32;
  sideY: u32;
  width: u32;
  /** Row r lies at ring + (r mod ringRows) * rowBytes. The bytes between rows are 0. */
  ring: usize;
  ringRows: u32;
  rowBytes: u32;
  /** The steps come first among the vectors, and then the rays. */
  vectors: usize;
  stepsEnd: usize;
  vectorsEnd: usize;
  rays: usize;
  raysEnd: usize;
  /** What is kept for each line. */
  lines: usize;
  /** Of lines of values: the size of a layer, and where the layers of words start. */
  layerBytes: u32;
  wordsAt: u32;
  streaks: usize;
  /** That of a position with no move: 1 in misere play. */
  endValue: u32;
  /** 1 if the heaps may be exchanged, so that only the positions that ascend are computed. */
  isSymmetric: u32;
  /** The rows under way, in bands of so many, and how far along them to go. */
  firstRow: u32;
  rowsEnd: u32;
  band: u32;
  tile: u32;
  columnsEnd: u32;
  /** For each of those bands, 64 bytes: how many columns are done, and the OR of their values. */
  progress: usize;
}

export function rowAt(board: Board, row: u32): usize {
  return board.ring + (row % board.ringRows) * board.rowBytes;
}

export function rowsBack(board: Board, vector: Vector): u32 {
  return vector.x * board.sideY + vector.y;
}

/** Whether a vector leads from this row to one of the board. */
export function fitsRow(board: Board, vector: Vector, x: u32, y: u32): bool {
  return i32(x) >= vector.x && u32(y - vector.y) < board.sideY;
}

/** In misere play, the first column of a row that has a move. In normal play no column is special. */
export function firstMovable(board: Board, x: u32, y: u32): u32 {
  if (board.endValue === 0) return 0;
  let first = board.width;
  for (let at = board.vectors; at < board.vectorsEnd; at += offsetof<Vector>()) {
    const vector = changetype<Vector>(at);
    if (fitsRow(board, vector, x, y)) first = min(first, u32(max(vector.z, 0)));
  }
  return first;
}

export function rowPart(ray: Ray, x: u32, y: u32): u32 {
  const linear = ray.base + x * ray.perX + y * ray.perY;
  if (ray.divisor === 1 || ray.lead === 2) return linear;
  return linear + ((ray.lead === 0 ? x : y) / ray.divisor) * ray.perTurn;
}

export function columnPart(ray: Ray, z: u32): u32 {
  return ray.divisor > 1 && ray.lead === 2
    ? z * ray.perZ + (z / ray.divisor) * ray.perTurn
    : z * ray.perZ;
}
