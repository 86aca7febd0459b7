// Builds dist/. The kernels and the worker are embedded as strings, so the library is plain ES
// modules that need no other file, wherever a bundler or a page puts them.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

const worker = await build({
  entryPoints: ["src/worker.ts"],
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
const command = await build({
  ...shared,
  entryPoints: ["src/cli/main.ts"],
  write: false,
  format: "cjs",
  minify: true,
  define: { "import.meta.url": "ownUrl" },
  banner: {
    js: '"use strict"; const ownUrl = require("node:url").pathToFileURL(__filename).href;',
  },
});
// So does one in plain ASCII, and esbuild escapes nothing in a regular expression.
const ascii = command.outputFiles[0].text.replace(
  /[\x80-\uffff]/g,
  (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
);
writeFileSync("dist/cli.cjs", ascii, { mode: 0o755 });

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
