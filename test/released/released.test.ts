// The files in first/ were written by commit 9f73338, those in second/ by 9081c3a, and those in third/
// by 99a9db4. They are never changed. Most checkpoints, the rows and first/half.bin were cut off part
// way. answers.jsonl has a release's answers to commands and calls. Where CHANGELOG.md asks for it,
// a command is spelt as it is today.

import { cpSync, readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { searchCluster, startWorker } from "../../src/cluster.js";
import * as grundy from "../../src/index.js";
import { migrateLink } from "../../src/io/migrations.js";
import { CLI, lacks, ROOT, run, scratch } from "../support/programs.js";
import { hasRedis, startRedis } from "../support/redis.js";
import { gather } from "../support/sets.js";

const FOLDER = `${ROOT}test/released`;
const linesOf = (name) => readFileSync(`${FOLDER}/${name}`, "utf8").trim().split("\n");
const answers = ["first", "second", "third"].flatMap((release) =>
  linesOf(`${release}/answers.jsonl`).map((line) => ({ release, ...JSON.parse(line) })),
);

test.each(answers.filter(({ command }) => command))(
  "$command",
  ({ release, command, answer, file, checksum }) => {
    const path = scratch();
    cpSync(`${FOLDER}/${release}`, path(), { recursive: true });
    const words = Array.isArray(command) ? command : command.split(" ");
    const { stdout, stderr } = run(process.execPath, [CLI, ...words, "--json"], { cwd: path() });
    expect(stderr.replace(/^grundy: note: .*\n/gm, "")).toBe("");
    expect(JSON.parse(stdout)).toMatchObject(answer);
    if (file) expect(crc32(readFileSync(path(file)))).toBe(checksum);
  },
);

test.each([
  [
    ["table", "rule:n-k for k in 1..n if k<n/3", 400, "--out", "third.bin"],
    /another game: .*k<n\/\/3/,
  ],
  [
    [
      "search",
      "--family",
      "a,a+b//2+1,gcd(a,b)+20",
      "--range",
      "a=1..6",
      "--range",
      "b=a/2..9",
      "--top",
      2,
      "--out",
      "rows.csv",
    ],
    /another search.*b=a\/\/2..9/,
  ],
])(
  "a file does not resume under a spelling that now means something else (%#)",
  (words, message) => {
    const path = scratch();
    cpSync(`${FOLDER}/third`, path(), { recursive: true });
    const { status, stderr } = run(process.execPath, [CLI, ...words, "--resume"], { cwd: path() });
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  },
);

test.each([
  [{ game: "rule:n-k for k in 1..n if k < n/3" }, { game: "rule:n-k for k in 1..n if k<n//3" }],
  [{ game: "rule: n - k for k in 1..n/2" }, {}],
  [{ game: "rule:n-" }, {}],
  [
    { sum: "nim@1,234 + treblecross@6 + wythoff@(1,234)" },
    { sum: "nim@1234 + 0.007@6 + wythoff@(1,234)" },
  ],
  [{ sum: "pass:nim@1 + pass:nim@2" }, { sum: "own-pass:nim@1 + own-pass:nim@2" }],
  [
    { kind: "formulas", family: "a, a+a/2", ranges: "a=2..9", where: "a > 3", sort: "period/max" },
    { family: "a,a+a//2", sort: "period//max" },
  ],
])("the link %j keeps its game", (fields, changes) =>
  expect(migrateLink(fields, [fields.ranges])).toMatchObject({ ...fields, ...changes }),
);

function plain(_key, field) {
  if (typeof field === "bigint") return `${field}n`;
  return ArrayBuffer.isView(field) ? `${field.constructor.name} ${field}` : field;
}

test.each(answers.filter(({ call }) => call))("$call($args)", async ({ call, args, answer }) => {
  const result = await { ...grundy }[call](...args);
  const whole = result[Symbol.asyncIterator] ? await gather(result) : result;
  expect({ answer: JSON.parse(JSON.stringify(whole, plain)) }).toMatchObject({ answer });
});

test.skipIf(lacks(hasRedis, "redis-server"))("a cluster goes on from its summary", async () => {
  const { url: redis, client } = await startRedis();
  const [key, summary] = linesOf("first/summary.redis");
  await client.set(key, summary);
  const worker = await startWorker({ redis, threads: 1 });
  onTestFinished(() => worker.close());
  const { seconds: _, ...whole } = await grundy.search({ size: 3, max: 14 });
  expect(await searchCluster({ size: 3, max: 14 }, { redis })).toMatchObject(whole);
  expect(await client.exists(key)).toBe(0);
});
