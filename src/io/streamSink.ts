// A table as bytes for a stream, such as standard output.

import type { Job } from "../engine/job.js";
import { GridEncoder, PlaceWriter } from "./boardText.js";
import { type Encoder, NO_BYTES } from "./encoder.js";
import { FORMATS, type FormatName } from "./formats.js";
import type { Listener } from "./sink.js";
import { ListEncoder } from "./text.js";

type Put = (data: string | Uint8Array) => Promise<void>;

/** Nothing is put before the first values come, so a job that is refused leaves the stream empty. */
function afterHead(put: Put, head: string | Uint8Array): Put {
  let started: Promise<void> | undefined;
  return async (data) => {
    started ??= put(head);
    await started;
    await put(data);
  };
}

export function streamSink(job: Job, format: FormatName | "json", given: Put): Listener {
  const { shape } = job;
  const isJson = format === "json";
  const ofJson = shape ? new GridEncoder("json", shape) : new ListEncoder("commas");
  const encoder: Encoder = isJson ? ofJson : FORMATS[format].encoder(job);
  const opening = shape
    ? `{"shape":[${shape}],"values":${"[".repeat(shape.length)}`
    : '{"values":[';
  const put = afterHead(given, isJson ? opening : encoder.head);
  return {
    write: ({ values }) => put(encoder.encode(values)),
    async finish() {
      await put(encoder.end?.() ?? NO_BYTES);
      if (isJson) await put("}\n");
    },
  };
}

/** The losing heaps or positions, one to a line or as JSON. */
export function losingSink({ shape }: Job, isJson: boolean, given: Put): Listener {
  const put = afterHead(given, isJson ? '{"losing":[' : "");
  const heaps = new ListEncoder(isJson ? "commas" : "lines");
  const places = shape && new PlaceWriter(shape, isJson ? "," : " ");
  let listed = 0;
  const before = (): string => (isJson ? (listed++ > 0 ? ",[" : "[") : "");
  const after = (): string => (isJson ? "]" : "\n");
  return {
    writeLosing: (losing) => put(places?.write(losing, before, after) ?? heaps.encode(losing)),
    finish: () => put(isJson ? "]}\n" : ""),
  };
}
