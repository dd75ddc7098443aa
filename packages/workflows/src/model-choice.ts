import { CoachError, type Model } from "@skills-coach/core";
import { connectModel, parseModelId } from "@skills-coach/models";
import type { CoachOptions } from "./options.js";

export interface ModelChoice {
  model: string;
  agent: string;
  agentModel: string;
}

/** The models that the user named. A key in the environment names none. */
export function chooseModels({ config, env = process.env, onEvent }: CoachOptions): ModelChoice | null {
  let model = config.model;
  const older = config.training_free_grpo.llm_model;
  if (!model && older) {
    model = older.includes("/") ? older : `${older.startsWith("claude") ? "anthropic" : "openai"}/${older}`;
    const { provider, keyVariable } = parseModelId(model);
    if (provider !== "local" && !env[keyVariable]) {
      onEvent?.({
        type: "notice",
        message: `llm_model names ${model}, but ${keyVariable} is not set, so no model takes part.`,
      });
      return null;
    }
  }
  if (!model && config.agent_model)
    throw new CoachError("input", "--agent-model needs --model, which writes tasks and reflects.");
  if (!model || model === "none") return null;
  const choice = { model, agent: config.agent, agentModel: config.agent_model ?? model };
  for (const id of [choice.model, choice.agentModel]) parseModelId(id);
  return choice;
}

export function connect(
  id: string,
  choice: ModelChoice,
  { config, env, providerUrl }: CoachOptions,
): Promise<Model> {
  const [first, second] = [choice.model, choice.agentModel].map((other) => parseModelId(other).provider);
  // `base_url` is the local server's. A hosted provider's key goes elsewhere only when that is asked for beyond doubt.
  const hostedUrl = first === second ? providerUrl : undefined;
  return connectModel(id, {
    baseUrl: parseModelId(id).provider === "local" ? config.base_url : hostedUrl,
    env,
    timeoutMs: config.execution.timeout_per_request * 1000,
    retries: config.execution.max_retries,
  });
}
