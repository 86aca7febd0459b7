import type { Command } from "commander";
import { readSum, splitWords } from "../../api/files/sum.js";
import { type Verification, verify } from "../../api/verify.js";
import { InputError } from "../../base/errors.js";
import { printResult } from "../output/destination.js";
import { addHeaderFlags, addThreadFlags, type RunFlags, withRun } from "../run.js";
import { readingOf } from "../words.js";

const EXAMPLES = `
Examples:
  grundy verify 2,5,7@463 1,3,4@463 1,2@463
  grundy verify kayles@12 take:2@15 nim@7
  grundy verify --random 1000 --seed 7`;

function describe({ ok, sums, positions, mismatches, examples }: Verification): string {
  const walked = `${positions} positions${sums > 1 ? ` of ${sums} sums` : ""}`;
  if (ok) return `OK: in all ${walked}, the mex of the options is the nim-sum.\n`;
  const lines = examples.map(
    ({ position, walked, nimSum, sum }) =>
      `  At (${position.join(", ")})${sum ? ` of ${sum.join(" ")}` : ""}, the mex is ${walked} and the nim-sum is ${nimSum}.\n`,
  );
  return `FAILED: ${mismatches} of ${walked} disagree.\n${lines.join("")}`;
}

export function addVerify(program: Command): void {
  addHeaderFlags(addThreadFlags(program.command("verify")))
    .summary("check the nim-sum against a walk of the whole sum")
    .description(
      "Compute every position of a sum by mex, without XOR, and compare. Exits 1 on a mismatch.",
    )
    .usage("GAME@HEAP... [options]\n       grundy verify --random N [--seed S]")
    .argument("[position...]")
    .option("--random <n>", "draw this many small sums")
    .option("--seed <n>", "decides the draws (default: 0)")
    .addHelpText("after", EXAMPLES)
    .action(async (words: string[], flags: RunFlags & { random?: string; seed?: string }) => {
      const { random, seed } = flags;
      if ((random === undefined) === (words.length === 0))
        throw new InputError("Give either the positions of a sum, or --random N.");
      if (seed !== undefined && random === undefined)
        throw new InputError("--seed needs --random.");
      const unit = random === undefined ? "positions" : "sums";
      const result = await withRun(flags, unit, async (options) => {
        if (random !== undefined) return verify({ random, seed }, options);
        return verify(
          await readSum(splitWords(words), { ...options, ...readingOf(flags) }),
          options,
        );
      });
      await printResult(flags, result, describe);
      if (!result.ok) process.exitCode = 1;
    });
}
