import { expect, test } from "vitest";
import { Arena, acquireInstance } from "../../src/engine/instance.js";
import { CycleWatch } from "../../src/rulesets/octal/cycleWatch.js";
import { kernelsModule } from "../../src/runtime/module.js";

const FARTHEST_PART = 40;
const LAST_TAKE = 3;

/** What the watch finds in 1,000 distinct values, but for the last few, which stood 300 before. */
function periodWith(repeated) {
  const instance = acquireInstance(kernelsModule(), true);
  const arena = new Arena(instance);
  const values = new Uint16Array(instance.memory.buffer, arena.take(2000), 1000);
  for (const heap of values.keys()) values[heap] = heap < 1000 - repeated ? heap : heap - 300;
  const watch = new CycleWatch(instance, LAST_TAKE);
  watch.note(0, FARTHEST_PART);
  return watch.look(values, arena.take(0));
}

test("a sparse space is copied only once its whole window has come again", () => {
  expect(periodWith(FARTHEST_PART + LAST_TAKE)).toBe(300);
  expect(periodWith(FARTHEST_PART + LAST_TAKE - 1)).toBe(0);
});
