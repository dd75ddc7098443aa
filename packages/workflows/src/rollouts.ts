import { setImmediate } from "node:timers/promises";
import {
  CoachError,
  type Model,
  type Rollout,
  type ScoredRollout,
  type Skill,
  type Task,
} from "@skills-coach/core";
import { scoreRollout } from "@skills-coach/evaluator";
import { type Agent, execute } from "@skills-coach/executor";
import type { Budget } from "@skills-coach/models";
import type { Cache, Run } from "@skills-coach/run-manager";
import { hashSkill, hashTree } from "@skills-coach/skill-files";
import pLimit from "p-limit";
import type { Actors } from "./actors.js";
import type { Environment } from "./environment.js";
import type { CoachOptions } from "./options.js";

interface Parts {
  actors: Actors | null;
  judge: Model | null;
  budget: Budget;
  cache?: Cache;
  environment: Environment;
  journal: Run["journal"];
}

export interface Manner {
  temperature: number;
  others?: readonly Skill[];
  /** Keeps two arms with the same content from sharing their rollouts. */
  salt?: string;
  keepWorkspace?: boolean;
}

/** After this many errors in a row the provider is taken to be down. */
const errorsInARow = 6;

/** The one place where rollouts are queued, cached, retried, scored, counted and journaled. */
export function createRollouts(
  { actors, judge, budget, cache, environment, journal }: Parts,
  options: CoachOptions,
) {
  const { config, signal, onEvent } = options;
  const { execution, training_free_grpo: grpo } = config;
  const { sandbox } = environment;
  const limit = pLimit(execution.parallel_execution ? execution.concurrency : 1);
  const counts = { cached: 0 };
  let streak: string[] = [];

  async function perform(
    skill: Skill | null,
    task: Task,
    trial: number,
    agent: Agent | undefined,
    manner?: Manner,
  ): Promise<Rollout> {
    const seconds = task.command
      ? Math.min(execution.timeout_per_command, execution.timeout_per_task)
      : execution.timeout_per_task;
    const nodeModules = task.command || agent?.skillsFolder ? await environment.nodeModules() : undefined;
    const { others, keepWorkspace } = manner ?? {};
    return execute(
      { skill, task, trial, others },
      { agent, sandbox, nodeModules, timeoutMs: seconds * 1000, keepWorkspace, signal, onEvent },
    );
  }

  async function score(task: Task, rollout: Rollout): Promise<ScoredRollout> {
    const once = () => scoreRollout({ task, rollout }, { judge, sandbox, signal });
    const scored = await once();
    // When only the scoring failed, the work need not be paid for again.
    return scored.score === null && rollout.status !== "error" ? once() : scored;
  }

  function rolloutsOf(manner: Manner) {
    const agent = actors?.agentAt(manner.temperature);
    const { temperature, salt, others = [], keepWorkspace } = manner;
    const conditions = [
      actors?.identity,
      temperature,
      salt,
      others.map(hashSkill),
      config.sandbox,
      execution.timeout_per_task,
    ];
    const done = new Map<string, Promise<ScoredRollout>>();

    async function obtain(skill: Skill | null, shelf: string, task: Task, trial: number): Promise<Rollout> {
      signal?.throwIfAborted();
      const { prompt, files, setup, replies, tools, maxTurns, timeoutSeconds, stopOnLoad } = task;
      const key = [
        conditions,
        prompt,
        hashTree(files),
        setup,
        replies,
        tools,
        maxTurns,
        timeoutSeconds,
        stopOnLoad,
        trial,
      ];
      // A plain command costs nothing, and depends on this machine.
      const store = task.command || keepWorkspace ? undefined : cache;
      const saved = store?.findRollout(shelf, key);
      if (saved) {
        counts.cached++;
        return { ...saved, taskId: task.id };
      }
      if (streak.length >= errorsInARow) {
        throw new CoachError(
          "outage",
          `${errorsInARow} rollouts in a row ended in errors. The last: ${streak.at(-1)}`,
        );
      }
      if (!task.command) budget.startRollout();
      let rollout = await perform(skill, task, trial, agent, manner);
      if (rollout.status === "error" && execution.max_retries > 0)
        rollout = await perform(skill, task, trial, agent, manner);
      streak = rollout.status === "error" ? [...streak, rollout.error ?? ""] : [];
      store?.keepRollout(shelf, key, rollout);
      return rollout;
    }

    async function run(
      skill: Skill | null,
      shelf: string,
      task: Task,
      trial: number,
    ): Promise<ScoredRollout> {
      const rollout = await limit(async () => score(task, await obtain(skill, shelf, task, trial)));
      // The next request goes out first, and the books are kept while it is under way.
      await setImmediate();
      if (rollout.score === null && !task.command) budget.countError();
      journal({ type: "rollout", skill: shelf, ...rollout, outputs: [...rollout.outputs.keys()] });
      onEvent?.({ type: "spend", ...budget.spend() });
      onEvent?.({ type: "step" });
      return rollout;
    }

    /** Nothing is run twice: a skill, task and trial that come again get the rollout that they had. */
    return (skill: Skill | null, task: Task, trial: number): Promise<ScoredRollout> => {
      const shelf = skill ? hashSkill(skill) : "no-skill";
      const id = `${shelf} ${task.id} ${trial}`;
      const rollout = done.get(id) ?? run(skill, shelf, task, trial);
      done.set(id, rollout);
      return rollout;
    };
  }

  return {
    counts,
    rolloutsOf,
    training: rolloutsOf({ temperature: grpo.temperature_learning }),
    testing: rolloutsOf({ temperature: grpo.temperature_eval }),
    /** A rollout by another agent, which is neither counted nor cached. */
    attempt: async (skill: Skill, task: Task, agent: Agent) =>
      score(task, await perform(skill, task, 0, agent)),
  };
}
