// Play knows no ruleset, so one that a test adds can be played to its end.

import { expect, test } from "vitest";
import { register } from "../../src/rulesets/index.js";
import { engineMove, MATCH } from "../../web/play/match.js";
import { letters } from "../rulesets/letters.js";

register(letters);

test.each([
  "letters@grundy + letters@banana + nim@1",
  "own-pass:kayles@5 + own-pass:wythoff@(1,2)",
  "take:2@9 + ruler@THH",
])("the side that can win %s does", async (sum) => {
  const moves = [];
  const matchNow = () =>
    MATCH.compute({ sum, misere: "", moves: moves.join("_") }, { options: {}, show() {} });
  let match = await matchNow();
  const firstWins = match.solution.outcome === "N";
  while (!match.isOver) {
    moves.push(engineMove(match));
    match = await matchNow();
  }
  expect(match.log.length % 2 === 1).toBe(firstWins);
  expect(match.log.length).toBeGreaterThan(1);
});
