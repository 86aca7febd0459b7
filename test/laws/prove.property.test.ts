import fc from "fast-check";
import { expect, test } from "vitest";
import { certify, checkCertificate, period, prove } from "../../src/index.js";
import { referencePeriod } from "../reference/periods.js";
import { draws } from "../support/games.js";
import { figuresAt, linearFamily } from "../support/laws.js";
import { range } from "../support/sets.js";

const move = fc
  .tuple(fc.nat(4), fc.integer({ min: -2, max: 6 }))
  .filter(([a, b]) => a > 0 || b > 0);
const families = fc
  .uniqueArray(fc.noBias(move), { minLength: 2, maxLength: 3, selector: String })
  .filter((moves) => moves.some(([slope]) => slope > 0));
const readings = fc.constantFrom(["", false], ["", true], ["sink:", false], ["misere:", true]);

test("a proven law holds around each threshold and far beyond, and its certificate checks", async () => {
  let proven = 0;
  const property = fc.asyncProperty(families, readings, async (moves, [play, outcomes]) => {
    const { family, movesAt } = linearFamily(play, moves);
    const law = await prove(family, { outcomes, seconds: 4, threads: 1 });
    fc.pre(law.proven);
    proven++;
    const certificate = certify(law);
    const edges = certificate.classes
      .slice(0, 12)
      .flatMap(({ first, modulus, threshold }) =>
        [-1, 0, 1].map((t) => first + modulus * (threshold + t)),
      );
    for (const s of new Set([...range(law.start, law.start + 9), law.from - 1, ...edges])) {
      const expected = s >= law.start && referencePeriod(play, movesAt(s), outcomes, 2 ** 16);
      if (expected)
        expect([s, ...figuresAt(law, s)]).toEqual([s, expected.preperiod, expected.period]);
    }
    // Tables share nothing with the machine.
    for (const s of [701, 702]) {
      const kernel = outcomes ? "shifts" : "lanes";
      const found = await period(play + movesAt(s), { outcomes, kernel, limit: 2e7 });
      if (found.proven) expect(figuresAt(law, s)).toEqual([found.preperiod, found.period]);
    }
    expect(await checkCertificate(certificate)).toMatchObject({ ok: true });
  });
  await fc.assert(property, { seed: 33, numRuns: draws(100) });
  expect(proven).toBe(draws(100));
});
