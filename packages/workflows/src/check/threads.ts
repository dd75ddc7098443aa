import { once } from "node:events";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Listings } from "@skills-coach/skill-files";
import { type CheckJob, type JobOutcome, type JobSettings, jobRunner } from "./check-job.js";

/** What every thread is given. `next` is in shared memory, and holds the number of the first job that nobody has. */
export interface Share {
  jobs: readonly CheckJob[];
  settings: JobSettings;
  next: Int32Array;
}

type Done = [index: number, outcome: JobOutcome][];

/** A thread has to load and warm up the rules for itself, which takes as long as checking about this many skills. */
const jobsPerThread = 100;
/** Each holds its own parsers, at about 150 MB. */
const mostThreads = 6;

export async function takeJobs(
  { jobs, settings, next }: Share,
  { listings, signal }: { listings?: Listings; signal?: AbortSignal } = {},
): Promise<Done> {
  const run = await jobRunner(settings, listings);
  const done: Done = [];
  for (;;) {
    signal?.throwIfAborted();
    const index = Atomics.add(next, 0, 1);
    const job = jobs[index];
    if (!job) return done;
    done.push([index, await run(job)]);
  }
}

/** Does the jobs on this thread, and on others where there are enough. The outcomes are in the jobs' order. */
export async function runJobs(
  jobs: readonly CheckJob[],
  settings: JobSettings,
  options: { threads?: number; listings?: Listings; signal?: AbortSignal },
): Promise<JobOutcome[]> {
  const worthwhile = Math.min(availableParallelism(), mostThreads, Math.floor(jobs.length / jobsPerThread));
  const workerData: Share = { jobs, settings, next: new Int32Array(new SharedArrayBuffer(4)) };
  const workers = Array.from(
    { length: (options.threads ?? worthwhile) - 1 },
    // `#check-thread` is mapped in package.json, so that a bundle can carry its own.
    () => new Worker(createRequire(import.meta.url).resolve("#check-thread"), { workerData, execArgv: [] }),
  );
  try {
    const theirs = workers.map(async (worker): Promise<Done> => (await once(worker, "message"))[0]);
    const done = await Promise.all([...theirs, takeJobs(workerData, options)]);
    return done
      .flat()
      .sort(([a], [b]) => a - b)
      .map(([, outcome]) => outcome);
  } finally {
    for (const worker of workers) void worker.terminate();
  }
}
