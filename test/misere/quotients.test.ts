// The figures are Plambeck and Siegel's (arXiv:math/0609825, arXiv:0705.2404), and the genera those of Winning Ways.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  certify,
  checkCertificate,
  genus,
  InputError,
  misere,
  outcomes,
  period,
  solve,
} from "../../src/index.js";
import { grundy, grundyJson, scratch } from "../support/programs.js";

const growthOf = ({ growth }) =>
  growth.map((at) => `${at.heap}:${at.order}/${at.losing}`).join(" ");

describe("quotients", () => {
  test.each([
    ["0.75", 8, 2, 8, 2, 5],
    ["0.34", 12, 3, 7, 8, 10],
    ["0.53", 16, 3, 21, 9, 14],
    ["0.123", 20, 5, 5, 5, 9],
    ["0.152", 34, 6, 25, 48, 24],
    ["0.71", 36, 9, 3, 6, 8],
    ["0.77", 40, 9, 71, 12, 27],
    ["0.15", 42, 12, 66, 10, 30],
  ])("of %s", async (game, order, losing, preperiod, length, lastGrowth) => {
    const found = await misere(game);
    expect(found).toMatchObject({ order, proven: true, preperiod, period: length, reason: null });
    expect(found.losing).toHaveLength(losing);
    expect(found.growth.at(-1).heap).toBe(lastGrowth);
    expect(await checkCertificate(JSON.stringify(certify(found)))).toMatchObject({
      ok: true,
      order,
    });
  });

  test.each([
    [
      "0.07",
      33,
      "2:2/1 4:6/2 10:12/3 14:24/5 25:144/23 27:176/28 30:360/65 31:520/89 32:552/93 33:638/109",
    ],
    ["0.6", 16, "2:2/1 3:6/2 7:12/3 11:24/5 12:48/7 15:96/12 16:304/38"],
    ["0.77", 27, "1:2/1 2:6/2 5:12/3 9:18/6 12:24/8 25:32/9 27:40/9"],
  ])("of %s up to heap %i", async (game, to, growth) => {
    const found = await misere(game, { to });
    expect(growthOf(found)).toBe(growth);
    expect(found).toMatchObject({ proven: false, period: null, reason: null });
    expect((await checkCertificate(certify(found))).reason).toBeNull();
  });

  test("Kayles is proven by heap 167, and not before", async () => {
    expect((await misere("kayles")).pretending).toHaveLength(168);
    expect((await misere("kayles", { to: 166 })).proven).toBe(false);
    expect((await misere("misere:kayles", { to: 500 })).pretending).toHaveLength(501);
  });

  test("a subtraction game has Nim's quotient, and a proven period", async () => {
    expect(await misere("2,5,7")).toMatchObject({ order: 6, proven: true, period: 22 });
    expect(await misere("nim", { to: 8 })).toMatchObject({ order: 18, proven: false });
  });

  test.each(["officers", "grundys-game", "0.26", "4.7"])("%s stops at a limit", async (game) => {
    const stopped = await misere(game, { to: 1000, seconds: 1 });
    const last = stopped.pretending.length - 1;
    expect(stopped.proven).toBe(false);
    expect(stopped.reason).toContain(`after heap ${last}:`);
    expect(stopped.order).toBe(stopped.growth.at(-1).order);
  });

  test("can be cancelled, and shows progress", async () => {
    const stop = new AbortController();
    const onProgress = ({ done }) => done >= 1 && stop.abort(new Error("enough"));
    await expect(misere("officers", { signal: stop.signal, onProgress })).rejects.toThrow("enough");
  });

  test.each([
    ["wythoff", {}, /more to a position/],
    ["take:2", {}, /more to a position/],
    ["losing:-4:1,2", {}, /ending of its own/],
    ["kayles", { to: 1e6 }, /last heap/],
    ["kayles", { seconds: 0 }, /seconds/],
  ])("%s with %j is refused", async (game, options, message) => {
    await expect(misere(game, options)).rejects.toThrow(message);
  });

  test("the command writes a certificate that check accepts", () => {
    const file = scratch()("q.json");
    expect(grundyJson("misere", "0.123", "--out", file)).toMatchObject({ order: 20, period: 5 });
    expect(grundy("check", file).stdout).toMatch(/^OK: the misere quotient of 0.123/);
    expect(JSON.parse(readFileSync(file, "utf8")).version).toBe(2);
    expect(grundy("period", "misere:kayles", "--out", `${file}2`).stderr).toMatch(/quotient/);
  });

  test("a malformed or newer certificate is bad input", async () => {
    const good = certify(await misere("0.75"));
    for (const change of [{ version: 3 }, { products: 5 }, { losing: [-1] }, { game: 7 }])
      await expect(checkCertificate({ ...good, ...change })).rejects.toThrow(InputError);
    for (const change of [{ products: [] }, { pretending: [] }, { period: null }])
      expect((await checkCertificate({ ...good, ...change })).ok).toBe(false);
  });
});

