#!/usr/bin/env node

// The `grundy` command: exit 0 for an answer, 1 for a failure at run time, 2 for bad input.

import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { describeGames } from "../api/help.js";
import { InputError, messageOf } from "../base/errors.js";
import { addTable } from "./commands/table.js";
import { checkOutputs } from "./output/destination.js";
import { writeError } from "./output/notes.js";
import { ReaderLeft } from "./output/print.js";
import { interrupted } from "./run.js";

const GAMES_HELP = `
Games:
${describeGames()}
Counts read as 1000000, 1_000_000, 1e6 or "2^20".

Examples:
  grundy table 2,5,7 22
  grundy outcomes squares 1e8 --stats
  grundy period kayles
  grundy search --size 3 --max 128
  grundy prove 3,5,8,c
  grundy solve nim@4 2,5,7@1e100`;

function complain(message: string): void {
  // A URL in the wrong place would be quoted, password and all.
  const safe = message.replace(/(rediss?:\/\/)(?!HOST:PORT)[^\s'"]*/gi, "$1...");
  writeError(`grundy: ${safe.trim().replace(/\s*\n\s*/g, " ")}`);
}

const program = new Command("grundy")
  .description("Sprague-Grundy values, periods and winning moves.")
  .version(manifest.version)
  .addHelpText("after", GAMES_HELP)
  .hook("preAction", (_program, command) => checkOutputs(command.opts()))
  .exitOverride()
  .configureOutput({
    outputError: (text) => {
      const negative = /unknown option '(-\d.*)'/.exec(text);
      complain(
        negative
          ? `Moves and counts cannot be negative; got "${negative[1]}".`
          : text.replace(/^error: /, ""),
      );
    },
  });

/** Loading them all would slow the start of a short job. */
const COMMANDS = new Map<string, () => Promise<(program: Command) => void>>([
  ["table", async () => addTable],
  ["outcomes", async () => (await import("./commands/outcomes.js")).addOutcomes],
  ["value", async () => (await import("./commands/value.js")).addValue],
  ["terms", async () => (await import("./commands/terms.js")).addTerms],
  ["period", async () => (await import("./commands/period.js")).addPeriod],
  ["search", async () => (await import("./commands/search.js")).addSearch],
  ["prove", async () => (await import("./commands/prove.js")).addProve],
  ["merge", async () => (await import("./commands/merge.js")).addMerge],
  ["worker", async () => (await import("./commands/worker.js")).addWorker],
  ["solve", async () => (await import("./commands/solve.js")).addSolve],
  ["genus", async () => (await import("./commands/genus.js")).addGenus],
  ["misere", async () => (await import("./commands/misere.js")).addMisere],
  ["count", async () => (await import("./commands/count.js")).addCount],
  ["verify", async () => (await import("./commands/verify.js")).addVerify],
  ["check", async () => (await import("./commands/check.js")).addCheck],
  ["graph", async () => (await import("./commands/graph.js")).addGraph],
  ["bench", async () => (await import("./commands/bench.js")).addBench],
]);

async function main(): Promise<void> {
  const named = COMMANDS.get(process.argv[2]);
  for (const load of named ? [named] : COMMANDS.values()) (await load())(program);
  await program.parseAsync();
}

/** The library names its options, and here they are flags. */
const withFlags = (message: string): string =>
  message.replace(/\bwith the option (\w+)/g, "with --$1");

/** The library names a fault's kind and field. The flag that mends it is the command's own. */
function cureOf(error: unknown): string {
  const { code, field } = error as Partial<InputError>;
  if (code === "past-limit") return ` --${field} looks further.`;
  if (code === "unknown-name" && field === "game") return " grundy --help lists the games.";
  if (code === "too-big" && field === "sample") return " --sample takes some of them.";
  if (field === "header") return " For a move, add --no-header; to skip it, --header.";
  if (code === "no-values")
    return " Ask for its outcomes, or for a sum in misere play leave the prefix out and use solve --misere.";
  return "";
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof ReaderLeft) return 0;
  if (interrupted.aborted) return interrupted.reason.exitCode;
  complain(withFlags(messageOf(error)) + cureOf(error));
  return error instanceof InputError ? 2 : 1;
}

main().catch((error: unknown) => {
  process.exitCode = exitCodeOf(error);
  // A write that nobody reads would keep the process.
  if (interrupted.aborted) process.exit();
});
