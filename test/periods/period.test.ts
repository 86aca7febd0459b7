import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { obstacleToCheck } from "../../src/api/certificate.js";
import { periodMethod, periodRequest, resolve } from "../../src/game/jobs.js";
import { certify, checkCertificate, period } from "../../src/index.js";
import { readCheckpoint, writeCheckpoint } from "../../src/io/periodCheckpoint.js";
import { rulesOf } from "../../src/rulesets/parse.js";
import { kernelsModule } from "../../src/runtime/module.js";
import { allButTable, bruteRepeat, bruteVariantRepeat, octalTable } from "../reference/games.js";
import { holds, setsOf, variants } from "../support/games.js";
import { grundy, grundyJson, scratch, start } from "../support/programs.js";
import { range } from "../support/sets.js";

const figures = async (game, options) => {
  const found = await period(game, options);
  return [found.preperiod, found.period];
};

test("matches a brute-force search, and is proven by exactly preperiod + period + max(S) heaps", () =>
  holds(
    [variants, setsOf(30, 5)],
    250,
    async ([play, outcomes], moves) => {
      const repeat = bruteVariantRepeat(play, moves, outcomes);
      const limit = repeat.preperiod + repeat.period + moves.at(-1);
      const found = await period(play + moves, { outcomes, limit });
      expect(found).toMatchObject({ proven: true, ...repeat, saltus: 0 });
      expect((await checkCertificate(certify(found))).reason).toBe(null);
      expect(await period(play + moves, { outcomes, limit: limit - 1 })).toMatchObject({
        proven: false,
        period: null,
        reason: `A period was not found up to ${limit - 1}.`,
      });
    },
    [
      [
        ["", false],
        [16, 23, 40],
      ],
      [
        ["", true],
        [1, 3, 99],
      ],
      [["", false], range(1, 300)],
    ],
  ));

test("all-but games match a brute-force search of their differences", () =>
  holds(
    [setsOf(5, 4)],
    40,
    async (barred) => {
      const values = allButTable(barred, 900);
      const repeat = bruteRepeat(values.slice(1).map((value, heap) => value - values[heap]));
      const found = await period(`all-but:${barred}`);
      expect(found).toMatchObject({
        ...repeat,
        saltus: values[repeat.preperiod + repeat.period] - values[repeat.preperiod],
      });
      expect((await checkCertificate(certify(found))).reason).toBe(null);
      expect(await period(`all-but:${barred}`, { outcomes: true })).toMatchObject(
        bruteRepeat(values.map(Math.sign)),
      );
    },
    [[[1, 4, 8, 9]], [[2, 3, 5, 7]]],
  ));

test("long periods and long preperiods", async () => {
  // Flammenkamp's symmetric sets, Miklós and Post's seeds, and a window longer than a slice.
  expect(await figures([13, 22, 39, 48, 61], { outcomes: true })).toEqual([0, 5_425_890]);
  expect(await figures("losing:-22,-11,-10:3,33,36", { outcomes: true })).toEqual([0, 208_035]);
  expect(await figures([16e4, 23e4, 40e4])).toEqual([572e4, 7e4]);
  expect(await figures([16e4, 23e4, 40e4], { outcomes: true })).toEqual([556e4, 7e4]);
  const fixed = [
    9, 11, 13, 16, 51, 72, 75, 77, 84, 89, 104, 110, 112, 124, 135, 148, 156, 171, 176, 186, 209,
    211, 249,
  ];
  for (const k of [2, 5, 10])
    expect(
      await figures([...fixed, 260 * k - 152, 260 * k - 124, 260 * k - 16], { outcomes: true }),
    ).toEqual([2, 260 * k * 2 ** k]);
});

// Czajka's and Flammenkamp's tables.
test.each(
  ".1 2 1,.15 1 10,.17 33 34,.34 7 8,.4 54 34,.44 143 24,.51 1 1,.53 11 9,.77 71 12,.017 15 60,.051 48 48,.055 259 148,.124 122 62,.137 52 34,.152 2 48,.375 37 18,.524 1 52,4.3 2 2,4.12 6 7,4.024 2 60,4.766 19 20,.45 498 20,.156 3479 349,.165 5181 1550,.644 3256 442,.127 46578 4,.16 105351 149459,4.406 294097 44,.56 326640 144"
    .split(",")
    .map((row) => row.split(" ")),
)("octal %s has preperiod %s and period %s", async (code, ...expected) => {
  const found = await period(code);
  expect([found.preperiod, found.period]).toEqual(expected.map(Number));
  if (found.preperiod < 2e5) expect((await checkCertificate(certify(found))).reason).toBe(null);
});

test("an octal period needs all of Guy and Smith's heaps", async () => {
  expect([
    await figures("kayles", { limit: 168 }),
    await figures("kayles", { limit: 167 }),
  ]).toEqual([
    [71, 12],
    [null, null],
  ]);
  for (const code of ["0.77", "0.137", "0.44", "4.3"])
    expect(await period(code, { outcomes: true })).toMatchObject(
      bruteRepeat(octalTable(code, 900).map(Math.sign)),
    );
});

