import { statSync } from "node:fs";
import { findCli, isCliName } from "@skills-coach/agent-clis";
import type { Model, Sandbox } from "@skills-coach/core";
import { type Agent, builtinAgent, chatAgent, cliAgent } from "@skills-coach/executor";
import {
  accessFor,
  type Budget,
  cliOf,
  connectCliModel,
  connectModel,
  locateProvider,
} from "@skills-coach/models";
import { connectOptions, type ModelChoice } from "./model-choice.js";
import type { CoachOptions } from "./options.js";

export interface Actors {
  /** Writes tasks, reflects and judges. */
  model: Model;
  modelEndpoint: string;
  agentAt(temperature: number): Agent;
  /** Everything about the agent that a rollout depends on. */
  identity: unknown;
}

export async function connectActors(
  choice: ModelChoice,
  options: CoachOptions,
  { budget, sandbox }: { budget: Budget; sandbox(): Promise<Sandbox> },
): Promise<Actors> {
  const { config, env = process.env } = options;
  const { max_turns: maxTurns, max_reply_tokens: maxTokens } = config.execution;
  const optionsOf = (id: string) => connectOptions(id, choice, options);
  const endpointOf = (id: string) => cliOf(id) ?? locateProvider(id, optionsOf(id)).baseURL;
  async function connect(id: string): Promise<Model> {
    return budget.meter(
      await (cliOf(id)
        ? connectCliModel(id, { ...optionsOf(id), sandbox })
        : connectModel(id, optionsOf(id))),
    );
  }

  const { agent: name, agentModel: id } = choice;
  const model = await connect(choice.model);
  const shared = { model, modelEndpoint: endpointOf(choice.model) };
  if (isCliName(name)) {
    const access = await accessFor(name, id, optionsOf(id));
    const agent = cliAgent(name, { access, maxTurns, env, budget });
    // An upgrade of the CLI makes it another agent.
    const { path } = findCli(name, env);
    return {
      ...shared,
      agentAt: () => agent,
      identity: [name, path, statSync(path).mtimeMs, id, access.url, maxTurns],
    };
  }
  const agentModel = id === choice.model ? model : await connect(id);
  return {
    ...shared,
    agentAt: (temperature) =>
      (name === "chat" ? chatAgent : builtinAgent)(agentModel, { temperature, maxTokens, maxTurns }),
    identity: [name, id, endpointOf(id), maxTurns, maxTokens],
  };
}
