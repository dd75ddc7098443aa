import { CoachError, count, totalTokens, type Usage } from "@skills-coach/core";
import pLimit from "p-limit";

export interface Limits {
  maxCostUsd: number;
  /** Counts the tokens whose price is unknown. */
  maxTokens: number;
  maxRollouts: number;
}

/** Spending as the caps see it. */
export interface Load {
  dollars: number;
  unpricedTokens: number;
}

export const noLoad: Load = { dollars: 0, unpricedTokens: 0 };

export function loadOf(usage: Usage): Load {
  if (usage.costUsd !== null) return { ...noLoad, dollars: usage.costUsd };
  // Providers charge about a tenth for a cached token, and an agent CLI's long preamble is nearly all cached.
  return { ...noLoad, unpricedTokens: totalTokens(usage) - 0.9 * usage.cachedTokens };
}

function combine(a: Load, b: Load, by: (x: number, y: number) => number): Load {
  return { dollars: by(a.dollars, b.dollars), unpricedTokens: by(a.unpricedTokens, b.unpricedTokens) };
}

export const addLoad = (a: Load, b: Load) => combine(a, b, (x, y) => x + y);

export function reached(cap: string, setting: string): CoachError {
  return new CoachError("budget", `The run reached its cap of ${cap}. Raise ${setting} to allow more.`);
}

/** Keeps what is spent, and what work in flight may yet spend, under the dollar and token caps. */
export function createCap({ maxCostUsd, maxTokens }: Limits, spent: () => Load) {
  const held = new Set<Load>();
  const largest = new Map<string, Load>();
  let largestOfAll = noLoad;
  const inTurn = pLimit(1);
  let onRelease = () => {};

  function check(load = spent()): void {
    if (load.dollars >= maxCostUsd) throw reached(`$${maxCostUsd}`, "--max-cost");
    if (load.unpricedTokens >= maxTokens) throw reached(count(maxTokens, "token"), "--max-tokens");
  }

  function fits(load: Load): boolean {
    const total = [...held, load].reduce(addLoad, spent());
    return total.dollars <= maxCostUsd && total.unpricedTokens <= maxTokens;
  }

  /**
   * Work goes beside other work only if the worst that all of it can cost still fits. Near the cap it goes one
   * piece at a time, for as long as the dearest of its kind so far would fit.
   */
  function admit(kind: string, most: Usage): Promise<Load> {
    return inTurn(async () => {
      const dearest = () => largest.get(kind) ?? largestOfAll;
      const worst = () => combine(loadOf(most), addLoad(dearest(), dearest()), Math.max);
      while (held.size > 0 && !fits(worst())) await new Promise<void>((resolve) => (onRelease = resolve));
      check(addLoad(spent(), dearest()));
      const hold = worst();
      held.add(hold);
      return hold;
    });
  }

  function see(usage: Usage): void {
    largestOfAll = combine(largestOfAll, loadOf(usage), Math.max);
  }

  return {
    /** Takes note of what a piece of work cost. A kind that is new is taken to cost as much as the dearest. */
    see,
    check: () => check(),
    async hold<T extends { usage: Usage }>(kind: string, most: Usage, work: () => Promise<T>): Promise<T> {
      const hold = await admit(kind, most);
      try {
        const result = await work();
        largest.set(kind, combine(largest.get(kind) ?? noLoad, loadOf(result.usage), Math.max));
        see(result.usage);
        return result;
      } finally {
        held.delete(hold);
        onRelease();
      }
    },
  };
}
