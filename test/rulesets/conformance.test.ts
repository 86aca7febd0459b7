// Every command agrees with a walk of a ruleset's moves: for each sample of each ruleset, with its
// own solver, and again with the defaults.

import { writeFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { randomSum } from "../../src/api/verify.js";
import { cellsOf, placeIn } from "../../src/base/board.js";
import * as grundy from "../../src/index.js";
import { checkTable } from "../../src/node.js";
import {
  gridOf,
  leftBy,
  REGISTRY,
  register,
  spellPlace,
  traitsOf,
} from "../../src/rulesets/index.js";
import { rulesOf } from "../../src/rulesets/parse.js";
import { positionOf } from "../../src/rulesets/position.js";
import { zerosOf } from "../support/games.js";
import { ROOT, run, scratch } from "../support/programs.js";
import { range } from "../support/sets.js";
import { walkOf } from "../support/walk.js";
import { letters } from "./letters.js";
import { threeParts } from "./threeParts.js";

register(threeParts);
register(letters);

const SHAPES = [[], [60], [7, 9], [4, 5, 3]];
/** Workers know only the rulesets that are built in. */
const here = { threads: 1 };

const cases = [...REGISTRY.values()].flatMap((entry) =>
  entry.ruleset.samples.flatMap((sample) =>
    ["its own", "the default"].map((solver) => [sample, solver, entry]),
  ),
);

/** The least preperiod of this period and saltus in some values. */
function preperiodOf(values, period, saltus) {
  const fails = (value, heap) =>
    heap + period < values.length && values[heap + period] !== value + saltus;
  return values.findLastIndex(fails) + 1;
}

describe.each(cases)("%s, with %s solver", (sample, solver, entry) => {
  const { ruleset } = entry;
  const { rules, at: start } = positionOf(sample);
  const game = sample.slice(0, sample.lastIndexOf("@"));
  const walk = walkOf(rules);
  const grid = gridOf(rules);
  const isCoins = ruleset.name === "coins";
  const shape = isCoins ? [9] : SHAPES[grid?.axes ?? 0];
  const size = shape.length > 1 ? shape : shape[0];
  const valuesOf = (sides) =>
    range(0, cellsOf(sides) - 1).map((index) =>
      walk.valueAt(grid.positionAt(placeIn(sides, index))),
    );
  const textOf = (at) => `${game}@${spellPlace({ rules, at })}`;
  beforeAll(() => {
    if (solver === "the default") register(ruleset);
    return () => REGISTRY.set(ruleset.name, entry);
  });

  test("its spellings read back", () => {
    expect(rules.ruleset).toBe(ruleset.name);
    expect(rulesOf(grundy.parseGame(game).name)).toEqual(rules);
    expect(walk.movesAt(positionOf(textOf(start)).at)).toEqual(walk.movesAt(start));
  });

  test.runIf(grid)("table, statistics and outcomes", async () => {
    const values = valuesOf(shape);
    expect([...(await grundy.table(game, size))]).toEqual(values);
    expect((await grundy.statistics(game, size)).max).toBe(Math.max(...values));
    expect([...(await grundy.outcomes(game, size))]).toEqual(zerosOf(values));
  });

  test("value and solve, there and one move on", async () => {
    const later = walk.movesAt(start).flatMap((move) => leftBy({ rules, at: start }, move));
    for (const at of [start, ...later.slice(0, 3), ...later.slice(-3)]) {
      expect(await grundy.value(textOf(at))).toBe(BigInt(walk.valueAt(at)));
      const { moves } = await grundy.solve([textOf(at), "nim@1"]);
      const own = moves.filter(({ component }) => component === 0);
      expect(own.map(({ component: _, from: __, ...move }) => move)).toEqual(
        walk.movesAt(at).filter((move) => walk.valueAfter(at, move) === 1),
      );
    }
  });

  test("solve in misere play", async () => {
    const { outcome } = await grundy.solve([sample], { misere: true });
    expect(outcome).toBe(walk.winsMisere([start]) ? "N" : "P");
  });

  test("played to its end as the page plays it, the side that solve names wins", async () => {
    let sum = [grundy.parsePosition(sample)];
    let turns = 0;
    for (;;) {
      const component = sum.findIndex((position) => grundy.optionsOf(position).length > 0);
      if (component < 0) break;
      const [winning] = (await grundy.solve(sum)).moves;
      const move = winning ?? { ...grundy.optionsOf(sum[component])[0], component };
      expect(grundy.describeMove(sum[move.component], move)).toMatch(/^[a-z]+\b/);
      sum = sum.toSpliced(move.component, 1, ...grundy.playMove(sum[move.component], move));
      turns++;
    }
    expect(turns % 2).toBe(Number(walk.valueAt(start) > 0));
  });

  test.runIf(grid?.axes === 1)("period, and a search for it", async () => {
    const { isHeap, mostParts } = traitsOf(rules);
    const limit = isCoins ? shape[0] : isHeap && mostParts < 3 ? 400 : 60;
    const found = await grundy.period(game, { limit });
    const repeat = found.proven ? found : found.observed;
    const values = valuesOf([found.proven ? 2 * limit : limit]);
    const shown = range(1, limit / 2).filter(
      (period) => 2 * (preperiodOf(values, period, 0) + period) <= limit,
    );
    if (repeat) expect(preperiodOf(values, repeat.period, repeat.saltus)).toBe(repeat.preperiod);
    expect(repeat?.saltus === 0 ? repeat.period : undefined).toBe(
      found.proven && found.saltus === 0 ? found.period : shown[0],
    );
    if (found.proven) expect((await grundy.checkCertificate(grundy.certify(found))).ok).toBe(true);
    expect((await grundy.search([game], { limit, ...here })).periodSum).toBe(found.period ?? 0);
  });

  test("verify", async () =>
    expect(await grundy.verify([sample, "nim@3"], here)).toMatchObject({
      ok: true,
      mismatches: 0,
    }));

  test.runIf(grid?.axes === 1)("check", async () => {
    const path = scratch()("table.txt");
    const values = valuesOf(shape);
    writeFileSync(path, values.join("\n"));
    expect(await checkTable(path, { game })).toMatchObject({ ok: true, checked: values.length });
    writeFileSync(path, values.with(7, values[7] + 1).join("\n"));
    expect((await checkTable(path, { game })).wrong).toMatchObject({
      heap: 7,
      expected: values[7],
    });
  });
});

test("a new ruleset is suggested, and verify draws every ruleset that has samples", async () => {
  expect(() => grundy.parseGame("three-part")).toThrow(/Did you mean "three-parts"/);
  const drawn = range(0, 199).flatMap((index) => randomSum(0, index));
  expect(new Set(drawn.map((text) => positionOf(text).rules.ruleset))).toEqual(
    new Set(cases.map(([, , { ruleset }]) => ruleset.name)),
  );
  expect(await grundy.verify({ random: 60 }, here)).toMatchObject({ ok: true, sums: 60 });
});

test("the two templates pass the type checker", () => {
  const project = scratch()("tsconfig.json");
  const files = ["letters", "threeParts"].map((name) => `${ROOT}test/rulesets/${name}.ts`);
  const compilerOptions = { typeRoots: [`${ROOT}node_modules/@types`], rootDir: ROOT };
  writeFileSync(
    project,
    JSON.stringify({ extends: `${ROOT}tsconfig.json`, compilerOptions, files, include: [] }),
  );
  const tsc = `${ROOT}node_modules/typescript/bin/tsc`;
  expect(run(process.execPath, [tsc, "--noEmit", "--project", project])).toMatchObject({
    status: 0,
    stdout: "",
  });
});
