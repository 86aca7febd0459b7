import { type Command, Option } from "commander";
import { roughCount } from "../../api/parse.js";
import { type Listeners, scanTable } from "../../api/scan.js";
import { askedOf } from "../../api/size.js";
import { placeIn } from "../../base/board.js";
import { InputError } from "../../base/errors.js";
import type { FirstHeap } from "../../index.js";
import { checksumSink } from "../../io/checksum.js";
import { FORMAT_NAMES, FORMATS } from "../../io/formats.js";
import { streamSink } from "../../io/streamSink.js";
import {
  destinationOf,
  type OutputFlags,
  printResult,
  STDOUT,
  targetOf,
} from "../output/destination.js";
import { print } from "../output/print.js";
import { checkStatsFlags, describeTotals, MOD_HELP, type StatsFlags } from "../output/report.js";
import {
  addRunFlags,
  type CommandOptions,
  type RunFlags,
  rangeOption,
  say,
  unlessListing,
  withRun,
} from "../run.js";
import { gameAndCountIn } from "../words.js";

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

/** Shows each value's first heap on a terminal. What is found in the first second is about to be in the result anyway. */
function announcer(shape: readonly number[] | undefined): (record: FirstHeap) => void {
  const started = performance.now();
  return ({ value, heap }) => {
    const place = shape ? `(${placeIn(shape, heap)})` : `heap ${heap}`;
    if (performance.now() - started > 1000) say(`value ${value} first at ${place}`);
  };
}

function listenersOf(flags: TableFlags, isListing: boolean, options: CommandOptions): Listeners {
  const { out, json, style, width } = flags;
  const file = out === undefined ? undefined : destinationOf(out, flags);
  const { format = "text" } = file ?? flags;
  const plot = targetOf(flags.plot, flags);
  if (format === "bin" && roughCount(flags.from ?? 0) > 0)
    throw new InputError("A bin file starts at heap 0, so it takes no --from.");
  if (isListing && FORMATS[format].binary && process.stdout.isTTY)
    throw new InputError(`The ${format} format is binary. Add --out FILE, or send it down a pipe.`);
  const listeners: Listeners = [];
  if (plot)
    listeners.push(async (job) =>
      (await import("../../api/files/plot.js")).plotListener(
        job,
        { ...plot, style, width },
        options,
      ),
    );
  if (file)
    listeners.push(async (job) =>
      (await import("../../io/fileSink.js")).fileSink(file, job, options.signal),
    );
  if (isListing) listeners.push((job) => streamSink(job, json ? "json" : format, print));
  return listeners;
}

async function runTable(words: string[], given: TableFlags): Promise<void> {
  const flags = withoutDash(given);
  checkFlags(flags);
  if ((flags.family ?? flags.games ?? flags.caps) !== undefined)
    return (await import("./tableRows.js")).runRows(words, flags);
  const { game, count } = gameAndCountIn(words, flags);
  const { out: file, plot, stats, from, mod } = flags;
  const isListing = (file ?? plot) === undefined && !stats && !flags.checksum;
  let checksum: string | undefined;
  const keepChecksum = (sum: string): void => {
    checksum = sum;
  };
  const { shape, seconds, ...totals } = await withRun(
    flags,
    unlessListing("heaps", isListing),
    (options) => {
      const asked = askedOf(game, "values", count, { ...options, from, mod });
      const listeners = listenersOf(flags, isListing, options);
      if (flags.checksum) listeners.push(() => checksumSink(keepChecksum));
      const onRecord = options.onProgress && announcer(asked.shape);
      return scanTable(asked, { ...options, stats, mod, listeners, onRecord });
    },
  );
  const result = { ...totals, checksum, shape, file, plot, seconds };
  if (isListing) return;
  await printResult(
    flags,
    result,
    stats ? describeTotals : () => (checksum ? `${checksum}\n` : ""),
  );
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
