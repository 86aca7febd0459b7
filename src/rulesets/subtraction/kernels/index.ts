import type { Kernel } from "./kernel.js";
import { lanes } from "./lanes.js";
import { layers } from "./layers.js";
import { marks } from "./marks.js";
import { shifts, sieve, spread } from "./outcomes.js";
import { probes } from "./probes.js";
import { runs } from "./runs.js";

export function kernelsFor(reading: "values" | "outcomes"): Kernel[] {
  return reading === "values"
    ? [lanes, layers, marks, probes, runs]
    : [shifts, spread, sieve, probes, runs];
}
