import type { Price, Spend } from "@skills-coach/core";
import { type Budget, cliOf, createBudget, findPrice } from "@skills-coach/models";
import type { CoachOptions } from "./options.js";

type Options = Pick<CoachOptions, "config" | "env" | "onEvent">;

/** The budget that the config's caps give. `maxRollouts` holds where it sets none. */
export function openBudget({ config: { budget }, onEvent }: Options, maxRollouts = Infinity): Budget {
  const limits = {
    maxCostUsd: budget.max_cost,
    maxTokens: budget.max_tokens ?? Infinity,
    maxRollouts: budget.max_rollouts ?? maxRollouts,
  };
  return createBudget(limits, (spend: Spend) => onEvent?.({ type: "spend", ...spend }));
}

/** Null when the price is unknown, as it is for an agent CLI that chooses its own model. */
export async function priceOf(id: string, { config, env }: Options): Promise<Price | null> {
  return cliOf(id) ? null : findPrice(id, { prices: config.budget.prices, env });
}
