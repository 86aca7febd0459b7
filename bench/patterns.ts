// Periods of huge moves, and proofs of families.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { prove } from "../src/api/prove.js";
import { seededRandom } from "../src/base/random.js";
import { figure, race, ratio, type Timed } from "./measure.js";
import { compile, grundy, runJson, workloadFile } from "./programs.js";
import type { Row, Setting, Suite } from "./suite.js";

const COMMANDS = [
  "period 1000000007,1000000009",
  "period 1000000007,1414213562,3141592653 --outcomes",
  "period 1,2,999999999",
  "period 3,5,8,1000000000007",
  "period 3,5,8,1000000000001",
  "period 1000000,2000001,3000001",
  "period 1000000001,2000000003,3000000003",
  "period 1000000,4000000,12000001,16000001",
  "search --family s,2s+1,3s+1 --range s=1..2000 --outcomes",
  "search --size 3 --max 100000 --sample 600",
  "prove 3,5,8,c",
  "prove 2,3,5,7,c",
  "prove s,2s+1,3s+1",
  "prove s,4s,12s+1,16s+1 --outcomes",
  "prove s,4s,12s+1,16s+1",
];
const SECONDS_FOR_A_FAMILY = 12;

const NO_FIGURES = {
  solved: null,
  seconds: null,
  "C++ solved": null,
  "C++ s": null,
  "x C++": null,
};

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);

function randomSets(size: number): string[] {
  const below = seededRandom(size);
  const move = (): number => 1 + 1e5 * below(1e5) + below(1e5);
  return upTo(100).map(() => String(Float64Array.from({ length: size }, move).sort()));
}

/** Each move is a s + b, with a up to 4 and b from -3 to 6. */
function randomFamilies(size: number, count: number): string[] {
  const below = seededRandom(size);
  const families: string[] = [];
  while (families.length < count) {
    const moves = upTo(size).map(() => [below(5), below(10) - 3]);
    const arePositive = moves.every(([slope, offset]) => slope > 0 || offset > 0);
    const areDistinct = new Set(moves.map(String)).size === size;
    if (arePositive && areDistinct && moves.some(([slope]) => slope > 0))
      families.push(moves.map(([slope, offset]) => `${slope}*s+(${offset})`).join());
  }
  return families;
}

const pairsUpTo = (most: number): string[] =>
  upTo(most).flatMap((b) => upTo(b - 1).map((a) => `${a},${b},c`));

/** The sums must agree, unless one side resolves more games. */
async function listRow(job: string, file: string, { folder, rounds }: Setting): Promise<Row> {
  const program = compile("runs", folder);
  const solved: Record<string, string> = {};
  function timed(side: string, result: ReturnType<typeof grundy>): Timed {
    const { seconds, games, unresolved, periodSum, preperiodSum } = result;
    solved[side] = `${Number(games) - Number(unresolved)}/${games}`;
    return { seconds, facts: unresolved === 0 ? { periodSum, preperiodSum } : {} };
  }
  const rivals = {
    one: () => timed("one", grundy("search", "--games", file, "--threads", 1)),
    native:
      program === undefined
        ? undefined
        : () => timed("native", runJson(program, ["games", file, "grundy"])),
  };
  const best = await race(job, rivals, rounds);
  return {
    job,
    solved: solved.one,
    seconds: figure(best.one),
    "C++ solved": solved.native ?? null,
    "C++ s": figure(best.native),
    "x C++": ratio(best.native, best.one),
  };
}

async function familiesRow(job: string, families: string[]): Promise<Row> {
  const started = performance.now();
  let proven = 0;
  for (const family of families) {
    const law = await prove(family, { threads: 1, seconds: SECONDS_FOR_A_FAMILY });
    if (law.proven) proven++;
  }
  const seconds = figure((performance.now() - started) / 1000);
  return { job, ...NO_FIGURES, solved: `${proven}/${families.length}`, seconds };
}

export const patternsSuite: Suite = {
  method: `One thread. A command gives its own seconds, cold, best of the rounds. Many families are proven once, in one process, with ${SECONDS_FOR_A_FAMILY} s for each.`,
  async *rows(setting) {
    const { full, rounds, folder, wants } = setting;
    for (const job of COMMANDS.filter(wants)) {
      const one = (): Timed => grundy(...job.split(" "), "--threads", 1);
      yield { job, ...NO_FIGURES, seconds: figure((await race(job, { one }, rounds)).one) };
    }
    const listed = "search --games huge.txt";
    if (wants(listed)) yield await listRow(listed, workloadFile("huge").slice(1), setting);
    for (const size of full ? [3, 4, 5] : [3]) {
      const job = `search ${size} random moves below 10^10`;
      const file = join(folder, "sets.txt");
      writeFileSync(file, randomSets(size).join("\n"));
      if (wants(job)) yield await listRow(job, file, setting);
    }
    const yonezu = upTo(23).map((index) => 2 * index + 3);
    const batches = {
      "prove a,2a+1,3a,2k+1 for odd a from 5 to 49": yonezu.map(
        (a) => `${a},${2 * a + 1},${3 * a},2k+1`,
      ),
      "prove a,b,c for a < b <= 20": pairsUpTo(20),
      ...(full && {
        "prove a,b,c for a < b <= 40": pairsUpTo(40),
        "prove random families of 3 moves": randomFamilies(3, 100),
        "prove random families of 4 moves": randomFamilies(4, 100),
      }),
    };
    for (const [job, families] of Object.entries(batches))
      if (wants(job)) yield await familiesRow(job, families);
  },
};
