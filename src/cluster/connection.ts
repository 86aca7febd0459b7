// The way to a cluster's Redis. bullmq and ioredis are optional, so they are loaded only here.

import type { Redis } from "ioredis";
import { InputError, messageOf, RunError } from "../base/errors.js";
import type { ClusterOptions } from "./options.js";

/**
 * A worker takes only its own queue's jobs. The number goes up whenever a job's or a result's
 * meaning changes, so that a worker of another version never sees the work.
 */
export const QUEUE = "grundy-v4";
/** Summaries have a version of their own, so their keys do not change with the queue's. */
export const SUMMARIES = "grundy-v1";
/** A job that fails with this before its message came from a GPU that was caught out. */
export const WRONG_DEVICE = "wrong device: ";
/** A job that fails with this before its message has bad input, and is not tried again. */
export const BAD_INPUT = "bad input: ";

export interface Connection {
  readonly bullmq: typeof import("bullmq");
  readonly client: Redis;
  /** The host and port, which is all of the URL that may be shown. */
  readonly place: string;
}

const CONNECT_MS = 4000;

function parseUrl(text = process.env.GRUNDY_REDIS_URL): URL {
  if (!text)
    throw new InputError("Give the URL of a Redis, with the option redis or in GRUNDY_REDIS_URL.");
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  // The text may hold a password, so it is not quoted.
  if (
    !url?.hostname ||
    !/^rediss?:$/.test(url.protocol) ||
    !/^\/?\d*$/.test(url.pathname) ||
    url.hash
  ) {
    throw new InputError(
      "A Redis URL is redis://HOST:PORT or rediss://HOST:PORT. A password goes before the host and an @, with its / ? # % percent-encoded.",
    );
  }
  return url;
}

/** What the replies of a managed Redis mean for a search. */
const CURES: [RegExp, string][] = [
  [
    /\b(CROSSSLOT|MOVED|CLUSTERDOWN)\b/,
    "it spreads its keys over shards (cluster mode), and a queue needs them on one. Use a Redis with cluster mode off",
  ],
  [
    /\bOOM\b/,
    "it is out of memory. Raise its maxmemory, or free some; the same command then goes on",
  ],
];

/** The cause of an error, and its cure if there is one. No part of a command is in it, and so no password. */
export function causeOf(error: unknown): string {
  const message = messageOf(error) || String((error as NodeJS.ErrnoException).code);
  const [pattern, cure] = CURES.find(([each]) => each.test(message)) ?? [];
  return pattern ? `${pattern.exec(message)?.[0]}: ${cure}` : message.replace(/\.$/, "");
}

/** No cause is attached: an error of ioredis holds its command, and so maybe the password. */
export function redisError(place: string, error: unknown): RunError {
  return new RunError(`Cannot use the Redis at ${place}: ${causeOf(error)}.`);
}

async function load<Module>(name: string, loading: Promise<Module>): Promise<Module> {
  try {
    return await loading;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new RunError(`A cluster needs the package ${name}. Run: npm install bullmq@6 ioredis@6`, {
      cause,
    });
  }
}

export async function connect({ redis, onNotice }: ClusterOptions): Promise<Connection> {
  const url = parseUrl(redis);
  const place = `${url.hostname}:${url.port || 6379}`;
  const { Redis } = await load("ioredis", import("ioredis"));
  const bullmq = await load("bullmq", import("bullmq"));
  // BullMQ needs commands to wait through a lost connection for ever, so only the first is timed.
  const client = new Redis(url.href, {
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(100 * tries, 1000),
    // After a failover the old primary is a replica, and the address leads to the new one. 2 sends the command again.
    reconnectOnError: ({ message }) => (/\bREADONLY\b/.test(message) ? 2 : false),
  });
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    const info = await new Promise<string>((resolve, reject) => {
      timer = setTimeout(
        () => reject(new Error(`no answer in ${CONNECT_MS / 1000} seconds`)),
        CONNECT_MS,
      );
      client.on("error", reject);
      client.info().then(resolve, reject);
    });
    if (/^role:slave/m.test(info))
      throw new Error("it is a replica, which takes no writes. Give the URL of its primary");
    const [, policy = "noeviction"] = /^maxmemory_policy:(\S+)/m.exec(info) ?? [];
    if (policy !== "noeviction")
      throw new Error(`its maxmemory-policy is ${policy}, and BullMQ needs noeviction`);
  } catch (error) {
    client.disconnect();
    throw redisError(place, error);
  } finally {
    clearTimeout(timer);
  }
  let isLost = false;
  client.on("reconnecting", () => {
    if (!isLost) onNotice?.(`Lost the Redis at ${place}. Waiting for it.`);
    isLost = true;
  });
  client.on("ready", () => {
    if (isLost) onNotice?.(`The Redis at ${place} is back.`);
    isLost = false;
  });
  return { bullmq, client, place };
}
