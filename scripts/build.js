// Builds dist/. The kernels and the worker are embedded as strings, so the library is plain ES
// modules that need no other file, wherever a bundler or a page puts them.

import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { buildCheckedKernels, buildKernels, embed } from "./kernels.js";

/**
 * @param {string} script
 * @param {string[]} args
 */
function runTool(script, ...args) {
  execFileSync(process.execPath, [`node_modules/${script}`, ...args], { stdio: "inherit" });
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("src/generated", { recursive: true });

await Promise.all([buildKernels(), process.argv.includes("--checked") && buildCheckedKernels()]);

const shaders = readdirSync("shaders").map((file) => [
  basename(file, ".wgsl"),
  // Comments and indentation are half the text.
  readFileSync(`shaders/${file}`, "utf8").replace(/^ *(\/[/*].*\n)?/gm, ""),
]);
writeFileSync(
  "src/generated/shaders.ts",
  `export const shaders = ${JSON.stringify(Object.fromEntries(shaders))};\n`,
);

/** @type {import("esbuild").Plugin} */
const WITHOUT_WORKER_SOURCE = {
  name: "without-worker-source",
  setup(bundle) {
    bundle.onResolve({ filter: /generated\/(workerSource|kernelsBase64)/ }, ({ path }) => ({
      path,
      external: true,
      sideEffects: false,
    }));
  },
};
const worker = await build({
  entryPoints: ["src/worker.ts"],
  // The tasks' files also hold the calls that start workers, which a worker does without.
  plugins: [WITHOUT_WORKER_SOURCE],
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2023",
  write: false,
});
embed("workerSource", worker.outputFiles[0].text);

const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const shared = {
  bundle: true,
  target: "es2023",
  external: ["node:*", ...Object.keys({ ...dependencies, ...peerDependencies })],
};
await build({
  ...shared,
  entryPoints: ["index", "node", "graphs", "cluster"].map((name) => `src/${name}.ts`),
  outdir: "dist",
  splitting: true,
  format: "esm",
});

// The command is one CommonJS file, which starts sooner than many modules do.
await build({
  ...shared,
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/cli.cjs",
  format: "cjs",
  minifyWhitespace: true,
  minifySyntax: true,
  define: { "import.meta.url": "ownUrl" },
  banner: {
    js: '"use strict"; const ownUrl = require("node:url").pathToFileURL(__filename).href;',
  },
});
chmodSync("dist/cli.cjs", 0o755);

const EMBEDDED_LICENCES = [
  "comlink/LICENSE",
  "commander/LICENSE",
  "fastest-levenshtein/LICENSE.md",
  "valibot/LICENSE.md",
];
writeFileSync(
  "dist/THIRD-PARTY.txt",
  EMBEDDED_LICENCES.map(
    (path) => `${path}\n\n${readFileSync(`node_modules/${path}`, "utf8")}`,
  ).join("\n"),
);

runTool("typescript/bin/tsc", "--project", "tsconfig.types.json");
