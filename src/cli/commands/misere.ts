import type { Command } from "commander";
import { certify } from "../../api/certificate.js";
import { type MisereQuotient, misere } from "../../api/misere.js";
import { openOut, printResult, type ResumeFlags } from "../output/destination.js";
import { note } from "../output/notes.js";
import { toColumns, toLines } from "../output/print.js";
import { addTimedFlags, type TimedFlags, withRun } from "../run.js";
import { gameIn } from "../words.js";

interface MisereFlags extends TimedFlags, ResumeFlags {
  readonly to?: string;
}

const EXAMPLES = `
Examples:
  grundy misere 0.123
  grundy misere dawsons-kayles --to 33
  grundy misere kayles --out kayles.json`;

function describe(quotient: MisereQuotient): string {
  const { order, generators, generatorHeaps, pretending, preperiod, period, growth } = quotient;
  const last = pretending.length - 1;
  const scope = quotient.proven
    ? `The quotient of all heaps. From heap ${preperiod} on, their elements repeat every ${period}.`
    : `The quotient of the heaps up to ${last}. A period was not found up to ${last}.`;
  const figures = toLines(
    {
      order,
      generators: generators
        .map((name, index) => `${name} (heap ${generatorHeaps[index]})`)
        .join(", "),
      relations: quotient.relations.join(", "),
      losing: quotient.losing.join(", "),
      growth: growth.map((step) => `${step.order} at heap ${step.heap}`).join(", "),
    },
    10,
  );
  const shown = period === null ? pretending : pretending.slice(0, Number(preperiod) + period);
  return `${scope}\n\n${figures}${toColumns(["heap", "element"], [...shown.entries()])}`;
}

async function runMisere(words: string[], flags: MisereFlags): Promise<void> {
  const { out, to, seconds } = flags;
  const game = gameIn(words, { ...flags, misere: true });
  const write = await openOut(flags);
  const result = await withRun(flags, "heaps", (options) =>
    misere(game, { ...options, to, seconds }),
  );
  if (result.reason) note(result.reason);
  await printResult(flags, result, describe);
  if (out !== undefined) await write([`${JSON.stringify(certify(result))}\n`]);
}

export function addMisere(program: Command): void {
  addTimedFlags(program.command("misere"))
    .summary("the misere quotient of a game on one heap")
    .description(
      "Print the monoid that decides misere sums of a game's heaps, and the element of each heap.",
    )
    .usage("GAME [options]")
    .argument("<game...>")
    .option(
      "--to <heap>",
      "the last heap (default: until a period is proven, or 20 if none can be)",
    )
    .option("--out <file>", "write its certificate, for grundy check")
    .option("--force", "replace a file that exists")
    .addHelpText("after", EXAMPLES)
    .action(runMisere);
}
