import { randomUUID } from "node:crypto";
import type { Dispatcher } from "@skills-coach/queue";
import { openCache, openCheckpoints, type Resumable } from "@skills-coach/run-manager";
import pLimit from "p-limit";
import { noConnections } from "./actors.js";
import type { CoachOptions } from "./options.js";
import { knownSecrets } from "./secrets.js";
import { openBudget } from "./spending.js";

export type Pool = ReturnType<typeof openPool>;

/** With a few more jobs than slots, no worker waits for its next one to arrive. */
const jobsPerSlot = 1.5;

/** What the runs of one command share: the slots for rollouts, the budget, the connections and the stores. */
export function openPool(runsDir: string, resumed: Resumable | undefined, options: CoachOptions) {
  const { config, signal, onEvent } = options;
  const { execution } = config;
  const id = resumed?.resume.checkpoint ?? randomUUID();
  const secrets = knownSecrets(options);
  const checkpoints = openCheckpoints(runsDir, id, secrets);
  const cache = execution.cache
    ? openCache(runsDir, { run: id, secrets, megabytes: execution.cache_megabytes })
    : undefined;
  const limit = pLimit(execution.parallel_execution ? execution.concurrency : 1);
  const budget = options.budget ?? openBudget(options);
  budget.restore(checkpoints.paidBefore());

  let dispatcher: Promise<Dispatcher> | undefined;
  async function openQueue({ url, concurrency }: NonNullable<CoachOptions["queue"]>): Promise<Dispatcher> {
    const { openDispatcher } = await import("@skills-coach/queue");
    function onSlots(slots: number): void {
      limit.concurrency = concurrency ?? Math.ceil(slots * jobsPerSlot);
    }
    return openDispatcher({ url, run: id }, { onSlots, signal, onEvent });
  }

  return {
    ...{ id, runsDir, resumed, secrets, checkpoints, cache, limit, budget },
    connections: noConnections(),
    /** Connects on first use. Without a queue in the options there is none. */
    dispatcher() {
      dispatcher ??= options.queue && openQueue(options.queue);
      return dispatcher;
    },
    async close(): Promise<void> {
      checkpoints.close();
      cache?.close();
      await (await dispatcher?.catch(() => undefined))?.close();
    },
  };
}
