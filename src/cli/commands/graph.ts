import { type Command, Option } from "commander";
import { readGraphFile } from "../../api/files/graph.js";
import { dotLines } from "../../api/graphs/dot.js";
import type { Graph } from "../../api/graphs/graph.js";
import { compatibleClasses, quotient } from "../../api/graphs/quotients.js";
import { shownName } from "../../base/errors.js";
import { columnLines, printAll, toLines } from "../output/print.js";
import {
  addHeaderFlags,
  addThreadFlags,
  type CommandOptions,
  type RunFlags,
  unlessListing,
  withRun,
} from "../run.js";

interface GraphFlags extends RunFlags {
  readonly misere?: boolean;
  readonly dot?: boolean;
  readonly quotient?: "compatible" | "semicompatible";
}

const EXAMPLES = `
The file has a move to a line, as "from to"; or it is CSV, JSON, DOT, or nested sets like {{}, {{}}}.

Examples:
  grundy graph moves.txt
  grundy graph moves.csv --quotient compatible --dot
  grundy solve graph:moves.txt@start nim@3`;

function* jsonParts(game: Graph, classes: number): Generator<string> {
  const { names, values, lengths, layers } = game;
  const fields: Record<string, (index: number) => unknown> = {
    values: (index) => values[index],
    outcomes: (index) => (values[index] === 0 ? '"P"' : '"N"'),
    lengths: (index) => lengths[index],
    layers: (index) => layers[index],
    winningMoves: (index) =>
      values[index] === 0 ? "[]" : JSON.stringify(game.winningMoves(names[index])),
  };
  // As text, since an object with a million keys is slow to build.
  yield `{"positions":${names.length},"classes":${classes}`;
  for (const [field, of] of Object.entries(fields)) {
    yield `,"${field}":{`;
    for (let index = 0; index < names.length; index++)
      yield `${index > 0 ? "," : ""}${JSON.stringify(names[index])}:${of(index)}`;
    yield "}";
  }
  yield "}\n";
}

function* textParts(game: Graph, classes: number): Generator<string> {
  const { names, values, lengths, layers } = game;
  yield toLines({ positions: names.length, classes });
  const headings = ["position", "value", "layer", "length", "winning moves"];
  yield* columnLines(headings, names.length, (index) => [
    shownName(names[index]),
    values[index],
    `${values[index] === 0 ? "P" : "N"}${layers[index]}`,
    lengths[index],
    values[index] === 0 ? "-" : game.winningMoves(names[index]).map(shownName).join(" "),
  ]);
}

async function printGraph(path: string, flags: GraphFlags, options: CommandOptions): Promise<void> {
  const whole = await readGraphFile(path, {
    ...options,
    header: flags.header,
    misere: flags.misere,
  });
  const game = flags.quotient ? (await quotient(whole, flags.quotient, options)).graph : whole;
  if (flags.dot) return printAll(dotLines(game));
  const classes = compatibleClasses(game).filter((member, position) => member === position).length;
  return printAll((flags.json ? jsonParts : textParts)(game, classes));
}

export function addGraph(program: Command): void {
  addHeaderFlags(addThreadFlags(program.command("graph")))
    .summary("solve a game given by its positions and moves")
    .description("Print each position's value, layer, longest play and winning moves.")
    .argument("<file>")
    .option("--misere", "whoever moves last loses; a position with no move then has value 1")
    .addOption(new Option("--dot", "print a drawing for Graphviz").conflicts("json"))
    .addOption(
      new Option(
        "--quotient <relation>",
        "take the quotient by the greatest such relation first",
      ).choices(["compatible", "semicompatible"]),
    )
    .addHelpText("after", EXAMPLES)
    .action((path: string, flags: GraphFlags) =>
      withRun(flags, unlessListing("positions", true), (options) =>
        printGraph(path, flags, options),
      ),
    );
}
