// Splits a family into classes until each is proven, on all cores, and solves the members that the proofs leave.

import { commonMultiple } from "../base/arithmetic.js";
import { Cores } from "../runtime/cores.js";
import type { RunOptions } from "../runtime/options.js";
import { sideBySide, type Throttle } from "../runtime/sideBySide.js";
import { gather, onCores } from "../search/gather.js";
import { planOf } from "../search/plan.js";
import type { SearchRow } from "../search/rows.js";
import { searchOf } from "../search/search.js";
import { type Class, type LinearFamily, memberAt } from "./family.js";
import type { LawFindings, Member, Unproven } from "./law.js";
import { type ClassProof, type ClassResult, proveClassTask } from "./proveClass.js";

export interface LawRequest {
  readonly family: LinearFamily;
  readonly outcomes: boolean;
  readonly start: number;
  readonly show: boolean;
  readonly seconds: number;
  /** For a caller that has no use for a part of the law. */
  readonly stopsAtFailure?: boolean;
}

interface Open extends Class {
  readonly width: number;
}

/** Each class first gets a little memory, on every core. Those that fill it get much, two at a time. */
const PASSES = [
  { mostBytes: 2 ** 24, atOnce: 32 },
  { mostBytes: 2 ** 28, atOnce: 2 },
];
const MOST_MODULUS = 2 ** 20;
const MOST_MEMBERS = 2 ** 20;
const OUT_OF_TIME = "the time ran out";

class Prover {
  readonly proofs: ClassProof[] = [];
  readonly unproven: Unproven[] = [];
  readonly members: Member[] = [];

  readonly #request: LawRequest;
  readonly #options: RunOptions;
  readonly #signal: AbortSignal;
  /** That of all the classes so far. */
  #modulus = 1;
  #classes = 1;

  /** `signal` also aborts when the time is up. */
  constructor(request: LawRequest, options: RunOptions, signal: AbortSignal) {
    this.#request = request;
    this.#options = options;
    this.#signal = signal;
  }

