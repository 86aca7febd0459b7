// The built library in real browsers, on pages that can share memory and pages that cannot.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { search, statistics } from "../../src/index.js";
import { BROWSERS, lacksChromium, serve } from "../support/browser.js";
import { ROOT } from "../support/programs.js";
import { rulesIn, walkedTable } from "../support/rules.js";
import { range } from "../support/sets.js";

const RULES = fc.sample(rulesIn(["n"]), { seed: 258, numRuns: 40 });
const ruleTables = RULES.map((rule) => walkedTable(rule, [70]));
const home = `<meta charset="utf-8"><script>RULES = ${JSON.stringify(RULES)}</script>
  <script type="module" src="/test/runtime/inPage.js"></script>`;

describe.each(BROWSERS)("in %s", (name, visit) => {
  test.skipIf(name === "Chromium" && lacksChromium).each(["isolated", "plain", "unshared"])(
    "on the %s page",
    async (kind) => {
      const isolated = kind !== "plain";
      const { workersForLong, ...results } = await new Promise((onPost, reject) => {
        serve(ROOT, { isolated, home, onPost })
          .then((origin) => visit(`${origin}/#${kind}`))
          .catch(reject);
      });
      expect(results).toEqual({
        ruleTables,
        isolated,
        small: "00110213",
        workersForSmall: 0,
        squares: Number((await statistics("squares", 3e6)).sum),
        many: ["00110213"],
        streamSums: [Number((await statistics("2,5,7", 22e3)).sum)],
        streamed: 56_447_314,
        lengths: [3e5, 3e5, 3e5],
        periodSum: (await search(range(0, 63).map((at) => [1, 70_000 + at]))).periodSum,
        losing: 183_496,
        sum: "3077822",
        value: "1",
        cancelled: "TimeoutError",
        refused: true,
      });
      if (kind !== "isolated") expect(workersForLong).toBe(1);
      // WebKitGTK has no SharedArrayBuffer even there.
      else if (name !== "WebKit") expect(workersForLong).toBeGreaterThanOrEqual(2);
    },
  );
});
