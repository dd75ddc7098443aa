import {
  addUsage,
  CoachError,
  count,
  type Model,
  noUsage,
  type Spend,
  totalTokens,
  type Usage,
} from "@skills-coach/core";

export interface Limits {
  maxCostUsd: number;
  /** Counts the tokens whose price is unknown. */
  maxTokens: number;
  maxRollouts: number;
}

/** The one place where spending is counted. */
export interface Budget {
  spend(): Spend;
  /** The share that is used of whichever of the dollar and token caps is nearer. */
  shareUsed(): number;
  /** The same model, counted and stopped at the cap. */
  meter(model: Model): Model;
  /** For spending that does not go through a `Model`: throws at the cap, and counts what was used. */
  check(): void;
  charge(usage: Usage): void;
  /** Counts a rollout that is about to start, or throws if the cap allows no more. */
  startRollout(): void;
  countError(): void;
}

export function createBudget(limits: Limits, onSpend?: (spend: Spend) => void): Budget {
  const spend: Spend = { rollouts: 0, errors: 0, usage: noUsage };
  let dollars = 0;
  let unpricedTokens = 0;

  function stop(cap: string, setting: string): never {
    throw new CoachError("budget", `The run reached its cap of ${cap}. Raise ${setting} to allow more.`);
  }

  function check(): void {
    if (dollars >= limits.maxCostUsd) stop(`$${limits.maxCostUsd}`, "--max-cost");
    if (unpricedTokens >= limits.maxTokens) stop(count(limits.maxTokens, "token"), "--max-tokens");
  }

  function charge(usage: Usage): void {
    // Providers charge about a tenth for a cached token, and an agent CLI's long preamble is nearly all cached.
    if (usage.costUsd === null) unpricedTokens += totalTokens(usage) - 0.9 * usage.cachedTokens;
    else dollars += usage.costUsd;
    spend.usage = addUsage(spend.usage, usage);
    onSpend?.({ ...spend });
  }

  return {
    check,
    charge,
    spend: () => ({ ...spend }),
    shareUsed: () => Math.max(dollars / limits.maxCostUsd, unpricedTokens / limits.maxTokens),
    meter: (model) => ({
      id: model.id,
      async complete(request) {
        check();
        const reply = await model.complete(request);
        charge(reply.usage);
        return reply;
      },
    }),
    startRollout() {
      if (spend.rollouts >= limits.maxRollouts) stop(count(limits.maxRollouts, "rollout"), "--max-rollouts");
      spend.rollouts++;
    },
    countError() {
      spend.errors++;
    },
  };
}
