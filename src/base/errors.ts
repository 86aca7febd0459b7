/** The kind of a fault. A program may test this, while a message may change. */
export type ErrorCode =
  | "invalid"
  | "unknown-name"
  /** Past a stated limit, which no option raises. */
  | "too-big"
  /** The game has outcomes, and no values. */
  | "no-values"
  /** A greater `limit` may help. */
  | "past-limit"
  | "failed";

export interface ErrorDetails extends ErrorOptions {
  readonly code?: ErrorCode;
  readonly field?: string;
}

class DetailedError extends Error {
  readonly code: ErrorCode;
  /** The argument or option at fault, such as `game` or `limit`, where it is known. */
  field: string | undefined;

  constructor(message: string | undefined, usual: ErrorCode, details: ErrorDetails = {}) {
    super(message, details);
    this.code = details.code ?? usual;
    this.field = details.field;
  }
}

/** The caller can mend this: a bad game, count or option. The command prints it and exits 2. */
export class InputError extends DetailedError {
  override readonly name: string = "InputError";

  constructor(message?: string, details?: ErrorDetails) {
    super(message, "invalid", details);
  }
}

/** The input was sound, but the job gave no answer. The command prints it and exits 1. */
export class RunError extends DetailedError {
  override readonly name: string = "RunError";

  constructor(message?: string, details?: ErrorDetails) {
    super(message, "failed", details);
  }
}

export function tooBig(message: string, field?: string): InputError {
  return new InputError(message, { code: "too-big", field });
}

/** A worker threw, trapped or died. Its job is lost, and the pool goes on. */
export class WorkerError extends RunError {
  override readonly name: string = "WorkerError";
}

/** A GPU gave an answer that the processor does not confirm. */
export class DeviceMismatch extends RunError {
  /** What was wrong. */
  readonly finding: string;

  constructor(finding: string) {
    super(
      `The GPU gave a wrong answer: ${finding}. Nothing from this run is kept. Search again without the GPU.`,
    );
    this.finding = finding;
  }
}

/** Escapes the characters that steer a terminal or turn text round, but for tabs and line feeds. JSON stays JSON. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u2028\u2029]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** What came in, short and on one line, to show in a message. */
export function quote(input: unknown): string {
  if (typeof input !== "string") {
    return typeof input === "object" && input !== null ? "an object" : String(input).slice(0, 40);
  }
  return printable(JSON.stringify(input.length > 40 ? `${input.slice(0, 40)}...` : input));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An {@link InputError} that says where in the input it arose. Any other error is unchanged. */
export function placed(error: unknown, place: string): unknown {
  if (!(error instanceof InputError)) return error;
  const { code, field, message } = error;
  return new InputError(`${place}: ${message}`, { code, field });
}

export function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw placed(error, place);
  }
}

export function withinAsync<T>(place: string, read: () => Promise<T>): Promise<T> {
  return read().catch((error: unknown) => Promise.reject(placed(error, place)));
}

/** Runs `read`, and blames this argument or option for an {@link InputError} that names none. */
export function inField<T>(field: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) error.field ??= field;
    throw error;
  }
}

/** Undefined where `work` throws an {@link InputError}. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Whether a caller's argument can be read as a list. Text is iterable too, and is not one. */
export function isList(given: unknown): given is Iterable<unknown> {
  return typeof given === "object" && Boolean((given as Iterable<unknown>)?.[Symbol.iterator]);
}

export function spellBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 5);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${["bytes", "kB", "MB", "GB", "TB", "PB"][power]}`;
}

/** A name from a user's file, on one line and told apart from its neighbours. */
export function shownName(name: string): string {
  return /[\p{Cc}\p{Bidi_Control}\s]/u.test(name) ? printable(JSON.stringify(name)) : name;
}
