import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { grundy, grundyJson, scratch, start } from "../support/programs.js";

const timeless = ({ seconds: _, ...rest }) => rest;
const sameBytes = (a, b) => readFileSync(a).equals(readFileSync(b));

test("rows are written as CSV or JSON lines", () => {
  const path = scratch();
  const family = ["search", "--family", "sink:a,a+1,a+2", "--range", "a=1..2", "--limit", 8];
  grundy(...family, "--out", path("rows.csv"));
  expect(readFileSync(path("rows.csv"), "utf8")).toBe(
    "moves,preperiod,period,a\nsink:1 2 3,0,4,1\nsink:2 3 4,,,2\n",
  );
  grundy(...family, "--out", path("rows.jsonl"));
  expect(JSON.parse(readFileSync(path("rows.jsonl"), "utf8").split("\n")[0])).toEqual({
    game: "sink:1-3",
    moves: [1, 2, 3],
    preperiod: 0,
    period: 4,
    parameters: { a: 1 },
  });
  expect(grundy(...family, "--out", path("rows.csv")).status).toBe(2);
});

test("a file of sets is read as people save it", () => {
  const path = scratch()("sets.csv");
  writeFileSync(path, '\ufeffmoves\r\n"2,5,7"\r\n\r\n# a note\r\n{7; 4; 2},,\r\n');
  expect(grundyJson("search", "--games", path).top.map(({ moves }) => moves)).toEqual([
    [2, 5, 7],
    [2, 4, 7],
  ]);
});

test("--resume after SIGKILL gives what one run gives", async () => {
  const path = scratch();
  const family = ["search", "--size", 4, "--max", 64];
  const whole = grundyJson(...family, "--out", path("whole.csv"));
  const stored = () =>
    existsSync(path("cut.csv.checkpoint"))
      ? JSON.parse(readFileSync(path("cut.csv.checkpoint"), "utf8")).body.summary.games
      : 0;
  for (const flags of [[], ["--resume", "--threads", 1]]) {
    const before = stored();
    const { child, ended } = start(...family, "--out", path("cut.csv"), ...flags);
    await vi.waitUntil(() => stored() > before, { timeout: 60_000, interval: 5 });
    child.kill("SIGKILL");
    await ended;
    appendFileSync(path("cut.csv"), "1 2 3 a torn ro");
  }
  expect(stored()).toBeLessThan(whole.games);
  expect(
    grundy("search", "--size", 4, "--max", 65, "--out", path("cut.csv"), "--resume").stderr,
  ).toMatch(/another search/);
  for (let again = 0; again < 2; again++) {
    expect(timeless(grundyJson(...family, "--out", path("cut.csv"), "--resume"))).toEqual(
      timeless(whole),
    );
    expect(sameBytes(path("cut.csv"), path("whole.csv"))).toBe(true);
  }
  writeFileSync(path("cut.csv"), "edited\n");
  expect(grundy(...family, "--out", path("cut.csv"), "--resume")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/changed/),
  });
  expect(readFileSync(path("cut.csv"), "utf8")).toBe("edited\n");
});

test.each([
  [["--size", 3, "--max", 30, "--limit", 500]],
  [["--family", "a,b,a+b", "--range", "a=1..30", "--range", "b=2a..40"]],
  [["--size", 2, "--max", 2]],
])("the shards of %j merge into one run", (family) => {
  const path = scratch();
  const whole = timeless(grundyJson("search", ...family, "--out", path("whole.csv")));
  for (const shard of [1, 2, 3])
    writeFileSync(
      path(`${shard}.json`),
      grundy("search", ...family, "--shard", `${shard}/3`, "--out", path(`${shard}.csv`), "--json")
        .stdout,
    );
  expect(
    timeless(
      grundyJson("merge", ...["3.csv", "1.csv", "2.csv"].map(path), "--out", path("all.csv")),
    ),
  ).toEqual(whole);
  expect(sameBytes(path("all.csv"), path("whole.csv"))).toBe(true);
  expect(
    timeless(grundyJson("merge", ...["1.json", "2.json", "3.csv.checkpoint"].map(path))),
  ).toEqual(whole);
  expect(grundy("merge", path("1.csv"), path("3.csv")).stderr).toMatch(/2\/3 is missing/);
  expect(grundy("merge", path("1.csv"), path("1.json"), path("3.csv")).stderr).toMatch(/twice/);
  expect(grundy("merge", path("whole.csv"), path("2.csv")).stderr).toMatch(/different searches/);
});
