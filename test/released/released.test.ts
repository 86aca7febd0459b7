// The files in first/ were written by commit 9f73338, those in second/ by 9081c3a, and those in third/
// by 99a9db4. They are never changed. Most checkpoints, the rows and first/half.bin were cut off part
// way. answers.jsonl has a release's answers to commands and calls. Where CHANGELOG.md asks for it,
// a command is spelt as it is today.

import { cpSync, readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { searchCluster, startWorker } from "../../src/cluster.js";
import * as grundy from "../../src/index.js";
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
