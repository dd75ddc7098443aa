import {
  CoachError,
  type Model,
  type RunRollout,
  type ScoredRollout,
  type Skill,
  type Task,
} from "@skills-coach/core";
import { scoreRollout } from "@skills-coach/evaluator";
import { type Agent, builtinAgent, chatAgent, execute } from "@skills-coach/executor";
import { createBudget } from "@skills-coach/models";
import type { Run } from "@skills-coach/run-manager";
import { hashSkill } from "@skills-coach/skill-files";
import pLimit from "p-limit";
import { openEnvironment } from "./environment.js";
import { connect } from "./model-choice.js";
import type { CoachOptions } from "./options.js";
import type { Preparation } from "./prepare.js";

export type Session = Awaited<ReturnType<typeof openSession>>;

/** After this many errors in a row the provider is taken to be down. */
const errorsInARow = 6;

/** Connects the models, the agent, the sandbox and the budget, and fails now if one that is needed is missing. */
export async function openSession(
  preparation: Preparation,
  options: CoachOptions,
  needs: { commands: boolean },
) {
  const { config, signal, onEvent } = options;
  const { execution, training_free_grpo: grpo } = config;
  const choice = preparation.models;
  const budget = createBudget(
    {
      maxCostUsd: config.budget.max_cost,
      maxTokens: config.budget.max_tokens,
      maxRollouts: config.budget.max_rollouts,
    },
    (spend) => onEvent?.({ type: "spend", ...spend }),
  );
  let journal: Run["journal"] | undefined;
  const journaled = (model: Model): Model => ({
    id: model.id,
    async complete(request) {
      const reply = await model.complete(request);
      journal?.({
        type: "reply",
        model: model.id,
        purpose: request.output?.name,
        text: reply.message.text,
        usage: reply.usage,
      });
      return reply;
    },
  });
  const model = choice && journaled(budget.meter(await connect(choice.model, choice, options)));
  const agentModel = choice && budget.meter(await connect(choice.agentModel, choice, options));
  const agentAt = (temperature: number): Agent | undefined => {
    const settings = { temperature, maxTokens: execution.max_reply_tokens };
    if (!agentModel) return undefined;
    return config.agent === "chat"
      ? chatAgent(agentModel, settings)
      : builtinAgent(agentModel, { ...settings, maxTurns: execution.max_turns });
  };
  const hasTools = agentAt(0)?.hasTools ?? false;

  const environment = await openEnvironment(preparation, options);
  const { sandbox, nodeModules } = environment;
  try {
    if (hasTools || (needs.commands && preparation.commands.length > 0)) await sandbox();
  } catch (error) {
    environment.close();
    throw error;
  }

  async function attempt(
    skill: Skill,
    task: Task,
    trial: number,
    agent: Agent | undefined,
  ): Promise<ScoredRollout> {
    const limit = task.command
      ? Math.min(execution.timeout_per_command, execution.timeout_per_task)
      : execution.timeout_per_task;
    const rollout = await execute(
      { skill, task, trial },
      { agent, sandbox, nodeModules, timeoutMs: limit * 1000, signal },
    );
    const score = () => scoreRollout({ task, rollout }, { judge: model, sandbox, signal });
    const scored = await score();
    // When only the judge failed, the work need not be paid for again.
    return scored.score === null && rollout.status !== "error" ? score() : scored;
  }

  const limit = pLimit(execution.parallel_execution ? execution.concurrency : 1);
  let streak: string[] = [];
  async function run(
    skill: Skill,
    task: Task,
    trial: number,
    agent: Agent | undefined,
  ): Promise<ScoredRollout> {
    signal?.throwIfAborted();
    if (streak.length >= errorsInARow)
      throw new CoachError(
        "outage",
        `${errorsInARow} rollouts in a row ended in errors. The last: ${streak.at(-1)}`,
      );
    if (!task.command) budget.startRollout();
    let rollout = await attempt(skill, task, trial, agent);
    if (rollout.score === null && rollout.answer === "" && execution.max_retries > 0)
      rollout = await attempt(skill, task, trial, agent);
    if (rollout.score === null && !task.command) budget.countError();
    streak = rollout.score === null ? [...streak, rollout.error ?? ""] : [];
    const { outputs, ...rest } = rollout;
    journal?.({ type: "rollout", skill: hashSkill(skill), ...rest, outputs: [...outputs.keys()] });
    onEvent?.({ type: "spend", ...budget.spend() });
    onEvent?.({ type: "step" });
    return rollout;
  }

  /** Nothing is run twice: a skill, task and trial that come again get the rollout that they had. */
  function rolloutsAt(temperature: number): RunRollout {
    const agent = agentAt(temperature);
    const done = new Map<string, Promise<ScoredRollout>>();
    return (skill, task, trial) => {
      const key = `${hashSkill(skill)} ${task.id} ${trial}`;
      const rollout = done.get(key) ?? limit(() => run(skill, task, trial, agent));
      done.set(key, rollout);
      return rollout;
    };
  }

  return {
    model,
    budget,
    environment,
    hasTools,
    attempt,
    training: rolloutsAt(grpo.temperature_learning),
    testing: rolloutsAt(grpo.temperature_eval),
    keepJournal(run: Run): void {
      journal = run.journal;
    },
  };
}
