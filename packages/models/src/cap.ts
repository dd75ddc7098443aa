import { CoachError, count, totalTokens, type Usage } from "@skills-coach/core";
import pLimit from "p-limit";
import { cautiousPrice } from "./prices.js";

export interface Limits {
  /** Usage of unknown price is charged a cautious one. */
  maxCostUsd: number;
  /** Counts every token, cached or not, of any model. */
  maxTokens: number;
  maxRollouts: number;
}

/** Spending as the caps see it. */
export interface Load {
  dollars: number;
  tokens: number;
  /** The part of `dollars` that was charged at the cautious price. */
  guessed: number;
}

export const noLoad: Load = { dollars: 0, tokens: 0, guessed: 0 };

export function loadOf(usage: Usage): Load {
  const { inputTokens: input, cachedTokens: cacheRead, outputTokens: output, costUsd } = usage;
  const guessed = costUsd === null ? cautiousPrice({ input, cacheRead, cacheWrite: 0, output }) : 0;
  return { dollars: costUsd ?? guessed, tokens: totalTokens(usage), guessed };
}

function combine(a: Load, b: Load, by: (x: number, y: number) => number): Load {
  return {
    dollars: by(a.dollars, b.dollars),
    tokens: by(a.tokens, b.tokens),
    guessed: by(a.guessed, b.guessed),
  };
}

export const addLoad = (a: Load, b: Load) => combine(a, b, (x, y) => x + y);

export function reached(cap: string, setting: string, advice = ""): CoachError {
  return new CoachError(
    "budget",
    `The run reached its cap of ${cap}. Raise ${setting} to allow more.${advice}`,
  );
}

const onGuessing =
  " A model of unknown price is charged a cautious one; state the true price under budget.prices.";

/** A provider may charge for more than it was sent. Until one has replied, the cap has to have room for this many. */
const unseenPieces = 20;

export type Cap = ReturnType<typeof createCap>;

/** Keeps what is spent, and what work in flight may yet spend, under the dollar and token caps. */
export function createCap({ maxCostUsd, maxTokens }: Omit<Limits, "maxRollouts">, spent: () => Load) {
  const held = new Set<Load>();
  const largest = new Map<string, Load>();
  let largestOfAll: Load | undefined;
  const inTurn = pLimit(1);
  let onRelease = () => {};

  function nearest(load = spent()): CoachError {
    if (load.tokens / maxTokens >= load.dollars / maxCostUsd)
      return reached(count(maxTokens, "token"), "--max-tokens");
    return reached(`$${maxCostUsd}`, "--max-cost", load.guessed > 0 ? onGuessing : "");
  }

  function freeRoom(): Load {
    const taken = [...held].reduce(addLoad, spent());
    // What is lent under no cap is endless too.
    const left = (most: number, used: number) => (most === Infinity ? most : most - used);
    return { ...noLoad, dollars: left(maxCostUsd, taken.dollars), tokens: left(maxTokens, taken.tokens) };
  }

  function fits({ dollars, tokens }: Load): boolean {
    const pieces = largestOfAll ? 1 : Math.max(1, unseenPieces - held.size);
    return pieces * dollars <= freeRoom().dollars && pieces * tokens <= freeRoom().tokens;
  }

  return {
    nearest: () => nearest(),

    /** Takes note of what a piece of work cost. A kind that is new is taken to cost as much as the dearest. */
    see(usage: Usage, kind?: string): void {
      if (totalTokens(usage) === 0 && !usage.costUsd) return;
      largestOfAll = combine(largestOfAll ?? noLoad, loadOf(usage), Math.max);
      if (kind !== undefined)
        largest.set(kind, combine(largest.get(kind) ?? noLoad, loadOf(usage), Math.max));
    },

    /**
     * Work goes beside other work only if the worst that all of it can cost still fits. Near the cap it goes one
     * piece at a time, for as long as the dearest of its kind so far would fit. It takes at least one of `shares`.
     */
    admit(kind: string, most: Usage, shares?: number): Promise<{ room: Load; release(): void }> {
      return inTurn(async () => {
        const dearest = () => largest.get(kind) ?? largestOfAll ?? noLoad;
        const worst = () => combine(loadOf(most), addLoad(dearest(), dearest()), Math.max);
        while (held.size > 0 && (shares === 1 || !fits(worst())))
          await new Promise<void>((resolve) => (onRelease = resolve));
        const next = addLoad(spent(), dearest());
        if (next.tokens >= maxTokens || next.dollars >= maxCostUsd) throw nearest(next);
        const atLeastShare = (needed: number, free: number) =>
          Math.min(free, Math.max(needed, free / (shares ?? 1)));
        const room = shares ? combine(worst(), freeRoom(), atLeastShare) : worst();
        held.add(room);
        function release(): void {
          held.delete(room);
          onRelease();
        }
        return { room, release };
      });
    },
  };
}
