import { defineConfig } from "vitest/config";

const BROWSERS = ["test/runtime/browser.test.ts", "test/web/page.test.ts"];
/** These need another program, or take long. */
const SLOW = [
  ...BROWSERS,
  "test/package/{install,manual}.test.ts",
  "test/released/released.test.ts",
  "test/search/{gpu,files}.test.ts",
  "test/cluster/*.test.ts",
  "test/runtime/many.test.ts",
  "test/io/bin.test.ts",
  "test/cli/{bench,longJobs}.test.ts",
];
/** The slow tier runs these again, with all their draws. */
const PROPERTIES = ["test/**/*.property.test.ts"];

const TIERS = {
  test: { include: ["test/**/*.test.ts"], exclude: SLOW },
  slow: { include: [...SLOW, ...PROPERTIES] },
  browsers: { include: BROWSERS },
};

export default defineConfig(({ mode }) => ({
  // Tests that import the source run the kernels with their asserts. The others run dist/.
  resolve: {
    alias: [
      { find: /kernelsText\.js$/, replacement: "checkedKernels.js" },
      { find: /^grundy-wasm$/, replacement: new URL("src/index.ts", import.meta.url).pathname },
    ],
  },
  // No test measures speed. The limit only ends one that hangs.
  test: { ...TIERS[mode], testTimeout: 120_000, hookTimeout: 60_000, maxWorkers: 2 },
}));
