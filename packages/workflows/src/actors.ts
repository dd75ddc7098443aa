import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { findCli, isCliName } from "@skills-coach/agent-clis";
import { CoachError, faultOf, type Model, type Sandbox } from "@skills-coach/core";
import { type Agent, builtinAgent, chatAgent, cliAgent } from "@skills-coach/executor";
import {
  accessFor,
  type Budget,
  cliOf,
  connectCliModel,
  connectModel,
  describeServedModel,
  locateProvider,
} from "@skills-coach/models";
import { connectOptions, type ModelChoice } from "./model-choice.js";
import type { CoachOptions } from "./options.js";

export interface Actors {
  /** Writes tasks, reflects and judges. */
  model: Model;
  /** Its address, and what a local server says of its weights. */
  modelEndpoint: string;
  /** The requests of an agent that is not a CLI pass `through`. */
  agentAt(temperature: number, through?: (model: Model) => Model): Agent;
  /** Everything about the agent that a rollout depends on. */
  identity: unknown;
}

/** One connection for each model, so that all its users slow down together, and what each local server serves. */
export interface Connections {
  models: Map<string, Promise<Model>>;
  servers: Map<string, Promise<string>>;
}

export const noConnections = (): Connections => ({ models: new Map(), servers: new Map() });

/** The manifest of an npm package has its version, and a program that stands alone changes in size. */
function versionOf(path: string): string {
  const root = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0];
  return root && existsSync(join(root, "package.json"))
    ? readFileSync(join(root, "package.json"), "utf8")
    : "";
}

export async function connectActors(
  choice: ModelChoice,
  options: CoachOptions,
  parts: { budget: Budget; sandbox(): Promise<Sandbox>; connections?: Connections },
): Promise<Actors> {
  const { budget, sandbox, connections = noConnections() } = parts;
  const { config, env = process.env } = options;
  const { max_turns: maxTurns, max_reply_tokens: maxTokens } = config.execution;
  const optionsOf = (id: string) => connectOptions(id, choice, options);
  const endpointOf = (id: string) => cliOf(id) ?? locateProvider(id, optionsOf(id)).baseURL;
  async function connect(id: string): Promise<Model> {
    if (cliOf(id)) return connectCliModel(id, { ...optionsOf(id), sandbox, hold: budget.hold });
    const name = `${id} ${endpointOf(id)}`;
    const connection = connections.models.get(name) ?? connectModel(id, optionsOf(id));
    connections.models.set(name, connection);
    return budget.meter(await connection);
  }

  const faults = {
    refused: "refused to answer.",
    empty: "gave an empty reply.",
    "cut off": `was cut off in its reply. execution.max_reply_tokens is ${maxTokens}.`,
  };
  const watched = (model: Model): Model => ({
    id: model.id,
    async complete(request) {
      const reply = await model.complete(request);
      const fault = faultOf(reply);
      if (fault) throw new CoachError("outage", `${model.id} ${faults[fault]}`);
      return reply;
    },
  });

  async function serverOf(id: string): Promise<string> {
    if (cliOf(id)) return endpointOf(id);
    const name = `${id} ${endpointOf(id)}`;
    const served = connections.servers.get(name) ?? describeServedModel(id, optionsOf(id));
    connections.servers.set(name, served);
    return endpointOf(id) + (await served);
  }

  const { agent: name, agentModel: id } = choice;
  const model = await connect(choice.model);
  const modelEndpoint = await serverOf(choice.model);
  const agentEndpoint = id === choice.model ? modelEndpoint : await serverOf(id);
  const shared = { model, modelEndpoint };
  if (isCliName(name)) {
    const access = await accessFor(name, id, optionsOf(id));
    const agent = cliAgent(name, { access, maxTurns, env, budget });
    // An upgrade of the CLI makes it another agent, and the same release on another machine does not.
    const { path } = findCli(name, env);
    return {
      ...shared,
      agentAt: () => agent,
      identity: [
        name,
        statSync(path).size,
        versionOf(path),
        id,
        agentEndpoint,
        "url" in access && access.url,
        maxTurns,
      ],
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
    identity: [name, id, agentEndpoint, maxTurns, maxTokens],
  };
}
