export interface ClusterOptions {
  /** A `redis://` or `rediss://` URL; by default that of `GRUNDY_REDIS_URL`. */
  readonly redis?: string;
  /** Hears of waits and lost connections. */
  readonly onNotice?: (notice: string) => void;
}
