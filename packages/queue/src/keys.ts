import type { ErrorKind } from "@skills-coach/core";

/** Everything that we store starts with this, and carries the format's version. */
export const prefix = "skills-coach:v1";
export const queueName = "jobs";

export const workersKey = `${prefix}:workers`;
export const filesKey = (run: string) => `${prefix}:files:${run}`;
export const resultsKey = (run: string) => `${prefix}:results:${run}`;

/** What a killed run leaves behind waits this long for it to be resumed. */
export const keptSeconds = 7 * 24 * 3600;

export interface JobData {
  run: string;
  /** JSON in which each file tree is a hash. */
  payload: string;
}

/** Stands where a result was, so that a second run of its job is seen to be needless. */
export const collected = "";

export type Outcome = { value: unknown } | { error: { kind: ErrorKind; message: string } };
