import type { Command } from "commander";
import { roughCount } from "../../api/parse.js";
import { type TermKind, type Terms, type TermsOptions, terms } from "../../api/terms.js";
import { InputError, RunError } from "../../base/errors.js";
import { type OutputFlags, openOut, STDOUT } from "../output/destination.js";
import { note } from "../output/notes.js";
import { inPieces, print, toJson } from "../output/print.js";
import { addRunFlags, type RunFlags, withRun } from "../run.js";
import { gameIn } from "../words.js";

type TermsFlags = RunFlags &
  Pick<OutputFlags, "out" | "force"> &
  Pick<TermsOptions, "from" | "offset" | "limit">;

const MOST_IN_OEIS = 10n ** 1000n;

const HELP = `
Kinds:
  values       the value of each heap
  losing       the heaps that lose (P-positions)
  winning      the heaps that win
  value=V      the heaps whose value is V
  first-heaps  the first heap of value 0, of value 1, and so on

On two or three heaps:
  values       the board by antidiagonals: (0,0), (0,1), (1,0), (0,2), ...
  diagonal     the positions whose heaps are equal
  row=X        the positions (X, y)

Examples:
  grundy terms squares losing 10000 --offset 0 --out b030193.txt
  grundy terms 0.127 values 100 --from 1
  grundy terms fibonacci first-heaps 12`;

function* linesOf({ terms, offset }: Terms): Generator<string> {
  for (let index = 0; index < terms.length; index++) yield `${offset + index} ${terms[index]}\n`;
}

async function runTerms(words: string[], flags: TermsFlags): Promise<void> {
  if (words.length < 3)
    throw new InputError("Give a game, a kind of term and how many, as in: squares losing 100");
  const [kind, count] = words.slice(-2);
  const { from, offset, limit, out = STDOUT } = flags;
  const heapCount =
    kind === "values" ? roughCount(from ?? 0) + roughCount(count) : roughCount(limit ?? 2 ** 53);
  const game = gameIn(words.slice(0, -2), flags, heapCount);
  const write = await openOut(flags);
  const result = await withRun(flags, "heaps", (options) =>
    terms(game, kind as TermKind, count, { ...options, from, offset, limit }),
  );
  if (out !== STDOUT || !flags.json) await write(inPieces(linesOf(result)));
  if (flags.json) await print(`${toJson(result)}\n`);
  const long = result.terms.findIndex((term) => term >= MOST_IN_OEIS);
  if (long >= 0)
    note(
      `From index ${result.offset + long} on, terms have over 1,000 digits, which the OEIS does not take.`,
    );
  if (!result.complete)
    throw new RunError(
      `Only ${result.terms.length} of the ${count} terms lie below heap ${result.limit}.`,
      { code: "past-limit", field: "limit" },
    );
  if (result.terms.length < roughCount(count))
    note(
      `The game's period shows that the sequence has no term after these ${result.terms.length}.`,
    );
}

export function addTerms(program: Command): void {
  addRunFlags(program.command("terms"))
    .summary("the first terms of a game's sequence, as an OEIS b-file")
    .description("Print the first T terms of a sequence, each after its index, as an OEIS b-file.")
    .usage("GAME KIND T [options]")
    .argument("<game-kind-and-t...>")
    .option("--from <h>", "the first heap to look at (default: 0)")
    .option(
      "--offset <i>",
      "the first index (default: for values the first heap, for first-heaps 0, and else 1)",
    )
    .option("--limit <n>", "the heap to stop before (default: about half a minute's, 1e9 at most)")
    .option("--out <file>", "write the b-file there")
    .option("--force", "replace a file that exists")
    .addHelpText("after", HELP)
    .action(runTerms);
}
