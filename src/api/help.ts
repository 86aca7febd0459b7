// The parts of the command's help that the library knows.

import { LIMITS } from "../periods/limits.js";
import { allRulesets } from "../rulesets/index.js";

export function describeGames(): string {
  const lines = allRulesets().flatMap(({ help }) => help);
  return lines.map(([games, what]) => `  ${games.padEnd(30)}  ${what}`).join("\n");
}

export function describeLimits(): string {
  const lines = Object.values(LIMITS);
  return lines.map(([heaps, games]) => `${String(heaps).padStart(12)}  ${games}`).join("\n");
}
