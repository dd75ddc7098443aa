import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { type Paid, sum } from "@skills-coach/core";
import { keyedLog } from "./keyed-log.js";
import { makeRunsFolder } from "./run-folder.js";

interface Entry {
  part: string;
  value?: unknown;
  paid?: Paid;
}

/** What one run has finished, exactly, so that going through the run again need not pay for any of it. */
export interface Checkpoint {
  /** Sees what was kept before the run was resumed. */
  find<T>(key: unknown): T | undefined;
  keep(key: unknown, value: unknown, paid?: Paid): void;
  /** Notes what work cost that has to be done again. */
  waste(paid: Paid): void;
  paidBefore(): Paid;
}

/** A run folder is redacted, so that it can be shared. This is not, and so lies beside the runs like the cache. */
export const checkpointFile = (runsDir: string, id: string) => join(runsDir, "checkpoints", `v1-${id}.log`);

function total(entries: readonly Entry[]): Paid {
  return {
    usages: entries.flatMap(({ paid }) => paid?.usages ?? []),
    rollouts: sum(entries.map(({ paid }) => paid?.rollouts ?? 0)),
  };
}

/** The runs of a batch share one file, and each has a named part of it. Nothing is written before `start`. */
export function openCheckpoints(runsDir: string, id: string, secrets?: readonly string[]) {
  const log = keyedLog(checkpointFile(runsDir, id), secrets);
  const costs = Array.from(log.values(), (entry): Entry => ({ ...Object(entry), value: undefined }));
  const costsByPart = Map.groupBy(costs, ({ part }) => part);
  return {
    start(): void {
      makeRunsFolder(runsDir, "checkpoints");
      log.keep(randomUUID(), { startedAt: new Date().toISOString() });
    },
    paidBefore: () => total(costs),
    part: (part: string): Checkpoint => ({
      find: (key) => Object(log.find([part, key])).value,
      keep: (key, value, paid) => void log.keep([part, key], { part, value, paid }),
      waste: (paid) => void log.keep(randomUUID(), { part, paid }),
      paidBefore: () => total(costsByPart.get(part) ?? []),
    }),
    close: log.close,
  };
}
