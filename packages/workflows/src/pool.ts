import { randomUUID } from "node:crypto";
import type { Model } from "@skills-coach/core";
import { createBudget, keyVariables } from "@skills-coach/models";
import type { Dispatcher } from "@skills-coach/queue";
import { openCache, openCheckpoints, type Resumable } from "@skills-coach/run-manager";
import pLimit from "p-limit";
import type { CoachOptions } from "./options.js";

export type Pool = ReturnType<typeof openPool>;

/** With a few more jobs than slots, no worker waits for its next one to arrive. */
const jobsPerSlot = 1.5;

/** What the runs of one command share: the slots for rollouts, the budget, the connections and the stores. */
export function openPool(runsDir: string, resumed: Resumable | undefined, options: CoachOptions) {
  const { config, env = process.env, signal, onEvent } = options;
  const { execution, budget: caps } = config;
  const id = resumed?.resume.checkpoint ?? randomUUID();
  const secrets = [...keyVariables, ...config.sandbox.variables].flatMap((name) => env[name] || []);
  const checkpoints = openCheckpoints(runsDir, id, secrets);
  const cache = execution.cache ? openCache(runsDir, { run: id, secrets }) : undefined;
  const limit = pLimit(execution.parallel_execution ? execution.concurrency : 1);
  const budget =
    options.budget ??
    createBudget(
      {
        maxCostUsd: caps.max_cost,
        maxTokens: caps.max_tokens,
        maxRollouts: caps.max_rollouts ?? Number.POSITIVE_INFINITY,
      },
      (spend) => onEvent?.({ type: "spend", ...spend }),
    );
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
    /** One for each model, so that all runs slow down together when its provider is strained. */
    connections: new Map<string, Promise<Model>>(),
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
