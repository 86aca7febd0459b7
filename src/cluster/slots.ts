// How many chunks the workers can run at once. Each worker renews an entry in a sorted set, scored
// by the Redis's own clock. Listing the clients instead is often forbidden, and sees other databases.

import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import { QUEUE } from "./connection.js";

const KEY = `${QUEUE}:workers`;
const RENEW_MS = 2000;
const LASTS_SECONDS = 10;

async function secondsAt(client: Redis): Promise<number> {
  return Number((await client.time())[0]);
}

/** Keeps a worker counted, until the result is called. */
export async function enrol(
  client: Redis,
  slots: number,
  onError: (error: unknown) => void,
): Promise<() => Promise<unknown>> {
  const entry = `${slots} ${randomUUID()}`;
  async function renew(): Promise<void> {
    const now = await secondsAt(client);
    await client.zremrangebyscore(KEY, "-inf", now);
    await client.zadd(KEY, now + LASTS_SECONDS, entry);
    await client.expire(KEY, LASTS_SECONDS);
  }
  await renew();
  const timer = setInterval(() => client.status === "ready" && renew().catch(onError), RENEW_MS);
  return () => {
    clearInterval(timer);
    return client.zrem(KEY, entry).catch(() => {});
  };
}

export async function countSlots(client: Redis): Promise<number> {
  const entries = await client.zrangebyscore(KEY, await secondsAt(client), "+inf");
  return entries.reduce((sum, entry) => sum + (Number.parseInt(entry, 10) || 1), 0);
}
