import { setImmediate } from "node:timers/promises";
import {
  CoachError,
  type Model,
  type ModelReply,
  type Rollout,
  type ScoredRollout,
  type Skill,
  type Task,
  type Usage,
} from "@skills-coach/core";
import { scoreRollout } from "@skills-coach/evaluator";
import type { Agent } from "@skills-coach/executor";
import type { Budget } from "@skills-coach/models";
import { digest, reviveRollout, type StoredRollout, storeRollout } from "@skills-coach/run-manager";
import { hashSkill, hashTree } from "@skills-coach/skill-files";
import type { Environment } from "./environment.js";
import type { CoachOptions } from "./options.js";
import { executeHere, type Order, type Performer } from "./performer.js";
import type { Pool } from "./pool.js";
import type { Recorder } from "./recorder.js";

interface Parts {
  performer: Performer | null;
  judge: Model | null;
  budget: Budget;
  pool: Pool;
  environment: Environment;
  recorder: Recorder;
}

export interface Manner extends Pick<Order, "temperature" | "others" | "keepWorkspace"> {
  /** Keeps two arms with the same content from sharing their rollouts. */
  salt?: string;
}

type Kept = StoredRollout & { cached?: boolean };
type Scoring = Pick<ScoredRollout, "status" | "error" | "score" | "results">;

/** After this many errors in a row the provider is taken to be down. */
const errorsInARow = 6;

/** What of a task an agent gets to see. */
function setupOf({ prompt, files, setup, replies, tools, maxTurns, timeoutSeconds, stopOnLoad }: Task) {
  return [prompt, hashTree(files), setup, replies, tools, maxTurns, timeoutSeconds, stopOnLoad];
}

