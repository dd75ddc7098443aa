import {
  addUsage,
  CoachError,
  count,
  type Model,
  noUsage,
  type Spend,
  totalTokens,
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

  return {
    spend: () => ({ ...spend }),
    shareUsed: () => Math.max(dollars / limits.maxCostUsd, unpricedTokens / limits.maxTokens),
    meter: (model) => ({
      id: model.id,
      async complete(request) {
        if (dollars >= limits.maxCostUsd) stop(`$${limits.maxCostUsd}`, "--max-cost");
        if (unpricedTokens >= limits.maxTokens) stop(count(limits.maxTokens, "token"), "--max-tokens");
        const reply = await model.complete(request);
        if (reply.usage.costUsd === null) unpricedTokens += totalTokens(reply.usage);
        else dollars += reply.usage.costUsd;
        spend.usage = addUsage(spend.usage, reply.usage);
        onSpend?.({ ...spend });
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
