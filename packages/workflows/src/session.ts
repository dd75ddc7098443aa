import type { Model, Skill } from "@skills-coach/core";
import { createBudget } from "@skills-coach/models";
import { openCache, type Run } from "@skills-coach/run-manager";
import { connectActors } from "./actors.js";
import { openEnvironment } from "./environment.js";
import { outsideSkill, runsDirectory } from "./locations.js";
import type { ModelChoice } from "./model-choice.js";
import type { CoachOptions } from "./options.js";
import { createRollouts } from "./rollouts.js";

export type Session = Awaited<ReturnType<typeof openSession>>;

interface Setting {
  skill: Skill & { dir: string };
  models: ModelChoice | null;
  /** Whether there are commands to run even if the agent has no tools. */
  runsCommands?: boolean;
  /** The cap when the config sets none. */
  defaultMaxRollouts?: number;
}

export const defaultMaxRollouts = 500;

async function openSession(setting: Setting, options: CoachOptions) {
  const { skill, models } = setting;
  const { config, onEvent } = options;
  const {
    max_cost: maxCostUsd,
    max_tokens: maxTokens,
    max_rollouts: maxRollouts = setting.defaultMaxRollouts ?? defaultMaxRollouts,
  } = config.budget;
  const budget =
    options.budget ??
    createBudget({ maxCostUsd, maxTokens, maxRollouts }, (spend) => onEvent?.({ type: "spend", ...spend }));
  const runsDir = outsideSkill(skill.dir, runsDirectory(config, skill.dir));
  const environment = openEnvironment(skill, runsDir, options);
  const actors = models && (await connectActors(models, options, { budget, sandbox: environment.sandbox }));
  const cache = config.execution.cache ? openCache(runsDir) : undefined;

  let run: Run | undefined;
  const journal: Run["journal"] = (entry) => run?.journal(entry);
  const model: Model | null = actors && {
    id: actors.model.id,
    async complete(request) {
      const reply = await actors.model.complete(request);
      journal({
        type: "reply",
        model: actors.model.id,
        purpose: request.output?.name,
        text: reply.message.text,
        usage: reply.usage,
      });
      return reply;
    },
  };
  const judge = model && actors && cache ? cache.remembering(model, actors.modelEndpoint) : model;
  const agent = actors?.agentAt(0);
  return {
    ...{ model, agent, budget, environment, runsDir, maxRollouts },
    ...createRollouts({ actors, judge, budget, cache, environment, journal }, options),
    close(): void {
      environment.close();
      cache?.close();
    },
    keepJournal(started: Run): void {
      run = started;
    },
  };
}

/** Connects the models, the agent and the sandbox, and fails before `work` starts if one that is needed is missing. */
export async function inSession<T>(
  setting: Setting,
  options: CoachOptions,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const session = await openSession(setting, options);
  try {
    if (setting.runsCommands || session.agent?.skillsFolder) await session.environment.sandbox();
    return await work(session);
  } finally {
    session.close();
  }
}
