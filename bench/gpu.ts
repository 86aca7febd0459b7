// Searches with a GPU, and on all cores, against the same search on one thread.

import { availableParallelism } from "node:os";
import { openDevice } from "../src/search/gpu/device.js";
import { DeviceSolver } from "../src/search/gpu/solver.js";
import { type Family, planOf, type Question } from "../src/search/plan.js";
import { searchOf } from "../src/search/search.js";
import { figure, race, ratio, type Timed } from "./measure.js";
import { grundy } from "./programs.js";
import type { Suite } from "./suite.js";

/** Each family, and its greatest move without `--full`. */
const JOBS: [Family & Question, number][] = [
  [{ max: 36, outcomes: true }, 28],
  [{ max: 30 }, 24],
  [{ size: 7, max: 62, outcomes: true }, 36],
];

/** A software adapter has 512 times fewer threads than a GPU, so its chunk is that much smaller. */
const COUNTED_GAMES = { hardware: 2 ** 28, software: 2 ** 19 };

function flagsOf({ size, max, outcomes }: Family & Question): string[] {
  const ofSize = size ? ["--size", String(size)] : [];
  return [...ofSize, "--max", String(max), ...(outcomes ? ["--outcomes"] : [])];
}

function timed(flags: string[]): Timed {
  const { seconds, games, periodSum, preperiodSum } = grundy("search", ...flags);
  return { seconds, facts: { games, periodSum, preperiodSum } };
}

/** Of the steps that workgroups have time for, the share that are taken, in a chunk from the family's middle. */
async function usefulShare(family: Family & Question): Promise<{ gpu: string; share: number }> {
  const plan = planOf(family);
  const games = searchOf(plan).to;
  const device = await openDevice();
  try {
    const solver = new DeviceSolver(device);
    const most = COUNTED_GAMES[device.isSoftware ? "software" : "hardware"];
    const count = Math.min(most, Math.floor(games / 4));
    const chunk = { kind: "indexes", from: count * Math.floor(games / count / 3), count } as const;
    await solver.solve({ plan, chunk }, new AbortController().signal);
    return { gpu: device.name, share: solver.usage.steps / solver.usage.slots };
  } finally {
    await device.close();
  }
}

export const gpuSuite: Suite = {
  method:
    "Each search's own seconds, in a new process, with opening the device and compiling counted. With the GPU the cores work too. The sums must agree. useful is the share of a workgroup's steps in which a thread works on a game.",
  async *rows({ full, rounds, wants }) {
    const cores = availableParallelism();
    for (const [whole, quickMax] of JOBS) {
      const family = full ? whole : { ...whole, max: quickMax };
      const flags = flagsOf(family);
      const job = `search ${flags.join(" ")}`;
      if (!wants(job)) continue;
      const { gpu, share } = await usefulShare(family);
      const rivals = {
        one: () => timed([...flags, "--threads", "1"]),
        all: () => timed(flags),
        gpu: () => timed([...flags, "--gpu"]),
      };
      const best = await race(job, rivals, rounds);
      yield {
        job,
        "1 thread s": figure(best.one),
        [`${cores} threads s`]: figure(best.all),
        "speed-up": ratio(best.one, best.all),
        "GPU s": figure(best.gpu),
        "GPU speed-up": ratio(best.one, best.gpu),
        useful: figure(share),
        GPU: gpu,
      };
    }
  },
};