describe("genus", () => {
  const NIM = ["0^120", "1^031", "2^20", "3^31"];
  test.each([
    ["kayles", "1 2 3 1 4^146 3 2 1^13 4^046 2 6^46 4^046 1^13 2 7^57 1^13 4^64 3 2 1"],
    ["dawsons-kayles", "0 1 1 2 0 3 1 1 0 3^1431 3 2^0520 2 4^146 0 5^057 2^0520 2 3^1431 3"],
    ["grundys-game", "0 0 1 0 2 1 0 2 1 0 2 1 3^1431 2 1 3^1431 2 4^0564 3^1431 0^20"],
  ])("of %s", async (game, published) => {
    const found = await genus(game, 21);
    expect(found.genus.slice(1)).toEqual(published.split(" ").map((each) => NIM[each] ?? each));
  });

  test("a heap is wild if play can make it so, whatever its own genus", async () => {
    const { genus: genera, tame } = await genus("kayles", 17);
    expect([genera[16], tame[16]]).toEqual(["1^13", false]);
    expect(tame.indexOf(false)).toBe(5);
    const nim = await genus("nim", 300);
    expect([nim.genus[8], nim.genus[299], nim.tame.every(Boolean)]).toEqual([
      "8^(8,10)",
      "299^(299,297)",
      true,
    ]);
  });

  test("far heaps come from the quotient, and repeat with it", async () => {
    const found = await genus("0.75", 400);
    expect(found.reason).toBeNull();
    expect(found.genus.slice(388)).toEqual(found.genus.slice(10, 22));
  });

  test("at a limit it gives the heaps that are finished", async () => {
    const found = await genus("officers", 2000, { seconds: 1 });
    expect(found.reason).toContain(`before heap ${found.genus.length}:`);
    expect(found.tame).toHaveLength(found.genus.length);
  });
});

describe("through the quotient", () => {
  test("the losing rows of misere Kayles are Sibert and Conway's", async () => {
    expect([...(await outcomes("misere:kayles", 1e5))]).toEqual([1, 4, 9, 12, 20]);
    expect(await period("misere:kayles")).toMatchObject({ proven: true, preperiod: 21, period: 1 });
  });

  test("a far heap has the winning moves of a near one, a whole number of periods below", async () => {
    const smallParts = ({ moves }) =>
      moves.map(({ component, to }) => [component, to[0]]).filter(([, part]) => part < 100n);
    const far = await solve(["kayles@1e30", "kayles@60"], { misere: true });
    const near = await solve([`kayles@${600n + (10n ** 30n % 12n)}`, "kayles@60"], {
      misere: true,
    });
    expect(far.outcome).toBe("N");
    expect(smallParts(far)).toEqual(smallParts(near));
    for (const { component, to } of far.moves.slice(0, 2)) {
      const heaps = [10n ** 30n, 60n].toSpliced(component, 1, ...to);
      const after = await solve(
        heaps.map((heap) => `kayles@${heap}`),
        { misere: true },
      );
      expect(after.outcome).toBe("P");
    }
  });

  test("--explain shows the product", () => {
    const { stdout } = grundy("solve", "--misere", "0.123@1e9", "0.123@8", "nim@2", "--explain");
    expect(stdout).toMatch(/Component 2 plays as \w+\.\n.*\nSo the product is .* \* .* \* .* = /);
  });
});
