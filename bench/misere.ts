// Misere quotients, beside a native program that uses the same exact method.

import { execFileSync } from "node:child_process";
import type { MisereQuotient } from "../src/api/misere.js";
import { figure, race, ratio, type Timed } from "./measure.js";
import { compile, inLibrary } from "./programs.js";
import type { Suite } from "./suite.js";

/** Each with its last heap, if it does not end by itself. */
const JOBS: [string, number?][] = [["0.77"], ["0.15"], ["0.152"], ["0.07", 33]];

const LIBRARY_CALL = `
  const { seconds, growth } = await grundy.misere(args[0], { to: args[1] });
  const result = { seconds, growth };`;

function timeNative(program: string, code: string, last: number): Timed {
  const started = performance.now();
  const output = execFileSync(program, [code, String(last)], { encoding: "utf8" });
  const seconds = (performance.now() - started) / 1000;
  return { seconds, facts: { growth: output.match(/\d+:\d+\/\d+/g) } };
}

export const misereSuite: Suite = {
  method:
    "Best of the rounds, interleaved, on one thread. grundy starts cold, and gives its own seconds; the native program is timed as a process. The order and the losing elements must agree at every heap.",
  async *rows({ rounds, folder, wants }) {
    const program = compile("quotients", folder);
    for (const [code, last] of JOBS) {
      const job = last === undefined ? `misere ${code}` : `misere ${code} --to ${last}`;
      if (!wants(job)) continue;
      let megabytes = 0;
      function ours(): Timed {
        const result = inLibrary(LIBRARY_CALL, last === undefined ? [code] : [code, String(last)]);
        const steps = result.growth as MisereQuotient["growth"];
        megabytes = result.megabytes;
        const growth = steps.map(({ heap, order, losing }) => `${heap}:${order}/${losing}`);
        return { seconds: result.seconds, facts: { growth } };
      }
      const native =
        program === undefined ? undefined : () => timeNative(program, code, last ?? 1000);
      const best = await race(job, { native, ours }, rounds);
      yield {
        job,
        "grundy s": figure(best.ours),
        "C++ s": figure(best.native),
        "x C++": ratio(best.native, best.ours),
        MB: figure(megabytes),
      };
    }
  },
};
