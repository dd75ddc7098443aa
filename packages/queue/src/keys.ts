import type { ErrorKind } from "@skills-coach/core";

/** Everything that we store starts with this, and carries the format's version. */
export const prefix = "skills-coach:v2";

/** Each worker has a queue of its own, so that a run can choose who does a job. */
export const queueOf = (worker: string) => `jobs-${worker}`;

export const workersKey = `${prefix}:workers`;
export const filesKey = (run: string) => `${prefix}:files:${run}`;
export const resultsKey = (run: string) => `${prefix}:results:${run}`;
/** The files in one job's result, and the size of each result that its run has yet to collect. */
export const outputsKey = (job: string) => `${prefix}:outputs:${job}`;
export const sizesKey = (run: string) => `${prefix}:sizes:${run}`;

/** What a killed run leaves behind waits this long for it to be resumed. */
export const keptSeconds = 7 * 24 * 3600;

/** The payload of a job and the value of a result are JSON in which each file tree is a hash. */
export interface JobData {
  run: string;
  payload: string;
}

/** Stands where a result was, so that a second run of its job is seen to be needless. */
export const collected = "";

export type Outcome = { value: string } | { error: { kind: ErrorKind; message: string } };
