// Suites in which one command runs beside one native loop.

import { availableParallelism } from "node:os";
import { figure, race, ratio, type Timed } from "./measure.js";
import { compile, grundy, runJson } from "./programs.js";
import type { Row, Setting, Suite } from "./suite.js";

interface Job {
  /** Its words are split at spaces, and a _ in one stands for a space. */
  readonly command: string;
  /** A program of bench/baseline/, and its arguments. */
  readonly native: string;
  /** The fields on which the two must agree, as `ours=theirs` where their names differ. */
  readonly facts: string;
  /** Left out without `--full`. */
  readonly long?: boolean;
}

function timed(result: ReturnType<typeof grundy>, facts: string, side: 0 | -1): Timed {
  const named = facts.split(" ").filter(Boolean);
  return {
    seconds: result.seconds,
    facts: Object.fromEntries(named.map((name) => [name, result[name.split("=").at(side) ?? ""]])),
  };
}

async function* versus(jobs: Job[], { full, rounds, folder, wants }: Setting): AsyncGenerator<Row> {
  const cores = availableParallelism();
  for (const { command, native, facts, long } of jobs) {
    if (!wants(command) || (long && !full)) continue;
    const on = (threads: number) => (): Timed =>
      timed(
        grundy(
          ...command.split(" ").map((word) => word.replaceAll("_", " ")),
          "--threads",
          threads,
        ),
        facts,
        0,
      );
    const [rival, ...args] = native.split(" ");
    const program = compile(rival, folder);
    const loop =
      program === undefined ? undefined : (): Timed => timed(runJson(program, args), facts, -1);
    const best = await race(command, { native: loop, one: on(1), all: on(cores) }, rounds);
    yield {
      job: command.replaceAll("_", " "),
      rival,
      "grundy s": figure(best.one),
      "C++ s": figure(best.native),
      "x C++": ratio(best.native, best.one),
      [`${cores} threads s`]: figure(best.all),
      "speed-up": ratio(best.one, best.all),
    };
  }
}

const METHOD =
  "Each side's own seconds, best of the rounds, interleaved. grundy starts cold, in a new process, on one thread and then on all.";

/** words.cpp needs the moves and the heap in one word. */
const WORDS_MAX = 62;

/** `size` is 0 for every set whose greatest move is `max`. */
function search(size: number, max: number, kind: "grundy" | "outcome", long = false): Job {
  const sets = size > 0 ? `size ${size} ${max}` : `max ${max}`;
  return {
    command: `search ${size > 0 ? `--size ${size} ` : ""}--max ${max}${kind === "outcome" ? " --outcomes" : ""}`,
    native: max <= WORDS_MAX ? `words ${sets} ${kind}` : `baseline search ${size} ${max} ${kind}`,
    facts: "games periodSum preperiodSum",
    long,
  };
}

export const searchSuite: Suite = {
  method: `${METHOD} The sums of periods and preperiods must agree.`,
  rows: (setting) =>
    versus(
      [
        search(0, setting.full ? 28 : 24, "outcome"),
        search(0, setting.full ? 24 : 21, "grundy"),
        search(5, 60, "outcome", true),
        search(7, 34, "outcome", true),
        search(4, 60, "grundy"),
        search(6, 34, "grundy", true),
        search(7, 33, "outcome"),
        search(5, 40, "outcome"),
        search(4, 62, "outcome"),
        search(3, 128, "grundy"),
        search(4, 64, "grundy"),
        search(3, 200, "outcome", true),
        search(5, 64, "outcome", true),
        search(0, 26, "grundy", true),
        {
          command: "period 7,9,65,67,74 --outcomes",
          native: "baseline period 7,9,65,67,74 outcome",
          facts: "preperiod period",
        },
      ],
      setting,
    ),
};

const octalPeriod = (code: string, long: boolean): Job => ({
  command: `period ${code} --limit 1e8`,
  native: `octal period ${code}`,
  facts: "preperiod period",
  long,
});

const octalTable = (game: string, power: number, long: boolean): Job => ({
  command: `table ${game} 2^${power} --stats`,
  native: `octal table ${game === "officers" ? "0.6" : game} ${2 ** power}`,
  facts: "max sum zeros",
  long,
});

/** Sixty random digits. */
const LONG_CODE = "0.660476475324214241157156537740016075351333271157144153471657";