  get #isOver(): boolean {
    this.#options.signal?.throwIfAborted();
    return (
      this.#signal.aborted || (this.#request.stopsAtFailure === true && this.unproven.length > 0)
    );
  }

  /** Returns the classes that take its place. */
  #settle({ first, modulus }: Open, result: ClassResult): Open[] {
    if (result.kind === "proven") this.proofs.push(result);
    else if (result.kind === "failed") this.unproven.push({ first, modulus, why: result.why });
    else if (commonMultiple(this.#modulus, modulus * result.by) > MOST_MODULUS)
      this.unproven.push({ first, modulus, why: "its classes would take the modulus past 2^20" });
    else {
      this.#modulus = commonMultiple(this.#modulus, modulus * result.by);
      this.#classes += result.by - 1;
      return Array.from({ length: result.by }, (_, index) => ({
        first: first + modulus * index,
        modulus: modulus * result.by,
        width: result.width,
      }));
    }
    return [];
  }

  /** The results of some classes, in order, for as long as there is time. */
  async *#results(
    classes: readonly Open[],
    { mostBytes, atOnce }: (typeof PASSES)[number],
    cores: Cores,
  ): AsyncGenerator<ClassResult> {
    const { family, outcomes, show } = this.#request;
    const throttle: Throttle = {
      hasRoom: ({ running }) => cores.hasRoom && running < atOnce,
      signal: this.#signal,
    };
    cores.onRoom = () => throttle.wake?.();
    const run = (open: Open, signal: AbortSignal): Promise<ClassResult> =>
      cores.run(proveClassTask, { ...open, family, outcomes, show, mostBytes }, signal);
    try {
      yield* sideBySide(classes, run, throttle);
    } catch (error) {
      if (!this.#isOver) throw error;
    }
  }

  async proveClasses(): Promise<void> {
    const waiting: Open[][] = [[{ first: this.#request.start, modulus: 1, width: 1 }], []];
    const cores = new Cores(this.#options);
    try {
      for (
        let pass = 0;
        pass >= 0 && !this.#isOver;
        pass = waiting.findIndex(({ length }) => length > 0)
      ) {
        const classes = waiting[pass].splice(0, pass === 0 ? Infinity : PASSES[pass].atOnce);
        let done = 0;
        for await (const result of this.#results(classes, PASSES[pass], cores)) {
          const open = classes[done++];
          if (result.kind === "failed" && result.isFull && pass === 0) waiting[1].push(open);
          else for (const part of this.#settle(open, result)) waiting[0].push(part);
          this.#options.onProgress?.({
            done: this.proofs.length + this.unproven.length,
            total: this.#classes,
          });
          if (this.#isOver) break;
        }
        waiting[pass] = [...classes.slice(done), ...waiting[pass]];
      }
    } finally {
      cores.close();
    }
    for (const { first, modulus } of waiting.flat())
      this.unproven.push({ first, modulus, why: OUT_OF_TIME });
  }

  /** The members below the thresholds, ascending. A class that has too many is given up. */
  #smallMembers(): number[] {
    const values: number[] = [];
    for (const proof of this.proofs.splice(0)) {
      const { first, modulus, threshold } = proof;
      if (values.length + threshold > MOST_MEMBERS) {
        this.unproven.push({
          first,
          modulus,
          why: `its law is proven from ${first + modulus * threshold} on, and too many members lie below that`,
        });
        continue;
      }
      this.proofs.push(proof);
      for (let t = 0; t < threshold; t++) values.push(first + modulus * t);
    }
    return values.sort((a, b) => a - b);
  }

  /** `signal` ends it. */
  async solveMembers(signal: AbortSignal): Promise<void> {
    const { family, outcomes, stopsAtFailure } = this.#request;
    if (stopsAtFailure && this.unproven.length > 0) return;
    const values = this.#smallMembers();
    const plan = planOf(
      { games: [], outcomes, variant: family.variant || undefined, top: 0 },
      "objects",
    );
    let done = 0;
    const add = (rows: SearchRow[]): void => {
      for (const { preperiod, period } of rows) {
        const at = values[done++];
        if (preperiod !== null && period !== null) this.members.push({ at, preperiod, period });
        else this.unproven.push({ first: at, modulus: 0, why: "its period was not found" });
      }
    };
    const names = values.map((value) => memberAt(family, value));
    const options = { ...onCores(this.#options), signal, openStore: () => ({ add }) };
    try {
      await gather(searchOf(plan, names), options);
    } catch (error) {
      this.#options.signal?.throwIfAborted();
      if (!signal.aborted) throw error;
    }
    for (const first of values.slice(done))
      this.unproven.push({ first, modulus: 0, why: OUT_OF_TIME });
  }
}

/** The classes get this share of the time, so that those that are proven can have their small members too. */
const CLASSES_SHARE = 0.9;

export async function findLaw(request: LawRequest, options: RunOptions): Promise<LawFindings> {
  const deadlines = [CLASSES_SHARE, 1].map((share) => {
    const stop = new AbortController();
    const timer = setTimeout(
      () => stop.abort(),
      Math.min(1000 * share * request.seconds, 2 ** 31 - 1),
    );
    return { timer, signal: AbortSignal.any([stop.signal, options.signal ?? stop.signal]) };
  });
  try {
    const prover = new Prover(request, options, deadlines[0].signal);
    await prover.proveClasses();
    await prover.solveMembers(deadlines[1].signal);
    const { members, proofs, unproven } = prover;
    const byFirst = (a: Class, b: Class): number => a.first - b.first;
    return {
      parameter: request.family.parameter,
      start: request.start,
      members,
      proofs: proofs.sort(byFirst),
      unproven: unproven.sort(byFirst),
    };
  } finally {
    for (const { timer } of deadlines) clearTimeout(timer);
  }
}
