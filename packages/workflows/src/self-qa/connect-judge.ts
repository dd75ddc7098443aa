import { CoachError, type Model } from "@skills-coach/core";
import { connectModel } from "@skills-coach/models";
import { requestSettings } from "../model-choice.js";
import { needsOpenRouterKey, openRouterEnv } from "./keys.js";
import type { SelfQaOptions } from "./options.js";
import type { SelfQaPlan } from "./plan.js";

/** Anywhere but at openrouter.ai, the judge is a plain chat-completions server. */
export function judgeId({ judgeModel }: SelfQaPlan, options: SelfQaOptions): string {
  return `${needsOpenRouterKey(options) ? "openrouter" : "local"}/${judgeModel}`;
}

export async function connectJudge(plan: SelfQaPlan, options: SelfQaOptions): Promise<Model> {
  const { config, onEvent } = options;
  const env = openRouterEnv(options);
  const { origin } = new URL(plan.judgeUrl);
  if (!env.OPENROUTER_API_KEY) {
    throw new CoachError(
      "model",
      "The judge needs a key. Set OPENROUTER_API_KEY in the environment, in ~/.config/openclaw/env or in the workspace's .env.local.",
    );
  }
  if (!needsOpenRouterKey(options))
    onEvent?.({
      type: "note",
      message: `The judge is at ${origin}, so it is called without the OpenRouter key.`,
    });
  // Where a local server is named, its key is for that server alone.
  const isAnothers = config.base_url && !`${config.base_url}/`.startsWith(`${origin}/`);
  return connectModel(judgeId(plan, options), {
    baseUrl: plan.judgeUrl,
    env: isAnothers ? { ...env, SKILLS_COACH_LOCAL_API_KEY: undefined } : env,
    ...requestSettings(config),
  });
}
