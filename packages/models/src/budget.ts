import { addUsage, count, type Model, noUsage, type Paid, type Spend, type Usage } from "@skills-coach/core";
import { addLoad, createCap, type Limits, type Load, loadOf, noLoad, reached } from "./cap.js";

/** The one place where spending is counted. */
export interface Budget {
  spend(): Spend;
  /** The share that is used of whichever of the dollar and token caps is nearer. */
  shareUsed(): number;
  rolloutsLeft(): number;
  /** The same model, counted and stopped at the cap. */
  meter(model: Model): Model;
  /** For spending that does not go through a `Model`: throws at the cap, and counts what was used. */
  check(): void;
  charge(usage: Usage): void;
  /** Runs work once the cap has room for `most` beside all that is in flight. The work charges what it uses. */
  hold<T extends { usage: Usage }>(kind: string, most: Usage, work: () => Promise<T>): Promise<T>;
  /** Counts a rollout that is about to start, or throws if the cap allows no more. */
  startRollout(): void;
  countError(): void;
  /** Adds earlier spending to this budget's own count, and to no other. */
  restore(paid: Paid): void;
  /** The budget of one run among others. It has its own count, and the same caps hold for all together. */
  part(maxRollouts: number, onSpend?: (spend: Spend) => void): Budget & { close(): void };
}

interface Tally {
  spend: Spend;
  load: Load;
  maxRollouts: number;
  onSpend?(spend: Spend): void;
}

function newTally(maxRollouts: number, onSpend: Tally["onSpend"]): Tally {
  return { spend: { rollouts: 0, errors: 0, usage: noUsage }, load: noLoad, maxRollouts, onSpend };
}

function addTo(tally: Tally, usage: Usage): void {
  tally.load = addLoad(tally.load, loadOf(usage));
  tally.spend.usage = addUsage(tally.spend.usage, usage);
}

export function createBudget(limits: Limits, onSpend?: (spend: Spend) => void): Budget {
  const whole = newTally(limits.maxRollouts, onSpend);
  const cap = createCap(limits, () => whole.load);
  const openParts = new Set<Tally>();

  /** What runs that have ended spent is gone, so those under way share what was left to them. */
  function shareUsed(users: Tally[]): number {
    const used = users.map(({ load }) => load).reduce(addLoad, noLoad);
    const share = (key: keyof Load, most: number) =>
      whole.load[key] >= most ? 1 : used[key] / (used[key] + most - whole.load[key]);
    return Math.max(share("dollars", limits.maxCostUsd), share("unpricedTokens", limits.maxTokens));
  }

  function budgetOf(own: Tally, above: Tally[]): Budget {
    const tallies = [own, ...above];
    function charge(usage: Usage): void {
      for (const tally of tallies) {
        addTo(tally, usage);
        tally.onSpend?.({ ...tally.spend });
      }
    }
    return {
      check: cap.check,
      hold: cap.hold,
      charge,
      spend: () => ({ ...own.spend }),
      shareUsed: () => shareUsed(own === whole ? [whole] : [...openParts]),
      rolloutsLeft: () => Math.min(...tallies.map(({ spend, maxRollouts }) => maxRollouts - spend.rollouts)),
      meter: (model) => ({
        id: model.id,
        complete: (request) =>
          cap.hold(`${model.id} ${request.output?.name}`, model.mostUsage?.(request) ?? noUsage, async () => {
            const reply = await model.complete(request);
            charge(reply.usage);
            return reply;
          }),
      }),
      startRollout() {
        const full = tallies.find(({ spend, maxRollouts }) => spend.rollouts >= maxRollouts);
        if (full) throw reached(count(full.maxRollouts, "rollout"), "--max-rollouts");
        for (const { spend } of tallies) spend.rollouts++;
      },
      countError() {
        for (const { spend } of tallies) spend.errors++;
      },
      restore({ usages, rollouts }) {
        for (const usage of usages) {
          addTo(own, usage);
          cap.see(usage);
        }
        own.spend.rollouts += rollouts;
      },
      part(maxRollouts, onPartSpend) {
        const tally = newTally(maxRollouts, onPartSpend);
        openParts.add(tally);
        return { ...budgetOf(tally, tallies), close: () => void openParts.delete(tally) };
      },
    };
  }
  return budgetOf(whole, []);
}
