/** How much a device is given at once. None of it changes a result. */
export interface Sizes {
  readonly threads: number;
  /** The walks that one submit can hand over. A thread that finds no room waits for the next. */
  readonly handed: number;
  /** The steps that one game may take, before the processor is left to finish it. */
  readonly budget: number;
}

export interface GpuOptions {
  readonly onNotice?: (notice: string) => void;
  /** Hears what `--explain` prints. */
  readonly onExplain?: (note: string) => void;
  /** Replaces the sizes that suit the device. */
  readonly sizes?: Partial<Sizes & { firstChunk: number; sampleShare: number }>;
}
