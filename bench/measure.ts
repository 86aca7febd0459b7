// Timing rivals fairly on a noisy machine: in turn, several times over, each at its best.

import { Bench } from "tinybench";
import { RunError } from "../src/base/errors.js";

export interface Timed {
  /** Infinite for a rival that gave up. */
  readonly seconds: number;
  /** What the rivals must agree on. Each gives the fields that it has. */
  readonly facts?: Readonly<Record<string, unknown>>;
}

export type Rival = (round: number) => Timed | Promise<Timed>;

/** Each rival's least seconds. Rivals time themselves, so that starting a process is left out. */
export async function race(
  job: string,
  rivals: Record<string, Rival | undefined>,
  rounds: number,
): Promise<Record<string, number | undefined>> {
  const best: Record<string, number> = {};
  const agreed = new Map<string, { by: string; fact: string }>();
  for (let round = 0; round < rounds; round++) {
    const gaveUp = new Set<string>();
    const bench = new Bench({ iterations: 1, time: 0, warmup: false, throws: true });
    for (const [name, rival] of Object.entries(rivals)) {
      if (!rival) continue;
      const run = async (): Promise<{ overriddenDuration: number }> => {
        const { seconds, facts = {} } = await rival(round);
        for (const [field, fact] of Object.entries(facts)) {
          const first = agreed.get(field) ?? { by: name, fact: String(fact) };
          agreed.set(field, first);
          if (first.fact !== String(fact)) {
            throw new RunError(
              `${job}: the results disagree on ${field}: ${first.by} has ${first.fact}, and ${name} has ${fact}.`,
            );
          }
        }
        if (seconds === Infinity) gaveUp.add(name);
        return { overriddenDuration: 1000 * seconds };
      };
      bench.add(name, run, { async: true });
    }
    for (const { name, result } of await bench.run()) {
      if (result.state === "completed" && !gaveUp.has(name))
        best[name] = Math.min(best[name] ?? Infinity, result.latency.min / 1000);
    }
  }
  return best;
}

export async function stopwatch(work: () => unknown): Promise<Timed> {
  const started = performance.now();
  await work();
  return { seconds: (performance.now() - started) / 1000 };
}

/** Three significant digits, which is more than the noise leaves. */
export function figure(number: number | undefined): number | null {
  return number !== undefined && Number.isFinite(number) ? Number(number.toPrecision(3)) : null;
}

export function ratio(slow: number | undefined, quick: number | undefined): number | null {
  return figure(Number(slow) / Number(quick));
}
