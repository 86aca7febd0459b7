// The formats that a table can be written in.

import { InputError } from "../base/errors.js";
import type { Job } from "../engine/job.js";
import { widthOf } from "../engine/values.js";
import { nameOf } from "../game/jobs.js";
import { solverOf } from "../rulesets/index.js";
import { BinEncoder, joinName } from "./bin.js";
import { CellEncoder, GridEncoder } from "./boardText.js";
import type { Encoder } from "./encoder.js";
import { NpyEncoder } from "./npy.js";
import { ListEncoder, RowEncoder } from "./text.js";

interface Format {
  /** The first is the one that new files get. */
  readonly extensions: readonly string[];
  readonly binary: boolean;
  /** No heap takes fewer bytes. */
  readonly leastBytes: number;
  encoder(job: Job): Encoder;
}

export const binNameOf = (job: Job): string => joinName(nameOf(job), job.shape);

const greatestValue = ({ rules, to, shape }: Job): number =>
  solverOf(rules).estimates.greatestValue(rules, to, shape);

export const FORMATS = {
  text: {
    extensions: [".txt", ".text"],
    binary: false,
    leastBytes: 2,
    encoder: ({ shape }) => (shape ? new GridEncoder("lines", shape) : new ListEncoder("lines")),
  },
  bfile: {
    extensions: [".b", ".bfile"],
    binary: false,
    leastBytes: 4,
    encoder({ shape, from }) {
      if (shape)
        throw new InputError("A b-file holds one sequence. The command terms gives a board's.");
      return new RowEncoder("bfile", from);
    },
  },
  csv: {
    extensions: [".csv"],
    binary: false,
    leastBytes: 4,
    encoder: ({ shape, from }) => (shape ? new CellEncoder(shape) : new RowEncoder("csv", from)),
  },
  // A pipe cannot be widened afterwards, so it gets the width that no value can exceed.
  npy: {
    extensions: [".npy"],
    binary: true,
    leastBytes: 1,
    encoder: (job) => new NpyEncoder(job, widthOf(greatestValue(job))),
  },
  bin: {
    extensions: [".bin"],
    binary: true,
    leastBytes: 1,
    encoder: (job) => new BinEncoder(binNameOf(job), job.to),
  },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

/** The format that a file's name asks for, if any. The OEIS names its b-files b014586.txt. */
export function formatOfFile(name: string): FormatName | undefined {
  const lower = name.toLowerCase();
  if (/^b\d{6}\.txt$/.test(lower)) return "bfile";
  return FORMAT_NAMES.find((format) =>
    FORMATS[format].extensions.some((extension) => lower.endsWith(extension)),
  );
}
