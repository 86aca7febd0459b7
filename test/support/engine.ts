// Runs the engine with schedulers that the clock does not steer.

import { askedOf } from "../../src/api/size.js";
import { endOf, openSlice } from "../../src/engine/slice.js";
import { kernelsModule } from "../../src/runtime/module.js";
import { collect } from "../../src/tables/collect.js";
import { scan } from "../../src/tables/scan.js";
import { gather } from "./sets.js";

/** Plays several threads on this one, gathering each block as early as the protocol allows. */
export function playedScheduler(offered, sliceHeaps) {
  return {
    threadsFor: () => offered,
    async run(instance, slice, threads) {
      const { kernel, block, from } = slice;
      const to = Math.min(slice.to, from + block * Math.ceil(sliceHeaps / block));
      const step = (name, index) => {
        const start = from + index * block;
        instance.exports.configure(index % threads);
        return (
          start < to &&
          instance.exports[kernel + name](start, Math.max(0, start - (threads - 1) * block))
        );
      };
      openSlice(instance, slice);
      instance.exports.configure(0);
      if (slice.prepare) instance.exports[`${kernel}Prepare`]?.(from);
      for (let index = 0; index < threads; index++) step("Gather", index);
      for (let index = 0; from + index * block < to; index++) {
        const reached = step("Finish", index);
        if (reached < Math.min(from + (index + 1) * block, to)) return { reached, blocked: true };
        step("Gather", index + threads);
      }
      return { reached: to, blocked: false };
    },
  };
}

/** Sends every slice to real workers, however small. */
export function workerScheduler(workers, offered, sliceMs) {
  return {
    sliceMs,
    threadsFor: () => offered,
    async run(instance, slice, threads) {
      openSlice(instance, slice);
      await workers.helpers(threads, threads).run(instance, slice, threads);
      return endOf(instance, slice);
    },
  };
}

export function runSteps(game, count, kernel, engine) {
  const job = askedOf(game, "values", count, { kernel });
  return gather(collect([{ index: 0, job }], { module: kernelsModule(), ...engine }));
}

export async function runValues(game, count, kernel, engine) {
  return (await runSteps(game, count, kernel, engine)).at(-1).item.values;
}

export async function runLosing(game, count, kernel, engine) {
  const job = askedOf(game, "outcomes", count, { kernel });
  const steps = await gather(
    scan({ job, copy: true, tally: false }, { module: kernelsModule(), ...engine }),
  );
  return steps.flatMap(({ item }) => [...(item?.losing ?? [])]);
}
