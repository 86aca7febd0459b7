import { expect, test } from "vitest";
import { verify } from "../../src/index.js";
import { positionOf } from "../../src/rulesets/position.js";
import { kernelsModule } from "../../src/runtime/module.js";
import { contextFor } from "../../src/sums/context.js";
import { extentOf, stageOf } from "../../src/sums/stages.js";
import { walk } from "../../src/sums/walk.js";
import { playedScheduler } from "../support/engine.js";
import { grundy, grundyJson } from "../support/programs.js";
import { gather } from "../support/sets.js";

const context = contextFor({});
const engine = { module: kernelsModule() };

async function stagesOf(sum) {
  const stages = [];
  for (const text of sum) {
    const position = positionOf(text);
    stages.push(await stageOf(position, await context.runWork(extentOf(position)), context));
  }
  return stages;
}
const walked = async (stages, scheduler) =>
  (await gather(walk(stages, { ...engine, scheduler }))).at(-1).item;

test.each([
  [["2,5,7@0"], 1],
  [["2,5,7@299", "1,3,4@199", "1,2@149"], 9e6],
  [["nim@40", "squares@99", "sink:2,5@9"], 41_000],
  [["kayles@10", "take:2@10/3"], 139 * 66],
  [["grundys-game@12", "4.07@5", "all-but:2,3@20"], 272 * 19 * 21],
])("%j has the nim-sum in all %d positions", async (sum, positions) => {
  expect(await verify(sum)).toMatchObject({ ok: true, positions, mismatches: 0, examples: [] });
  expect(await walked(await stagesOf(sum), playedScheduler(3, 50))).toMatchObject({
    positions,
    mismatches: 0,
  });
});

test.each([
  [["2,5,7@30", "1,3,4@50"], 0, 17, ["17", "0"], 51],
  [["2,5,7@30", "1,3,4@50"], 1, 50, ["0", "50"], 31],
  [["nim@20", "1,2@5"], 0, 9, ["9", "0"], 6],
  [["1,2@2", "take:2@4"], 1, 12, ["0", "4/2"], 3],
])(
  "in %j, a wrong entry of table %d is named",
  async (sum, component, entry, position, mismatches) => {
    const stages = await stagesOf(sum);
    const right = stages[component].values[entry];
    stages[component].values[entry] ^= 2;
    const result = await walked(stages);
    expect(result.mismatches).toBe(mismatches);
    expect(result.examples[0]).toEqual({ position, walked: right, nimSum: right ^ 2 });
  },
);

test("random sums depend on the seed alone", () => {
  const [one, two, other] = [
    [7, 1],
    [7, 2],
    [8, 2],
  ].map(([seed, threads]) =>
    grundyJson("verify", "--random", 150, "--seed", seed, "--threads", threads),
  );
  expect(one).toMatchObject({ ok: true, sums: 150, positions: two.positions });
  expect(other.positions).not.toBe(one.positions);
});

test.each(["1,2@2000 1,2@2000 1,2@2000", "nim@1e100", "kayles@51", "take:2@5000", "misere:1@3"])(
  "%s is refused",
  (sum) => {
    expect(grundy("verify", ...sum.split(" ")).status).toBe(2);
  },
);
