import { randomUUID } from "node:crypto";
import { sum } from "@skills-coach/core";
import type { Redis } from "ioredis";
import { workersKey } from "./keys.js";

const beatMs = 2000;
const aliveSeconds = 15;

/** The machines' own clocks may disagree. */
const serverSeconds = async (client: Redis) => Number((await client.time())[0]);

/** Says again and again that a worker with this many slots is alive. Returns the function that takes it back. */
export async function announce(client: Redis, slots: number): Promise<() => Promise<unknown>> {
  const name = `${slots} ${randomUUID()}`;
  async function beat(): Promise<void> {
    const now = await serverSeconds(client);
    await client.zadd(workersKey, now + aliveSeconds, name);
    await client.zremrangebyscore(workersKey, "-inf", now);
  }
  await beat();
  // A beat that is missed is made up for by the next.
  const timer = setInterval(() => client.status === "ready" && beat().catch(() => {}), beatMs);
  return () => {
    clearInterval(timer);
    return client.zrem(workersKey, name);
  };
}

/** How many jobs the living workers take at once. */
export async function countSlots(client: Redis): Promise<number> {
  const names = await client.zrangebyscore(workersKey, await serverSeconds(client), "+inf");
  return sum(names.map((name) => Number.parseInt(name, 10)));
}
