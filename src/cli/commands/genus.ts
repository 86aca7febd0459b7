import type { Command } from "commander";
import { genus } from "../../api/genus.js";
import { RunError } from "../../base/errors.js";
import { printResult } from "../output/destination.js";
import { toColumns } from "../output/print.js";
import { addTimedFlags, type TimedFlags, withRun } from "../run.js";
import { gameAndCountIn } from "../words.js";

const TAME =
  "A heap is tame if it, and all that play can make of it, has the genus of a Nim position.";

async function runGenus(words: string[], flags: TimedFlags): Promise<void> {
  const { game, count } = gameAndCountIn(words, { ...flags, misere: true });
  const result = await withRun(flags, "heaps", (options) =>
    genus(game, count, { ...options, seconds: flags.seconds }),
  );
  const rows = result.genus.map((each, heap) => [heap, each, result.tame[heap] ? "tame" : "wild"]);
  await printResult(flags, result, () => `${TAME}\n${toColumns(["heap", "genus", "kind"], rows)}`);
  if (result.reason) throw new RunError(result.reason);
}

export function addGenus(program: Command): void {
  addTimedFlags(program.command("genus"))
    .summary("the genus of each heap below N, for misere play")
    .description(`Print the genus of heaps 0 to N-1. ${TAME}`)
    .usage("GAME N [options]")
    .argument("<game-and-n...>")
    .addHelpText("after", "\nExample:\n  grundy genus kayles 21")
    .action(runGenus);
}
