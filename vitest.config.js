import { defineConfig } from "vitest/config";

const BROWSERS = ["test/pool/browser.test.ts", "test/web/*.test.ts"];
/** These need another program, or take long. */
const SLOW = [
  ...BROWSERS,
  "test/package/install.test.ts",
  "test/search/{cluster,managedRedis,gpu}.test.ts",
  "test/**/*.slow.test.ts",
];
/** The slow tier runs these again, with more draws. */
const PROPERTIES = ["test/**/*.property.test.ts"];

const TIERS = {
  test: { include: ["test/**/*.test.ts"], exclude: SLOW },
  slow: { include: [...SLOW, ...PROPERTIES] },
  browsers: { include: BROWSERS },
};

export default defineConfig(({ mode }) => ({
  // Tests that import the source run the kernels with their asserts. The others run dist/.
  resolve: { alias: [{ find: /kernelsBase64\.js$/, replacement: "checkedKernels.js" }] },
  // No test measures speed. The limit only ends one that hangs.
  test: { ...TIERS[mode], testTimeout: 120_000, hookTimeout: 60_000, maxWorkers: 2 },
}));
