// The buffers in which a device works on one chunk, a short submit at a time.

import type { SearchChunk } from "../chunk.js";
import { boxesOf } from "../families/lazy.js";
import { choose, type Subsets } from "../families/subsets.js";
import type { Device } from "./device.js";
import {
  BAR_WORDS,
  CONSTANTS,
  HANDED_WORDS,
  halvesOf,
  ITEM_BITS,
  MOST_MOVE,
  RESULTS,
  THREAD_BYTES,
} from "./layout.js";
import type { Sizes } from "./options.js";

/** Node has no global names for WebGPU's flags. */
const USAGE = { mapRead: 1, copyFrom: 4, copyTo: 8, storage: 128 };
const MAP_READ = 1;

const SETTINGS_WORDS = 6;
const BOX_WORDS = 7;
/** A stretch of sets has at most two boxes for each move and each size. */
const MOST_BOXES = 2 * MOST_MOVE ** 2;
const WIDTH = MOST_MOVE + 1;

export interface Submit {
  readonly rounds: number;
  readonly limit: number;
  readonly hasCondition: boolean;
  readonly bars: Uint32Array<ArrayBuffer>;
}

export function storageBuffer({ gpu }: Device, bytes: number): GPUBuffer {
  return gpu.createBuffer({ size: bytes, usage: USAGE.storage | USAGE.copyFrom | USAGE.copyTo });
}

/** Those too great for a word are never the number of a game. */
function binomials(): Uint32Array<ArrayBuffer> {
  return Uint32Array.from({ length: WIDTH * WIDTH }, (_, at) =>
    Math.min(choose(Math.floor(at / WIDTH), at % WIDTH), 2 ** 32 - 1),
  );
}

const countMoves = (mask: bigint): number => mask.toString(2).replaceAll("0", "").length;

/** A chunk's boxes, as the shader's `Box`es, and how many items they have. */
function layOut(sets: Subsets, chunk: SearchChunk): { words: number[]; items: number } {
  const itemGames = 2 ** ITEM_BITS[sets.size > 0 ? "sets" : "tree"];
  const words: number[] = [];
  let items = 0;
  for (const box of boxesOf(sets, chunk)) {
    const { low, high } = halvesOf(box.moves);
    const optional = countMoves(box.optional);
    const least = sets.max + 1 - optional;
    const taken = Math.max(sets.size - countMoves(box.moves), 0);
    words.push(items, box.count, low, high, optional, least, taken);
    items += Math.ceil(box.count / itemGames);
  }
  return { words, items };
}

export class Lane {
  readonly #device: Device;
  readonly #sizes: Sizes;
  readonly #buffers: Record<
    "settings" | "boxes" | "bars" | "binomials" | "threads" | "results" | "readBack",
    GPUBuffer
  >;
  #work?: {
    readonly pipeline: GPUComputePipeline;
    readonly bindings: GPUBindGroup;
    readonly items: number;
    readonly boxes: number;
    readonly groups: number;
  };

  constructor(device: Device, sizes: Sizes) {
    const resultBytes = 4 * (RESULTS.handed + HANDED_WORDS * sizes.handed);
    const usage = USAGE.mapRead | USAGE.copyTo;
    this.#device = device;
    this.#sizes = sizes;
    this.#buffers = {
      settings: storageBuffer(device, 4 * SETTINGS_WORDS),
      boxes: storageBuffer(device, 4 * BOX_WORDS * MOST_BOXES),
      bars: storageBuffer(device, 4 * BAR_WORDS * WIDTH),
      binomials: storageBuffer(device, 4 * WIDTH * WIDTH),
      threads: storageBuffer(device, THREAD_BYTES * sizes.threads),
      results: storageBuffer(device, resultBytes),
      readBack: device.gpu.createBuffer({ size: resultBytes, usage }),
    };
    device.gpu.queue.writeBuffer(this.#buffers.binomials, 0, binomials());
  }

  /** Starts on a chunk. */
  load(
    sets: Subsets,
    chunk: SearchChunk,
    pipeline: GPUComputePipeline,
    condition: GPUBuffer,
  ): void {
    const { gpu, layout } = this.#device;
    const { settings, boxes, bars, binomials, threads, results } = this.#buffers;
    const { words, items } = layOut(sets, chunk);
    const groups = Math.ceil(Math.min(items, this.#sizes.threads) / CONSTANTS.GROUP_THREADS);
    const bound = [settings, boxes, bars, binomials, condition, threads, results];
    const entries = bound.map((buffer, binding) => ({ binding, resource: { buffer } }));
    const bindings = gpu.createBindGroup({ layout, entries });
    this.#work = { pipeline, bindings, items, boxes: words.length / BOX_WORDS, groups };
    gpu.queue.writeBuffer(boxes, 0, Uint32Array.from(words));
    const encoder = gpu.createCommandEncoder();
    encoder.clearBuffer(threads, 0, THREAD_BYTES * CONSTANTS.GROUP_THREADS * groups);
    encoder.clearBuffer(results, 0, 4 * RESULTS.busyThreads);
    gpu.queue.submit([encoder.finish()]);
  }

  /** Lets every thread go on for so many rounds. */
  submit({ rounds, limit, hasCondition, bars }: Submit): void {
    if (!this.#work) throw new Error("No chunk is loaded.");
    const { pipeline, bindings, items, boxes, groups } = this.#work;
    const { gpu } = this.#device;
    const buffers = this.#buffers;
    const settings = [items, boxes, rounds, this.#sizes.budget, limit, Number(hasCondition)];
    gpu.queue.writeBuffer(buffers.settings, 0, Uint32Array.from(settings));
    gpu.queue.writeBuffer(buffers.bars, 0, bars);
    const encoder = gpu.createCommandEncoder();
    const kept = 4 * RESULTS.busyThreads;
    encoder.clearBuffer(buffers.results, kept, 4 * RESULTS.handed - kept);
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindings);
    pass.dispatchWorkgroups(groups);
    pass.end();
    encoder.copyBufferToBuffer(buffers.results, 0, buffers.readBack, 0, buffers.results.size);
    gpu.queue.submit([encoder.finish()]);
  }

  /** The shader's `Results`, once the last submit has ended. */
  async read(): Promise<Uint32Array> {
    const { readBack } = this.#buffers;
    await readBack.mapAsync(MAP_READ);
    const results = new Uint32Array(readBack.getMappedRange()).slice();
    readBack.unmap();
    return results;
  }
}
