import { isCliName } from "@skills-coach/agent-clis";
import { CoachError } from "@skills-coach/core";
import { type ConnectOptions, canRunOn, cliOf, parseModelId } from "@skills-coach/models";
import type { Config } from "./config/schema.js";
import type { CoachOptions } from "./options.js";

export interface ModelChoice {
  model: string;
  agent: NonNullable<Config["agent"]>;
  agentModel: string;
}

export const providerOf = (id: string) => cliOf(id) ?? parseModelId(id).provider;

/** `llm_model` comes with the older tool's config file, which has to work without a key too. */
function olderModel({ config, env = process.env, onEvent }: CoachOptions): string | undefined {
  const name = config.training_free_grpo.llm_model;
  if (!name) return undefined;
  const id = name.includes("/") ? name : `${name.startsWith("claude") ? "anthropic" : "openai"}/${name}`;
  const { provider, keyVariable } = parseModelId(id);
  if (provider === "local" || env[keyVariable]) return id;
  onEvent?.({
    type: "notice",
    message: `llm_model names ${id}, but ${keyVariable} is not set, so no model takes part.`,
  });
}

/** The models that the user named. A key in the environment or a CLI on the PATH names none. */
export function chooseModels(options: CoachOptions): ModelChoice | null {
  const { config } = options;
  const ownLogin = cliOf(config.agent ?? "");
  const model = config.model ?? config.agent_model ?? ownLogin ?? olderModel(options);
  if (!model && config.agent === "openclaw")
    throw new CoachError("input", "The openclaw agent needs a model. Name one with --model.");
  if (!model && config.optimization.goal === "shorter")
    throw new CoachError("input", "--goal shorter needs a model. Name one with --model.");
  if (!model || model === "none") return null;
  const agent = config.agent ?? cliOf(config.agent_model ?? model) ?? "builtin";
  const agentModel = config.agent_model ?? (ownLogin && !canRunOn(ownLogin, model) ? ownLogin : model);
  for (const id of [model, agentModel]) providerOf(id);
  if (isCliName(agent) ? !canRunOn(agent, agentModel) : agent === "builtin" && cliOf(agentModel)) {
    throw new CoachError(
      "input",
      `The ${agent} agent can't run on ${agentModel}. Name another with --agent-model.`,
    );
  }
  return { model, agent, agentModel };
}

export function connectOptions(
  id: string,
  choice: ModelChoice,
  { config, env, providerUrl }: CoachOptions,
): ConnectOptions {
  // `base_url` is the local server's. A hosted provider's key goes elsewhere only when that is asked for beyond doubt.
  const hostedUrl = providerOf(choice.model) === providerOf(choice.agentModel) ? providerUrl : undefined;
  return {
    baseUrl: providerOf(id) === "local" ? config.base_url : hostedUrl,
    env,
    ...requestSettings(config),
  };
}

export function requestSettings({ budget, execution }: CoachOptions["config"]): ConnectOptions {
  const seconds = execution.timeout_per_request;
  return { prices: budget.prices, timeoutMs: seconds && seconds * 1000, retries: execution.max_retries };
}

export function needsAgent(): CoachError {
  return new CoachError(
    "input",
    "eval runs an agent, so it needs --model or --agent. `skills-coach preflight` checks the evals without one.",
  );
}
