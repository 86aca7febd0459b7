// The progress bar, on a terminal's standard error. It goes by a timer, so it shows for any job.

import type { SingleBar } from "cli-progress";
import type { Progress } from "../../base/work.js";

/** A job that ends sooner never loads the bar. */
const TICK_MS = 250;
/** The rate is that of about this long, since a table slows as it reaches more moves. */
const RATE_MS = 3000;
const BAR_SIZE = 24;

function clockOf(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

export class ProgressBar {
  readonly #unit: string;
  readonly #started = performance.now();
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();
  #recent = [{ at: this.#started, done: 0 }];
  #progress: Progress = { done: 0, total: Infinity };
  #loading: Promise<void> | undefined;
  #bar: SingleBar | undefined;
  #isClosed = false;

  constructor(unit: string) {
    this.#unit = unit;
  }

  async #load(): Promise<void> {
    const { SingleBar } = (await import("cli-progress")).default;
    this.#bar = new SingleBar({
      format: "{bar} {text}",
      barsize: BAR_SIZE,
      clearOnComplete: true,
      linewrap: true,
      gracefulExit: false,
    });
    this.#tick();
  }

  #text(at: number): string {
    const { done, total } = this.#progress;
    const [first] = this.#recent;
    const perSecond = (1000 * (done - first.done)) / (at - first.at);
    const spent = `${clockOf((at - this.#started) / 1000)} so far`;
    if (total === Infinity) return spent;
    const share = `${Math.floor((100 * done) / Math.max(total, 1))}%`;
    if (!(perSecond > 0)) return `${share}  ${spent}`;
    const rate = perSecond.toLocaleString("en", {
      notation: "compact",
      maximumSignificantDigits: 3,
    });
    return `${share}  ${rate} ${this.#unit}/s  ${clockOf(Math.ceil((total - done) / perSecond))} left`;
  }

  #tick(): void {
    this.#loading ??= this.#load();
    const bar = this.#bar;
    if (!bar || this.#isClosed) return;
    const at = performance.now();
    const { done, total } = this.#progress;
    while (this.#recent.length > 1 && at - this.#recent[1].at > RATE_MS) this.#recent.shift();
    this.#recent.push({ at, done });
    const share = total > 0 ? done / total : 0;
    if (bar.isActive) bar.update(share, { text: this.#text(at) });
    else bar.start(1, share, { text: this.#text(at) });
  }

  update(progress: Progress): void {
    // A job may go through stages, each with a total of its own.
    if (progress.total !== this.#progress.total)
      this.#recent = [{ at: performance.now(), done: progress.done }];
    this.#progress = progress;
  }

  /** Clears the line. The next tick draws the bar again. */
  hide(): void {
    this.#bar?.stop();
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#timer);
    this.hide();
  }
}