test("a game with no proof gets only an observation", async () => {
  expect(await period("powers:2")).toMatchObject({
    proven: false,
    period: null,
    reason: expect.stringMatching(/infinite/),
    observed: { preperiod: 0, period: 3 },
  });
  expect(await period("squares", { limit: 5000, outcomes: true })).toMatchObject({
    proven: false,
    observed: null,
  });
  expect(grundy("period", "grundys-game", "--limit", 999)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/not found up to 999/),
  });
});

test.each([
  ["16e3,23e3,40e3", "values"],
  ["sink:13,22,39,48,61", "outcomes"],
  ["all-but:100,400,800,900", "values"],
  ["0.156", "values"],
])("%s goes on from any of its checkpoints", async (game, kind) => {
  const request = periodRequest(resolve(rulesOf(game), kind));
  async function run(resumed, texts) {
    const steps = periodMethod(request).find({ ...request, resumed }, { module: kernelsModule() });
    for (let step = await steps.next(); ; step = await steps.next()) {
      if (step.done) return step.value.proof;
      if (step.value.state) texts?.push(writeCheckpoint(request, step.value.state()));
    }
  }
  const texts = [];
  const proof = await run(undefined, texts);
  expect(proof.period).toBeGreaterThan(1);
  expect(texts.length).toBeGreaterThan(3);
  for (const text of texts.filter(
    (_, index) => index % Math.ceil(texts.length / 12) === 0 || index > texts.length - 3,
  ))
    expect(await run(readCheckpoint(request, text))).toEqual(proof);
  await expect(period("1,2", { checkpoint: texts[0] })).rejects.toThrow(/checkpoint is of/);
  await expect(
    period(game, { checkpoint: texts[0].replace('"heap":', '"heap":1') }),
  ).rejects.toThrow(/corrupt/);
});

test("the command resumes after SIGKILL", async () => {
  const path = scratch();
  const args = ["period", "0.376", "--limit", "5e6", "--out", path("proof.json"), "--resume"];
  const { child, ended } = start(...args);
  await vi.waitUntil(() => existsSync(path("proof.json.checkpoint")), 60_000);
  child.kill("SIGKILL");
  await ended;
  expect(grundyJson(...args)).toMatchObject({ preperiod: 2_268_248, period: 4 });
  expect([existsSync(path("proof.json")), existsSync(path("proof.json.checkpoint"))]).toEqual([
    true,
    false,
  ]);
});

test("it can be cancelled", async () => {
  const stop = new AbortController();
  await expect(
    period("officers", {
      limit: 1e8,
      signal: stop.signal,
      onProgress: ({ done }) => done > 0 && stop.abort("enough"),
    }),
  ).rejects.toBe("enough");
});

test.each(["2,4,7", "sink:3,5,9", "all-but:1,4,8,9", "kayles", "2,5,7"])(
  "a tampered certificate of %s fails",
  async (game) => {
    const honest = certify(await period(game));
    const { preperiod, period: length, saltus } = honest;
    const changes = [
      { period: length + 1 },
      { period: 2 * length, saltus: 2 * saltus },
      { period: 0 },
      { period: 1e15 },
      { preperiod: preperiod + 1 },
      { preperiod: 1e15 },
      ...(preperiod > 0 ? [{ preperiod: preperiod - 1 }] : []),
      { saltus: saltus + 1 },
      { game: "1,3,4" },
      { game: "powers:2", preperiod: 0, period: 3, saltus: 0 },
    ];
    for (const change of changes)
      expect(
        await checkCertificate({ ...honest, ...change }),
        JSON.stringify(change),
      ).toMatchObject({ ok: false });
  },
);

test("the command writes and checks certificates", () => {
  const path = scratch()("proof.json");
  grundy("period", "2,4,7", "--outcomes", "--out", path);
  const stored = {
    format: "grundy-period-certificate",
    version: 2,
    game: "2,4,7",
    outcomes: true,
    preperiod: 4,
    period: 3,
    saltus: 0,
  };
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual(stored);
  expect(grundy("period", "1,2", "--out", path).status).toBe(2);
  for (const [change, status] of [
    [{}, 0],
    [{ outcomes: false }, 1],
    [{ version: 3 }, 2],
    [{ period: "x" }, 2],
  ]) {
    writeFileSync(path, `\ufeff${JSON.stringify({ ...stored, ...change })}\r\n`);
    expect(grundy("check", path).status).toBe(status);
  }
});

test("a certificate that is too long to check is known as such at once", async () => {
  const claim = { format: "grundy-period-certificate", version: 2, outcomes: false, saltus: 0 };
  const long = { ...claim, game: "0.454", preperiod: 160_949_019, period: 60_620_715 };
  expect(await obstacleToCheck(long, {})).toMatch(/2\^28 heaps that can be checked/);
  expect(
    await obstacleToCheck({ ...claim, game: "0.77", preperiod: 71, period: 12 }, {}),
  ).toBeUndefined();
});
