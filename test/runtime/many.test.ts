// Many calls at once, and big ones.

import { writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { capTable, period, stream, table, value } from "../../src/index.js";
import { grundy, LIBRARY, scratch, script, start } from "../support/programs.js";
import { expectSame, gather, range } from "../support/sets.js";

/** Runs a module, in which `made` lists the maximum of each memory, and `refuses` may be set. */
function counting(source, ...flags) {
  const { stdout, stderr } = script(
    `
    const [made, Memory] = [[], WebAssembly.Memory];
    let refuses = () => false;
    WebAssembly.Memory = function (limits) {
      if (refuses(limits)) throw new RangeError("Out of memory");
      made.push(limits.maximum);
      return new Memory(limits);
    };
    const grundy = await import("${LIBRARY}");
    ${source}`,
    ...flags,
  );
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

// Without a bound on its heap, V8 collects garbage when it likes, and the peak is a matter of luck.
test("100,000 calls at once take a few memories, and fit in 300 MB", () => {
  const { wrong, memories, megabytes } = counting(
    `
    const calls = Array.from({ length: 1e5 }, (_, at) => grundy.table([1, 2 + at % 9], 8));
    const wrong = (await Promise.all(calls)).filter((values) => values[1] !== 1).length;
    console.log(JSON.stringify({ wrong, memories: made.length, megabytes: process.resourceUsage().maxRSS / 1024 }));`,
    "--max-old-space-size=180",
  );
  expect(wrong).toBe(0);
  expect(memories).toBeLessThan(5);
  expect(megabytes).toBeLessThan(300);
});

test("a refused memory is asked for again, smaller", () =>
  expect(
    counting(`
      refuses = ({ maximum }) => maximum > 5000;
      console.log(JSON.stringify([(await grundy.table("2,5,7", 8)).join(""), made]));`),
  ).toEqual(["00110213", [4096]]));

test("open streams hold up no other call, and go on rightly after they have lost their memory", async () => {
  const rows = capTable("take:2", 600);
  const firstRow = (await rows.next()).value;
  const streams = range(1, 600).map((last) => stream([1, 4, last], { to: 3e4 }));
  const firsts = await Promise.all(streams.map(async (chunks) => (await chunks.next()).value));
  expect(await value("2,5,7@1e100")).toBe(1n);
  expect([firstRow, ...(await gather(rows))]).toEqual(await gather(capTable("take:2", 600)));
  for (const at of [0, 77, 599]) {
    const chunks = [firsts[at], ...(await gather(streams[at]))];
    expectSame(
      chunks.flatMap(({ values }) => [...values]),
      await table([1, 4, at + 1], 3e4),
    );
  }
  await Promise.all(streams.map((chunks) => chunks.return()));
});

test("a call that waits in the queue can be cancelled", async () => {
  const [long, waiting] = [new AbortController(), new AbortController()];
  const running = range(1, 80).map(() =>
    period("squares", { limit: 1e8, signal: long.signal }).catch(() => {}),
  );
  const last = table("squares", 1e7, { signal: waiting.signal });
  waiting.abort();
  await expect(last).rejects.toMatchObject({ name: "AbortError" });
  expect((await table("1", 2)).join("")).toBe("01");
  long.abort();
  await Promise.all(running);
});

test("an abandoned tables() lets the process end", () => {
  const { status, stdout } = script(`
    import { tables } from "${LIBRARY}";
    const games = tables(["1,2", ...Array(500).fill("squares")], 3e7, { ordered: true });
    console.log((await games.next()).value.index);`);
  expect([status, stdout]).toEqual([0, "0\n"]);
});

test("no more workers start than there are cores", () => {
  const { stdout } = script(`
    import { availableParallelism } from "node:os";
    import { search } from "${LIBRARY}";
    let workers = 0;
    process.on("worker", () => workers++);
    await search({ size: 4, max: 80 }, { threads: 1024 });
    console.log(workers <= availableParallelism());`);
  expect(stdout).toBe("true\n");
});

test("a heap that a table reaches has its value, though a proof would not fit", async () => {
  // The barred move pairs each heap with the one 4e7 further on.
  expect(await value("all-but:40000000@3.3e8")).toBe(170_000_000n);
});

test("huge heaps are written exactly", () => {
  const { moves } = JSON.parse(grundy("solve", "kayles@1e9999", "--json").stdout);
  expect(moves.length).toBe(1000);
  for (const { from, to } of [moves[0], moves[999]]) {
    expect(from).toBe(String(10n ** 9999n));
    expect([1n, 2n]).toContain(to.reduce((rest, heap) => rest - BigInt(heap), BigInt(from)));
  }
});

test("a long check says what it will cost", async () => {
  const path = scratch()("proof.json");
  const claim = {
    game: "all-but:1000,3001,77777,90001,99999",
    outcomes: false,
    preperiod: 0,
    period: 1e14,
    saltus: 0,
  };
  writeFileSync(
    path,
    JSON.stringify({ format: "grundy-period-certificate", version: 1, ...claim }),
  );
  let said = "";
  start("check", path).child.stderr.on("data", (text) => {
    said += text;
  });
  await vi.waitUntil(() => /up to 100000000199998 heaps.*take \d+ (days|years)/s.test(said), {
    timeout: 60_000,
  });
});
