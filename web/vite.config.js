import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { writeManual } from "../scripts/manual.js";

// With these, several workers can share one table. The page also works without them.
const headers = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export default defineConfig({
  base: "./",
  // The source, so that the gallery brings no second copy of the rulesets.
  resolve: { alias: { "grundy-wasm": fileURLToPath(new URL("../src/index.ts", import.meta.url)) } },
  publicDir: writeManual(),
  server: { headers },
  build: { outDir: "../build/web", emptyOutDir: true, license: { fileName: "LICENCES.txt" } },
});
