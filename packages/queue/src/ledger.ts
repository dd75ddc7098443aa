import { setImmediate } from "node:timers/promises";
import { CoachError, messageOf } from "@skills-coach/core";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { createUploader, type Packed, pack } from "./files.js";
import { collected, filesKey, type JobData, type Outcome, prefix, queueName, resultsKey } from "./keys.js";

interface Pending {
  /** Set once the server has the job. */
  id?: string;
  packed: Packed;
  urgent: boolean;
  losses: number;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

const mostLosses = 5;

/** The jobs of one run that have no result yet. The server may forget any of them, so this is what counts. */
export function openLedger(client: Redis, run: string) {
  const queue = new Queue<JobData>(queueName, {
    connection: client,
    prefix,
    streams: { events: { maxLen: 1 } },
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  });
  // The dispatcher watches the connection.
  queue.on("error", () => {});
  const files = createUploader(client, run);
  const results = resultsKey(run);
  const pending = new Set<Pending>();
  const repeats = new Map<string, number>();
  let failure: unknown;

  /** A worker writes the result before its job goes. Asked in this order, a job with neither is truly absent. */
  async function stateOf(id: string): Promise<"absent" | "collected" | "under way"> {
    const [exists, hasResult, length] = await Promise.all([
      client.exists(queue.toKey(id)),
      client.hexists(results, id),
      client.hstrlen(results, id),
    ]);
    if (hasResult) return length === collected.length ? "collected" : "under way";
    return exists ? "under way" : "absent";
  }

  async function add(id: string, { packed, urgent }: Pending): Promise<void> {
    await files.upload(packed);
    if (!failure) await queue.add("job", { run, payload: packed.payload }, { jobId: id, lifo: urgent });
  }

  /** A key whose result was collected before, and so was an error, starts a new job. */
  async function start(key: string, job: Pending): Promise<void> {
    for (let repeat = repeats.get(key) ?? 0; !job.id; repeat++) {
      repeats.set(key, repeat + 1);
      const id = `${run}-${key}-${repeat}`;
      const state = await stateOf(id);
      if (state === "absent") await add(id, job);
      if (state !== "collected") job.id = id;
    }
  }

  const started = () => [...pending].flatMap((job) => (job.id ? [{ id: job.id, job }] : []));

  function fail(error: unknown): void {
    failure ??= error;
    for (const job of pending) job.reject(failure);
  }

  return {
    fail,
    failure: () => failure,

    send: (key: string, payload: unknown, { urgent = false } = {}) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        const job = { packed: pack(payload), urgent, losses: 0, resolve, reject };
        pending.add(job);
        start(key, job).catch((error) =>
          fail(new CoachError("model", `The queue took no job: ${messageOf(error)}`)),
        );
      }),

    async collect(): Promise<void> {
      const jobs = started();
      if (jobs.length === 0) return;
      const texts = await client.hmget(results, ...jobs.map(({ id }) => id));
      const saved: string[] = [];
      for (const [index, { id, job }] of failure ? [] : jobs.entries()) {
        const text = texts[index];
        if (!text) continue;
        const outcome: Outcome = JSON.parse(text);
        pending.delete(job);
        saved.push(id, collected);
        if ("error" in outcome) job.reject(new CoachError(outcome.error.kind, outcome.error.message));
        else job.resolve(outcome.value);
      }
      // The callers save their results first, so that a kill at any moment loses none.
      await setImmediate();
      if (saved.length > 0) await client.hset(results, ...saved);
    },

    /** Adds again what a restart of the server lost, and what workers gave up on. */
    async replaceLost(): Promise<void> {
      const jobs = started();
      const states = await Promise.all(jobs.map(({ id }) => stateOf(id)));
      const lost = jobs.filter((_, index) => states[index] === "absent");
      if (lost.length > 0) files.forget();
      for (const { id, job } of lost) {
        if (++job.losses <= mostLosses) await add(id, job);
        else
          fail(new CoachError("model", `A job was lost ${mostLosses} times. The workers' logs may say why.`));
      }
    },

    /** The results of jobs that are under way stay, for a resumed run to collect. */
    async tidy(): Promise<void> {
      await Promise.all(started().map(({ id }) => queue.remove(id)));
      await client.del(filesKey(run), ...(pending.size === 0 ? [results] : []));
    },
  };
}