export const octalSuite: Suite = {
  method: `${METHOD} Periods, maxima, sums and zeros must agree.`,
  rows: (setting) =>
    versus(
      [
        octalPeriod("0.16", false),
        octalPeriod("0.56", false),
        octalPeriod("0.376", true),
        octalPeriod("0.354", true),
        ...["officers", "grundys-game"].map((game) =>
          octalTable(game, setting.full ? 20 : 18, false),
        ),
        octalTable("0.06", setting.full ? 17 : 15, false),
        {
          command: `table ${LONG_CODE} 8000 --stats`,
          native: `octal table ${LONG_CODE} 8000`,
          facts: "max sum zeros",
        },
      ],
      setting,
    ),
};

export const takeAwaySuite: Suite = {
  method: `${METHOD} The native loop is quadratic, so it gets 20,000 heaps to grundy's million; a second row gives both 20,000, and must agree.`,
  rows: (setting) =>
    versus(
      ["2/1", "3/2", "3/1", "7/2", "1/1"].flatMap((factor, index) => {
        const native = `baseline takeaway ${factor.replace("/", " ")} 20000`;
        const game = `take:${factor.replace("/1", "")}`;
        return [
          { command: `table ${game} 1e6 --stats`, native, facts: "", long: index > 0 },
          ...(index > 0
            ? []
            : [{ command: `table ${game} 20000 --stats`, native, facts: "max sum zeros" }]),
        ];
      }),
      setting,
    ),
};

const SEVEN_RAYS = "k(1,0,0),k(0,1,0),k(0,0,1),k(1,1,0),k(1,0,1),k(0,1,1),k(1,1,1)";

function boardJob(kind: string, game: string, rival: string, side: number, flags = ""): Job {
  return {
    command: `${kind} ${game} ${side} --stats${flags}`,
    native: `heaps ${kind} ${rival} ${side}`,
    facts: kind === "table" ? "max sum zeros" : "zeros=sum",
  };
}

export const boardsSuite: Suite = {
  method: `${METHOD} Maxima, sums and zeros must agree. With --kernel untiled, every cell is computed even where tiles come again.`,
  rows(setting) {
    const scale = setting.full ? 1 : 4;
    const ofSteps = (kind: string, side: number): Job[] =>
      ["", " --kernel untiled"].map((flags) =>
        boardJob(kind, "(1,2),(2,1),(3,3)", "1,2;2,1;3,3", side / scale, flags),
      );
    return versus(
      [
        boardJob("table", "wythoff", "wythoff", 8192 / scale),
        ...ofSteps("table", 32768),
        ...ofSteps("outcomes", 131072),
        boardJob("outcomes", SEVEN_RAYS, "wythoff3", 4096 / scale),
      ],
      setting,
    );
  },
};

const RULES: [string, string, number][] = [
  ["n-d for d in divisors(n)", "divisor", 1e7],
  ["n-k for k in 1..n if n%k!=0", "nondivisor", 3e4],
  ["n-1;n/2", "mark", 5e7],
  ["n-d for d in digits(n) if d>0", "digit", 3e7],
];

function ruleJob(game: string, name: string, count: number, rivalCount = count): Job {
  return {
    command: `table ${game.replaceAll(" ", "_")} ${count} --stats`,
    native: `rules ${name} ${rivalCount}`,
    facts: count === rivalCount ? "max sum zeros" : "",
  };
}

/** What compiling a rule costs, as the time of a table too short to count. */
async function* starts({ rounds, wants }: Setting): AsyncGenerator<Row> {
  for (const game of ["2,5,7", "rule:n-1;n/2"]) {
    const job = `table ${game} 100 --stats`;
    if (!wants(job)) continue;
    const best = await race(job, { one: () => grundy(...job.split(" ")) }, rounds);
    yield { job, rival: null, "grundy s": figure(best.one) };
  }
}

export const rulesSuite: Suite = {
  method: `${METHOD} Maxima, sums and zeros must agree. The native loop for "at most half" is quadratic, so in the first row it gets a hundredth of the heaps.`,
  async *rows(setting) {
    const scale = setting.full ? 1 : 10;
    const half = "rule:n-k for k in 1..n/2";
    yield* versus(
      [
        ruleJob(half, "half", 1e7 / scale, 1e5 / scale),
        ruleJob(half, "half", 1e4),
        ...RULES.map(([rule, name, count]) => ruleJob(`rule:${rule}`, name, count / scale)),
        ...["0.3F", "0.2048"].map((code) => ruleJob(code, code, setting.full ? 1e4 : 3e3)),
      ],
      setting,
    );
    yield* starts(setting);
  },
};
