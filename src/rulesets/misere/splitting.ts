// Misere play of one heap that may split. What a move leaves is a sum, so values do not serve.

import { RunError } from "../../base/errors.js";
import type { Work } from "../../base/work.js";
import type { Engine } from "../../engine/driver.js";
import type { Job } from "../../engine/job.js";
import type { Span } from "../../engine/span.js";
import { stepsOf } from "../../engine/task.js";
import { heapByHeapWithPauses, wholeSpans } from "../../engine/wholeTable.js";
import { MisereHeaps } from "../../misere/heapByHeap.js";
import { heapGameOf } from "../../misere/heapGame.js";
import { LimitReached, USUAL_SECONDS } from "../../misere/limits.js";
import { PartialQuotient, Pretending } from "../../misere/quotient.js";
import type { PeriodMethod } from "../../periods/finding.js";
import { leastRepeat } from "../../periods/leastRepeat.js";
import { limitFor } from "../../periods/limits.js";
import { observing } from "../../periods/observe.js";
import type { Misere } from "./rules.js";

export function splittingSpans(job: Job<Misere>, engine: Engine): AsyncGenerator<Span> {
  const heaps = new MisereHeaps(heapGameOf(job.rules.game), job.to);
  function* outcomeAt(heap: number): Work<number> {
    try {
      return Number(!(yield* heaps.loses(heap)));
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
      throw new RunError(
        `Misere play of this game is known only below heap ${heap}: its quotient is not solved, and ${error.message}.`,
        { code: "too-big", field: "count" },
      );
    }
  }
  return wholeSpans(job, engine, (cells, _arena, done) =>
    heapByHeapWithPauses(cells, done, job.to, outcomeAt),
  );
}

export function splittingPeriod(rules: Misere): PeriodMethod {
  const game = heapGameOf(rules.game);
  if (!game.heapsToProve) return observing(rules, splittingSpans, "misereSplitting");
  return {
    defaultLimit: limitFor("quotient"),
    async *find({ limit }) {
      const heaps = new Pretending(game, limit - 1);
      const quotient = new PartialQuotient([heaps]);
      const stop = yield* stepsOf(quotient.solve(USUAL_SECONDS));
      const { elements, repeat } = heaps;
      if (repeat) {
        const outcomeAt = (heap: number): number => quotient.monoid.losing[elements[heap]];
        return { proof: { ...leastRepeat(outcomeAt, repeat), saltus: 0 } };
      }
      return { reason: stop && `A period was not found up to ${elements.length}, where ${stop}.` };
    },
  };
}