/** The one place where rollouts are queued, cached, retried, scored, counted and journaled. */
export function createRollouts(
  { performer, judge, budget, pool, environment, recorder }: Parts,
  options: CoachOptions,
) {
  const { config, signal, onEvent } = options;
  const { execution, training_free_grpo: grpo } = config;
  const counts = { cached: 0, attempts: 0 };
  let streak = 0;
  /** What stopped one rollout would stop those that wait behind it. */
  let stop: unknown;

  async function perform(order: Order, key: string): Promise<{ rollout: Rollout; usages: Usage[] }> {
    const agent = order.task.command ? null : performer;
    // A second attempt takes up the first one's conversation, and pays only for the rest.
    const replies = new Map<string, ModelReply>();
    const through = agent?.showsReplies(order.task)
      ? (model: Model) => recorder.recording(model, key, replies)
      : undefined;
    const usages: Usage[] = [];
    async function once(): Promise<Rollout> {
      const rollout = await (agent?.perform(order, { key, through }) ??
        executeHere(order, { environment }, options));
      if (!through) usages.push(rollout.usage);
      return rollout;
    }
    const first = await once();
    return { rollout: first.status === "error" && execution.max_retries > 0 ? await once() : first, usages };
  }

  async function performAndKeep(order: Order, key: string): Promise<Rollout> {
    const isCounted = !order.task.command;
    if (isCounted && stop) throw stop;
    if (isCounted) budget.startRollout();
    const { rollout, usages } = await perform(order, key);
    const erred = rollout.status === "error";
    (erred ? recorder.keepFailure : recorder.keep)(key, storeRollout(rollout), {
      usages,
      rollouts: Number(isCounted),
    });
    if (isCounted) streak = erred ? streak + 1 : 0;
    if (streak >= errorsInARow)
      stop ??= new CoachError(
        "outage",
        `${errorsInARow} rollouts in a row ended in errors. The last: ${rollout.error}`,
      );
    return rollout;
  }

  async function score(task: Task, rollout: Rollout, scope: string): Promise<ScoredRollout> {
    const deps = { judge: judge && recorder.recording(judge, scope), sandbox: environment.sandbox, signal };
    const once = () => scoreRollout({ task, rollout }, deps);
    // The other checks cost nothing and always give the same result.
    const mayVary = task.checks.some(({ type }) => type === "judge" || type === "script");
    if (!mayVary || rollout.status === "error") return once();
    const key = [scope, task.checks, hashTree(task.checkFiles ?? new Map())];
    const earlier = recorder.find<Scoring>(key);
    if (earlier) return { ...rollout, ...earlier };
    const first = await once();
    // When only the scoring failed, the work need not be paid for again.
    const scored = first.score === null ? await once() : first;
    const { status, error, score, results } = scored;
    (score === null ? recorder.keepFailure : recorder.keep)(key, { status, error, score, results });
    return scored;
  }

  function rolloutsOf({ salt, ...manner }: Manner) {
    const conditions = [
      manner.temperature,
      salt,
      (manner.others ?? []).map(hashSkill),
      config.sandbox,
      execution.timeout_per_task,
    ];
    const done = new Map<string, Promise<ScoredRollout>>();

    /** From the checkpoint, or else from the cache, or else by doing it. */
    async function obtain(order: Order, shelf: string) {
      const { task, trial } = order;
      signal?.throwIfAborted();
      const setup = [...setupOf(task), trial];
      const key = digest([shelf, task.id, task.command, conditions, setup]);
      const kept = recorder.find<Kept>(key);
      if (kept) {
        const { cached = false, ...stored } = kept;
        return { key, rollout: reviveRollout(stored), cached, isNew: false };
      }
      // A plain command costs nothing, and depends on this machine.
      const cache = task.command || manner.keepWorkspace ? undefined : pool.cache;
      const cacheKey = [
        [performer?.identity, ...conditions],
        ...setup,
        ...(performer?.tools ? [performer.tools] : []),
      ];
      const saved = cache?.findRollout(shelf, cacheKey);
      const rollout = saved ? { ...saved, taskId: task.id } : await performAndKeep(order, key);
      if (saved) recorder.keep(key, { ...storeRollout(rollout), cached: true });
      else if (performer?.canKeep?.(rollout) !== false) cache?.keepRollout(shelf, cacheKey, rollout);
      return { key, rollout, cached: Boolean(saved), isNew: true };
    }

    async function run(order: Order, shelf: string): Promise<ScoredRollout> {
      const { rollout, cached, isNew } = await pool.limit(async () => {
        try {
          const obtained = await obtain(order, shelf);
          return { ...obtained, rollout: await score(order.task, obtained.rollout, obtained.key) };
        } catch (error) {
          stop ??= error;
          throw error;
        }
      });
      // The next request goes out first, and the books are kept while it is under way.
      await setImmediate();
      if (cached) counts.cached++;
      if (rollout.score === null && !order.task.command) budget.countError();
      if (isNew)
        recorder.journal({ type: "rollout", skill: shelf, ...rollout, outputs: [...rollout.outputs.keys()] });
      onEvent?.({ type: "spend", ...pool.budget.spend() });
      onEvent?.({ type: "step" });
      return rollout;
    }

    /** Nothing is run twice: a skill, task and trial that come again get the rollout that they had. */
    return (skill: Skill | null, task: Task, trial: number): Promise<ScoredRollout> => {
      const shelf = skill ? hashSkill(skill) : "no-skill";
      const id = `${shelf} ${task.id} ${trial}`;
      const rollout = done.get(id) ?? run({ ...manner, skill, task, trial }, shelf);
      done.set(id, rollout);
      return rollout;
    };
  }

  /** A rollout by another agent, which is neither counted nor cached. */
  async function attempt(skill: Skill, task: Task, agent: Agent): Promise<ScoredRollout> {
    const key = digest(["attempt", counts.attempts++, hashSkill(skill), setupOf(task)]);
    const kept = recorder.find<StoredRollout>(key);
    const rollout = kept
      ? reviveRollout(kept)
      : await executeHere({ skill, task, trial: 0 }, { agent, environment }, options);
    if (!kept)
      (rollout.status === "error" ? recorder.keepFailure : recorder.keep)(key, storeRollout(rollout));
    return score(task, rollout, key);
  }

  return {
    ...{ counts, rolloutsOf, attempt },
    training: rolloutsOf({ temperature: grpo.temperature_learning }),
    testing: rolloutsOf({ temperature: grpo.temperature_eval }),
  };
}
