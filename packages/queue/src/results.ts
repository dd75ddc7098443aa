import { setTimeout as delay } from "node:timers/promises";
import { messageOf, sum } from "@skills-coach/core";
import type { Redis } from "ioredis";
import type { Packed } from "./files.js";
import { keptSeconds, type Outcome, outputsKey, resultsKey, sizesKey } from "./keys.js";

const mostInFlight = 32 * 2 ** 20;
/** A run that was killed collects nothing, and its results have to be stored all the same. */
const patienceMs = 30_000;
const longestTryMs = 3_600_000;

/** Counts a result in, if it fits beside those that wait or is the only one. */
const reserve = `
  local total = 0
  for _, size in ipairs(redis.call("HVALS", KEYS[1])) do total = total + size end
  if total > 0 and total + ARGV[2] > tonumber(ARGV[3]) then return 0 end
  redis.call("HSET", KEYS[1], ARGV[1], ARGV[2])
  redis.call("EXPIRE", KEYS[1], ARGV[4])
  return 1`;

async function memoryLimit(client: Redis): Promise<number> {
  return Number(/^maxmemory:(\d+)/m.exec(await client.info("memory"))?.[1]) || Number.POSITIVE_INFINITY;
}

/**
 * Stores a job's result apart from the job, so that it arrives even if a restart made the server forget the job.
 * It was paid for, so the worker keeps it and tries again for as long as the server is full.
 */
export async function storeResult(
  client: Redis,
  { run, id }: { run: string; id: string },
  result: { outcome: Outcome; contents: Packed["contents"] },
  notice: (message: string) => void,
): Promise<void> {
  let { outcome } = result;
  const contents = new Map(result.contents.flatMap((tree) => [...tree]));
  const size = sum([...contents.values()].map(({ length }) => length));
  const limit = size > 2 ** 16 ? await memoryLimit(client) : undefined;
  // The server holds a value twice while it takes it in.
  if (limit && size > limit / 2) {
    outcome = {
      error: {
        kind: "budget",
        message: "A result is too large for the queue's server. Raise its maxmemory.",
      },
    };
    contents.clear();
  }

  const began = performance.now();
  async function write(): Promise<void> {
    const room = Math.min(mostInFlight, (limit ?? 0) / 4);
    while (limit && performance.now() - began < patienceMs) {
      if (await client.eval(reserve, 1, sizesKey(run), id, size, room, keptSeconds)) break;
      await delay(50);
    }
    await Promise.all([...contents].map(([hash, content]) => client.hset(outputsKey(id), hash, content)));
    await Promise.all([
      client.hsetnx(resultsKey(run), id, JSON.stringify(outcome)),
      client.expire(resultsKey(run), keptSeconds),
      contents.size > 0 && client.expire(outputsKey(id), keptSeconds),
    ]);
  }

  for (let attempt = 0; ; attempt++) {
    try {
      return await write();
    } catch (error) {
      if (client.status === "end" || performance.now() - began > longestTryMs) throw error;
      if (attempt === 0) notice(`A result waits here until the server takes it: ${messageOf(error)}`);
      await client.del(outputsKey(id));
      await delay(Math.min(5000, 200 * 2 ** attempt));
    }
  }
}
