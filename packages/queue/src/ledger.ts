import { setImmediate } from "node:timers/promises";
import { CoachError, messageOf } from "@skills-coach/core";
import type { Redis } from "ioredis";
import { createUploader, type Packed, pack, unpack } from "./files.js";
import { collected, filesKey, type Outcome, outputsKey, resultsKey, sizesKey } from "./keys.js";
import type { Member, Roster } from "./roster.js";

export interface Routing {
  urgent?: boolean;
  /** A worker died while it had the job, so what it spent on it will never be told. */
  onAbandoned?(): void;
  /** The workers that must not be given the job, by id. If only they are left, it fails with `whenNoneLeft`. */
  avoid?: { ids: ReadonlySet<string>; whenNoneLeft(): unknown };
}

interface Pending extends Routing {
  /** Set once the server has been asked about the job. */
  id?: string;
  worker?: Member;
  packed: Packed;
  losses: number;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

const mostLosses = 5;

/** The jobs of one run that have no result yet. The server may forget any of them, so this is what counts. */
export function openLedger(client: Redis, run: string, roster: Roster) {
  const files = createUploader(client, run);
  const results = resultsKey(run);
  const pending = new Set<Pending>();
  const repeats = new Map<string, number>();
  let failure: unknown;

  /** A worker writes the result before its job goes. Asked in this order, a job with neither is truly absent. */
  async function stateOf(id: string, workers: readonly Member[]) {
    const [holds, hasResult, length] = await Promise.all([
      Promise.all(workers.map(({ queue }) => client.exists(queue.toKey(id)))),
      client.hexists(results, id),
      client.hstrlen(results, id),
    ]);
    const worker = workers.find((_, index) => holds[index]);
    return { worker, isCollected: hasResult && length === collected.length, isAbsent: !hasResult && !worker };
  }

  /** The worker that had it before, since that one may still be on it, or else the least busy. */
  function choose(job: Pending): Member | undefined {
    const willing = roster.all().filter(({ id, slots }) => slots > 0 && !job.avoid?.ids.has(id));
    const loadOf = (member: Member) =>
      ([...pending].filter(({ worker }) => worker === member).length + 1) / member.slots;
    return (
      willing.find((member) => member === job.worker) ?? willing.sort((a, b) => loadOf(a) - loadOf(b))[0]
    );
  }

  /** With no worker alive the job stays absent, and is tried again at the next audit. */
  async function add(id: string, job: Pending): Promise<void> {
    const worker = choose(job);
    job.worker = worker;
    if (!worker && job.avoid && roster.all().some(({ slots }) => slots > 0)) {
      pending.delete(job);
      job.reject(job.avoid.whenNoneLeft());
    }
    if (!worker) return;
    await files.upload(job.packed);
    if (!failure)
      await worker.queue.add("job", { run, payload: job.packed.payload }, { jobId: id, lifo: job.urgent });
  }

  /** A key whose result was collected before, and so was an error, starts a new job. */
  async function start(key: string, job: Pending): Promise<void> {
    for (let repeat = repeats.get(key) ?? 0; !job.id; repeat++) {
      repeats.set(key, repeat + 1);
      const id = `${run}-${key}-${repeat}`;
      const { worker, isAbsent, isCollected } = await stateOf(id, roster.all());
      job.worker = worker;
      if (isAbsent) await add(id, job);
      if (!isCollected) job.id = id;
    }
  }

  const started = () => [...pending].flatMap((job) => (job.id ? [{ id: job.id, job }] : []));

  function fail(error: unknown): void {
    failure ??= error;
    for (const job of pending) job.reject(failure);
  }

  async function deliver(id: string, job: Pending, outcome: Outcome): Promise<void> {
    if ("error" in outcome) job.reject(new CoachError(outcome.error.kind, outcome.error.message));
    else {
      const lost = (error: unknown) =>
        job.reject(new CoachError("outage", `A result was lost: ${messageOf(error)}`));
      await unpack(outcome.value, (hash) => client.hgetBuffer(outputsKey(id), hash)).then(job.resolve, lost);
    }
    pending.delete(job);
  }

  return {
    fail,
    failure: () => failure,

    send: (key: string, payload: unknown, routing: Routing = {}) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        const job: Pending = { ...routing, packed: pack(payload), losses: 0, resolve, reject };
        pending.add(job);
        start(key, job).catch((error) =>
          fail(new CoachError("model", `The queue took no job: ${messageOf(error)}`)),
        );
      }),

    async collect(): Promise<void> {
      const jobs = started();
      if (jobs.length === 0) return;
      const texts = await client.hmget(results, ...jobs.map(({ id }) => id));
      const done = (failure ? [] : jobs).flatMap((job, index) =>
        texts[index] ? { ...job, text: texts[index] } : [],
      );
      if (done.length === 0) return;
      await Promise.all(done.map(({ id, job, text }) => deliver(id, job, JSON.parse(text))));
      // The callers save their results first, so that a kill at any moment loses none.
      await setImmediate();
      const ids = done.map(({ id }) => id);
      // The outputs go first: a server that is full takes nothing else until they have.
      await Promise.all([
        client.del(ids.map(outputsKey)),
        client.hdel(sizesKey(run), ...ids),
        client
          .hset(results, ...ids.flatMap((id) => [id, collected]))
          .catch(() => client.hdel(results, ...ids)),
      ]);
    },

    /** Adds again what a restart of the server lost, and what a worker that is gone or gave up had. */
    async replaceLost(): Promise<void> {
      const jobs = started();
      const states = await Promise.all(
        jobs.map(({ id, job: { worker } }) => stateOf(id, worker && roster.has(worker) ? [worker] : [])),
      );
      const lost = jobs.filter((_, index) => states[index]?.isAbsent);
      if (lost.some(({ job }) => job.worker)) files.forget();
      for (const { id, job } of lost) {
        if (job.worker && job.worker.slots > 0 && !roster.has(job.worker)) job.onAbandoned?.();
        if (!job.worker || ++job.losses <= mostLosses) await add(id, job);
        else
          fail(new CoachError("model", `A job was lost ${mostLosses} times. The workers' logs may say why.`));
      }
    },

    /** The results of jobs that are under way stay, for a resumed run to collect. */
    async tidy(): Promise<void> {
      await Promise.all(started().map(({ id, job }) => job.worker?.queue.remove(id)));
      await client.del(filesKey(run), ...(pending.size === 0 ? [results, sizesKey(run)] : []));
    },
  };
}
