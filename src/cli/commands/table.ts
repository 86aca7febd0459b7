import { type Command, Option } from "commander";
import { plannedJob } from "../../api/plannedJob.js";
import { parseMod } from "../../api/scan.js";
import { askedOf } from "../../api/size.js";
import { InputError } from "../../base/errors.js";
import type { Job } from "../../engine/job.js";
import { FORMAT_NAMES } from "../../io/formats.js";
import type { Sink } from "../../io/sink.js";
import { secondsSince } from "../../runtime/runTask.js";
import { readGameAndCount } from "../input/game.js";
import { destinationOf, type OutputFlags, STDOUT, stdoutSink } from "../output/destination.js";
import { print, printAll, toJson } from "../output/print.js";
import { checkStatsFlags, describe, MOD_HELP, type StatsFlags } from "../output/report.js";
import { addRunFlags, type RunFlags, rangeOption, withRun } from "../run.js";
import { writeTable } from "./writeTable.js";

export interface TableFlags extends RunFlags, StatsFlags, OutputFlags {
  readonly checksum?: boolean;
  readonly games?: string;
  readonly family?: string;
  readonly range?: string[];
  readonly from?: string;
  readonly caps?: boolean;
  readonly plot?: string;
  readonly style?: "raster" | "scatter";
  readonly width?: string;
}

const EXAMPLES = `
Examples:
  grundy table 2,5,7 22
  grundy table squares "2^22" --stats
  grundy table @moves.txt 1e6 --out values.npy
  grundy table fibonacci 1e9 --out fibonacci.bin --resume
  grundy table cubes 1e6 --checksum --kernel marks
  grundy table officers "2^20" --stats
  grundy table 0.156 20000 --plot stripes.png --width 349
  grundy table take:2 21 --caps --format csv
  grundy table kayles 1000000000020 --from 1e12
  grundy table wythoff 60x90 --plot wythoff.png
  grundy table --family 2,5,c --range c=6..30 60
  grundy table --games games.txt 1e6 --out tables`;

function checkFlags(flags: TableFlags): void {
  checkStatsFlags(flags);
  if ((flags.style ?? flags.width) !== undefined && flags.plot === undefined)
    throw new InputError("--style and --width need --plot.");
  if (flags.range && flags.family === undefined) throw new InputError("--range needs --family.");
  if (flags.out !== undefined) return;
  if (flags.resume || flags.games !== undefined)
    throw new InputError(`${flags.resume ? "--resume" : "--games"} needs --out.`);
  if (flags.format !== undefined && (flags.json || flags.stats || flags.checksum || flags.plot)) {
    throw new InputError(
      "With --json, --stats, --checksum or --plot no values are printed, so --format needs --out.",
    );
  }
}

/** Standard output is where values go anyway, unless a figure takes their place. */
function withoutDash(flags: TableFlags): TableFlags {
  if (flags.out !== STDOUT) return flags;
  const clash = ["stats", "checksum", "plot", "games", "resume"].find((name) => name in flags);
  if (clash) throw new InputError(`--out - is standard output, so it takes no --${clash}.`);
  return { ...flags, out: undefined };
}

async function runTable(words: string[], given: TableFlags): Promise<void> {
  const flags = withoutDash(given);
  checkFlags(flags);
  if (flags.family !== undefined) return (await import("./tableFamily.js")).runFamily(words, flags);
  if (flags.games !== undefined) return (await import("./tableBatch.js")).runBatch(words, flags);
  const { game, count } = readGameAndCount(words, flags);
  if (flags.caps) return (await import("./caps.js")).writeCaps(game, count, flags);
  const { out, json, stats, checksum } = flags;
  const mod = parseMod(flags.mod);
  const listing = out === undefined && !stats && !checksum && flags.plot === undefined;
  const openSink = async (job: Job, signal: AbortSignal): Promise<Sink | undefined> => {
    if (out === undefined) return listing ? stdoutSink(job, flags) : undefined;
    return (await import("../../io/fileSink.js")).fileSink(destinationOf(out, flags), job, signal);
  };
  const result = await withRun(flags, { unit: "heaps", listing }, async (run) => {
    const started = performance.now();
    const asked = askedOf(game, count, { from: flags.from, mod });
    const { from, to, shape } = asked;
    if (from > 0 && (out === undefined ? flags : destinationOf(out, flags)).format === "bin")
      throw new InputError("A bin file starts at heap 0, so it takes no --from.");
    const job = await plannedJob(
      asked,
      "values",
      run.options,
      !listing && !checksum && (out ?? flags.plot ?? mod) === undefined,
    );
    const plot =
      flags.plot === undefined
        ? undefined
        : await (await import("../output/plot.js")).openPlot(flags.plot, job, flags);
    const figures = await writeTable(
      job,
      await openSink(job, run.options.signal),
      { stats, checksum, mod, plot },
      run,
    );
    await plot?.write();
    return {
      count: to - from,
      ...figures,
      shape,
      file: out,
      plot: flags.plot,
      seconds: secondsSince(started),
    };
  });
  if (json) await print(listing ? "}\n" : `${toJson(result)}\n`);
  else if (stats) await printAll(describe(result));
  else if (checksum) await print(`${result.checksum}\n`);
}

export function addTable(program: Command): void {
  addRunFlags(program.command("table"))
    .summary("the Grundy values of heaps 0 to N-1")
    .description(
      "Print the Grundy values of heaps 0 to N-1, one to a line. For a game on two or three heaps, N is a size such as 60x90, and a line is a row.",
    )
    .usage("GAME N [options]\n       grundy table --games FILE N --out DIR [options]")
    .argument("<game-and-n...>")
    .addOption(new Option("--from <h>", "start at this heap, and not at 0").conflicts("games"))
    .option("--stats", "print statistics instead: totals, a histogram, each value's first heap")
    .option("--mod <m>", MOD_HELP)
    .option("--checksum", "print instead the CRC-32 of the values as little-endian u32s")
    .option("--out <file>", "write the values to a file, in the format of its extension")
    .addOption(new Option("--format <name>", "the format of the values").choices(FORMAT_NAMES))
    .option("--force", "replace a file that exists")
    .addOption(new Option("--resume", "start, continue or extend a bin file").conflicts("force"))
    .addOption(
      new Option("--games <file>", "a table for each line's game, in the folder --out").conflicts([
        "stats",
        "mod",
      ]),
    )
    .addOption(
      new Option("--family <moves>", "a row for each game of a family, such as 2,5,c").conflicts([
        "games",
        "caps",
        "stats",
        "checksum",
        "resume",
        "from",
        "style",
        "width",
      ]),
    )
    .addOption(rangeOption())
    .addOption(
      new Option(
        "--caps",
        "for a take-away game: a row for each heap, with its value under each cap",
      ).conflicts(["stats", "checksum", "resume", "games"]),
    )
    .addOption(new Option("--plot <file>", "draw the values in a PNG").conflicts(["games", "caps"]))
    .addOption(
      new Option("--style <name>", "of the plot (default: raster, up to 2^22 heaps)").choices([
        "raster",
        "scatter",
      ]),
    )
    .option("--width <n>", "a raster's heaps to a row, or a scatter's pixels")
    .addHelpText("after", EXAMPLES)
    .action(runTable);
}
