import { randomUUID } from "node:crypto";
import { largeRun } from "@skills-coach/agent-clis";
import {
  isCoachError,
  type ModelReply,
  type Rollout,
  type Skill,
  type Task,
  type Usage,
  usageOf,
} from "@skills-coach/core";
import { type Budget, mostUsageAt } from "@skills-coach/models";
import type { Dispatcher } from "@skills-coach/queue";
import { digest } from "@skills-coach/run-manager";
import type { Environment } from "../environment.js";
import type { ModelChoice } from "../model-choice.js";
import type { CoachOptions } from "../options.js";
import { type Performer, unmetNeeds } from "../performer.js";
import { priceOf } from "../spending.js";
import { buildOf } from "./build.js";
import type { Description, Job, SentSkill, SentTask, Setting, Work } from "./messages.js";
import { packagesOf } from "./packages.js";
import { workersFor } from "./workers.js";

interface Parts {
  skill: Skill & { dir: string };
  /** The run's name in its batch. */
  name: string;
  environment: Environment;
  dispatcher: Dispatcher;
  budget: Budget;
  /** How many jobs may be under way at once. */
  slots(): number;
}

const session = randomUUID();

const sentSkill = ({ name, folder, files }: Skill): SentSkill => ({ name, folder, files });

function sentTask(task: Task): SentTask {
  const { id, prompt, files, setup, replies, tools, requires, maxTurns, timeoutSeconds, stopOnLoad } = task;
  return { id, prompt, files, setup, replies, tools, requires, maxTurns, timeoutSeconds, stopOnLoad };
}

/** The workers that use the run's own local server come first. The first to answer sets what the others must match. */
async function chooseWorkers({ dispatcher, name }: Parts, setting: Setting, options: CoachOptions) {
  async function describe(expected: Job["expected"]) {
    const workers = workersFor(dispatcher, name, options);
    const answer = await workers.send({
      version: 2,
      setting,
      expected,
      allowance: {},
      work: { type: "describe" },
    });
    return { workers, description: Object(answer).value as Description };
  }
  const { base_url: url } = options.config;
  if (!url) return describe({});
  return describe({ baseUrl: digest(url) }).catch((error) => {
    if (!isCoachError(error, "model")) throw error;
    return describe({});
  });
}

/** Hands rollouts and questions to the workers, so that this machine needs no key. */
export async function remotePerformer(
  models: ModelChoice,
  parts: Parts,
  options: CoachOptions,
): Promise<Performer> {
  const { skill, budget } = parts;
  const { execution, sandbox } = options.config;
  const setting: Setting = {
    session,
    models,
    execution,
    sandbox,
    build: await buildOf(models.agent),
    trust: options.trust ?? false,
    skill: sentSkill(skill),
    packages: models.agent === "chat" || execution.auto_install_deps ? new Map() : packagesOf(skill.dir),
  };
  const { workers, description } = await chooseWorkers(parts, setting, options);
  const { identity, modelEndpoint, agent, tools } = description;
  const job = { version: 2 as const, setting, expected: { identity, modelEndpoint } };
  const [price, agentPrice] = await Promise.all([
    priceOf(models.model, options),
    priceOf(models.agentModel, options),
  ]);

  /** The worker holds each request to the job's share of the caps. A job that outgrows its share runs again, alone. */
  async function paid(work: Work, key: string | undefined, kind: string, most: Usage) {
    for (let shares = 2 * parts.slots(); ; shares = 1) {
      const answer = await budget.lend({ kind, most, shares }, async (allowance, charge) => {
        return workers.send({ ...job, allowance, work }, key, (spent) => charge(spent ?? most));
      });
      if ("value" in answer) return answer;
      if (shares === 1) throw budget.nearestCap();
    }
  }

  const otherTools = new WeakSet<Rollout>();
  return {
    identity,
    modelEndpoint,
    agent,
    tools,
    showsReplies: () => false,
    canKeep: (rollout) => !otherTools.has(rollout),
    model: {
      id: models.model,
      async complete(request) {
        const { key, system, output, maxTokens, temperature } = request;
        const messages = request.messages.map(({ text }) => ({ role: "user" as const, text }));
        const work = { type: "ask" as const, system, messages, output, maxTokens, temperature };
        return (await paid(work, key, `${models.model} ${output?.name}`, mostUsageAt(price)(request)))
          .value as ModelReply;
      },
    },
    async perform({ skill, others = [], task, trial, temperature }, { key }) {
      const work = {
        type: "rollout" as const,
        skill: skill && sentSkill(skill),
        others: others.map(sentSkill),
        task: sentTask(task),
        trial,
        temperature,
      };
      const room = {
        input: largeRun.inputTokens,
        cacheRead: 0,
        cacheWrite: 0,
        output: largeRun.outputTokens,
      };
      const answer = await paid(work, key, `${models.agent} ${models.agentModel}`, usageOf(room, agentPrice));
      const rollout = { ...(answer.value as Rollout), worker: answer.worker.name };
      if (answer.tools !== tools) otherTools.add(rollout);
      return rollout;
    },
    async findUnmetNeeds(skill, tasks) {
      // What an agent with no tools can't do depends on the checks, and on no machine.
      if (!agent.skillsFolder)
        return unmetNeeds({ skill, tasks, agent }, { ...parts.environment, granted: sandbox.variables });
      const work = { type: "needs" as const, skill: sentSkill(skill), tasks: tasks.map(sentTask) };
      return Object(await workers.send({ ...job, allowance: {}, work })).value;
    },
  };
}
