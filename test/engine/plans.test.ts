// Which kernel the planner picks, and that each shortcut is taken. Their values are tested elsewhere.

import { expect, test } from "vitest";
import { askedOf } from "../../src/api/size.js";
import { createPool, statistics, table, tables } from "../../src/index.js";
import { allRulesets, gridOf } from "../../src/rulesets/index.js";
import { positionOf } from "../../src/rulesets/position.js";
import { gather } from "../support/sets.js";

async function notesOf(game, count) {
  const notes = [];
  await statistics(game, count, { threads: 1, onExplain: (note) => notes.push(note) });
  return notes.join("\n");
}

test.each([
  ["2,5,7", 1e4, /kernel lanes/],
  ["squares", 1.5e6, /kernel lanes.*kernel marks/s],
  ["1-2000,5000-9000", 1e5, /kernel runs/],
  ["2,5,7", 1e12, /repeats every \d+ heaps, so the rest is copied/],
  ["2000,5000,7000", 1e7, /divi/],
  ["kayles", 1e10, /so the rest is copied/],
  ["officers", 3e4, /with a mask/],
  ["rule:n-k*k for k in 1..n", 1e4, /kernel lanes/],
])("%s to %d", async (game, count, note) => expect(await notesOf(game, count)).toMatch(note));

test("a rule that is a set is computed as one", () => {
  expect(askedOf("rule:n-2; n-5", "values", 9).rules.ruleset).toBe("subtraction");
});

test("a game of every ruleset gives the same table in a worker", async () => {
  const samples = allRulesets().flatMap((ruleset) => ruleset.samples.slice(0, 2));
  const games = samples
    .filter((sample) => gridOf(positionOf(sample).rules))
    .map((sample) => sample.slice(0, sample.lastIndexOf("@")));
  const pool = createPool({ threads: 2 });
  let started = 0;
  const count = () => started++;
  process.on("worker", count);
  // So many are more than the caller's thread takes on.
  const found = await gather(tables(Array(60).fill(games).flat(), 12, { pool, ordered: true }));
  process.off("worker", count);
  await pool.close();
  expect(started).toBeGreaterThan(0);
  for (const [index, game] of games.entries())
    expect(found[index].values).toEqual(await table(game, 12));
});
