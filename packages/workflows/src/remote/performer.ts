import { randomUUID } from "node:crypto";
import type { ModelReply, Skill, Task } from "@skills-coach/core";
import { type Budget, cliOf, findPrice, mostUsageAt } from "@skills-coach/models";
import type { Dispatcher } from "@skills-coach/queue";
import { digest, reviveRollout, type StoredRollout } from "@skills-coach/run-manager";
import type { Environment } from "../environment.js";
import type { ModelChoice } from "../model-choice.js";
import type { CoachOptions } from "../options.js";
import { largeRollout, type Performer, unmetNeeds } from "../performer.js";
import type { SentSkill, SentTask, Setting, Work } from "./messages.js";

export type Description = Pick<Performer, "modelEndpoint" | "agent" | "identity">;

const session = randomUUID();

const sentSkill = ({ name, folder, files }: Skill): SentSkill => ({ name, folder, files });

function sentTask(task: Task): SentTask {
  const { id, prompt, files, setup, replies, tools, requires, maxTurns, timeoutSeconds, stopOnLoad } = task;
  return {
    id,
    prompt,
    files,
    setup,
    replies,
    tools,
    requires,
    maxTurns,
    timeoutSeconds,
    stopOnLoad,
  };
}

/** An address with a password or a token in it stays out of the queue. */
const sendable = (url?: string) => (url && !/[@?]/.test(url) ? url : undefined);

/** Hands rollouts and questions to the workers, so that this machine needs no key. `name` is the run's in its batch. */
export async function remotePerformer(
  models: ModelChoice,
  parts: { skill: Skill; name: string; environment: Environment; dispatcher: Dispatcher; budget: Budget },
  { config }: CoachOptions,
): Promise<Performer> {
  const { dispatcher, budget } = parts;
  const { execution, sandbox } = config;
  const setting: Setting = {
    session,
    models,
    execution,
    sandbox,
    skill: sentSkill(parts.skill),
    baseUrl: sendable(config.base_url),
  };

  function send<Result>(work: Work, key: string = randomUUID()): Promise<Result> {
    // A question holds up a rollout that is done, or the whole run.
    const urgent = work.type !== "rollout";
    return dispatcher.send(
      digest([parts.name, key]),
      { version: 1, setting, work },
      { urgent },
    ) as Promise<Result>;
  }

  const [description, room, price] = await Promise.all([
    send<Description>({ type: "describe" }),
    largeRollout(models),
    cliOf(models.model) ? null : findPrice(models.model),
  ]);
  return {
    ...description,
    showsReplies: () => false,
    model: budget.meter({
      id: models.model,
      mostUsage: mostUsageAt(price),
      complete: ({ key, system, messages, output, maxTokens, temperature }) => {
        const questions = messages.map(({ text }) => ({ role: "user" as const, text }));
        return send<ModelReply>(
          { type: "ask", system, messages: questions, output, maxTokens, temperature },
          key,
        );
      },
    }),
    perform({ skill, others = [], task, trial, temperature }, { key }) {
      const work = {
        skill: skill && sentSkill(skill),
        others: others.map(sentSkill),
        task: sentTask(task),
        trial,
        temperature,
      };
      return budget.hold(`${models.agent} ${models.agentModel}`, room, async () => {
        const rollout = reviveRollout(await send<StoredRollout>({ type: "rollout", ...work }, key));
        budget.charge(rollout.usage);
        return rollout;
      });
    },
    findUnmetNeeds(skill, tasks) {
      const { agent } = description;
      if (agent.skillsFolder)
        return send({ type: "needs", skill: sentSkill(skill), tasks: tasks.map(sentTask) });
      // What an agent with no tools can't do depends on the checks, and on no machine.
      return unmetNeeds({ skill, tasks, agent }, { ...parts.environment, granted: sandbox.variables });
    },
  };
}
