import { statSync } from "node:fs";
import { findCli, isCliName } from "@skills-coach/agent-clis";
import { CoachError, type Model, type Sandbox } from "@skills-coach/core";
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
  /** The requests of an agent that is not a CLI pass `through`. */
  agentAt(temperature: number, through?: (model: Model) => Model): Agent;
  /** Everything about the agent that a rollout depends on. */
  identity: unknown;
}

export async function connectActors(
  choice: ModelChoice,
  options: CoachOptions,
  parts: { budget: Budget; sandbox(): Promise<Sandbox>; connections?: Map<string, Promise<Model>> },
): Promise<Actors> {
  const { budget, sandbox, connections } = parts;
  const { config, env = process.env, onEvent } = options;
  const { max_turns: maxTurns, max_reply_tokens: maxTokens } = config.execution;
  const optionsOf = (id: string) => connectOptions(id, choice, options);
  const endpointOf = (id: string) => cliOf(id) ?? locateProvider(id, optionsOf(id)).baseURL;
  async function connect(id: string): Promise<Model> {
    if (cliOf(id)) return budget.meter(await connectCliModel(id, { ...optionsOf(id), sandbox }));
    const name = `${id} ${endpointOf(id)}`;
    const connection = connections?.get(name) ?? connectModel(id, optionsOf(id));
    connections?.set(name, connection);
    return budget.meter(await connection);
  }

  let hasBeenCutOff = false;
  /** A provider's refusal says nothing about the work, so it is an error. A reply that runs over is the agent's doing. */
  const watched = (model: Model): Model => ({
    id: model.id,
    async complete(request) {
      const reply = await model.complete(request);
      if (reply.refused) throw new CoachError("outage", `${model.id} refused to answer.`);
      if (reply.cutOff && !hasBeenCutOff) {
        hasBeenCutOff = true;
        const message = `A reply of the agent was cut off, and is scored as it stands. execution.max_reply_tokens is ${maxTokens}.`;
        onEvent?.({ type: "notice", message });
      }
      return reply;
    },
  });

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
    agentAt: (temperature, through = (plain) => plain) =>
      (name === "chat" ? chatAgent : builtinAgent)(watched(through(agentModel)), {
        temperature,
        maxTokens,
        maxTurns,
      }),
    identity: [name, id, endpointOf(id), maxTurns, maxTokens],
  };
}
