import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { connect } from "./connection.js";
import { type JobData, prefix, queueOf, workersKey } from "./keys.js";

export interface WorkerInfo {
  id: string;
  name: string;
  version: string;
  /** How many jobs it takes at once. A worker that is finishing its last jobs takes none. */
  slots: number;
}

const beatMs = 2000;
const aliveSeconds = 10;

/** The machines' own clocks may disagree. */
const serverSeconds = async (client: Redis) => Number((await client.time())[0]);

export function openQueue(client: Redis, worker: string): Queue<JobData> {
  const queue = new Queue<JobData>(queueOf(worker), {
    connection: client,
    prefix,
    streams: { events: { maxLen: 1 } },
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  });
  // Whoever made the connection watches it.
  return queue.on("error", () => {});
}

/** Says again and again that a worker is alive. */
export async function announce(client: Redis, worker: WorkerInfo) {
  let entry = JSON.stringify(worker);
  async function beat(): Promise<void> {
    const now = await serverSeconds(client);
    await client.zadd(workersKey, now + aliveSeconds, entry);
    await client.zremrangebyscore(workersKey, "-inf", now);
  }
  await beat();
  // A beat that is missed is made up for by the next.
  const timer = setInterval(() => client.status === "ready" && beat().catch(() => {}), beatMs);
  return {
    async takeNoMore(): Promise<void> {
      const earlier = entry;
      entry = JSON.stringify({ ...worker, slots: 0 });
      await beat();
      await client.zrem(workersKey, earlier);
    },
    async withdraw(): Promise<void> {
      clearInterval(timer);
      if (client.status === "ready") await client.zrem(workersKey, entry);
    },
  };
}

export async function livingWorkers(client: Redis): Promise<WorkerInfo[]> {
  const entries = await client.zrangebyscore(workersKey, await serverSeconds(client), "+inf");
  return entries.map((entry) => JSON.parse(entry));
}

/** The workers that are alive, each with the jobs that it has in hand and that wait for it. */
export async function listWorkers(
  url: string,
): Promise<(WorkerInfo & { active: number; waiting: number })[]> {
  const client = await connect(url);
  try {
    return await Promise.all(
      (await livingWorkers(client)).map(async (worker) => {
        const queue = openQueue(client, worker.id);
        return { ...worker, active: await queue.getActiveCount(), waiting: await queue.getWaitingCount() };
      }),
    );
  } finally {
    client.disconnect();
  }
}
