import {
  addUsage,
  type CoachError,
  count,
  type Hold,
  isCoachError,
  type Model,
  noUsage,
  type OnLost,
  type Paid,
  type Spend,
  type Usage,
} from "@skills-coach/core";
import { addLoad, type Cap, createCap, type Limits, type Load, loadOf, noLoad, reached } from "./cap.js";

/** The part of the caps that some work may use. What is left out has no cap. */
export interface Allowance {
  dollars?: number;
  tokens?: number;
}

/** The one place where spending is counted. */
export interface Budget {
  spend(): Spend;
  /** The share that is used of whichever of the dollar and token caps is nearer, and the error that names that cap. */
  shareUsed(): number;
  nearestCap(): CoachError;
  rolloutsLeft(): number;
  /** The same model, counted and stopped at the cap. */
  meter(model: Model): Model;
  /** Runs work once the cap has room for `most` beside all that is in flight, and counts what it used. */
  hold: Hold;
  /**
   * For work whose requests another machine sends. It is allowed `most`, or one of `shares` parts of the room if that
   * is more, and charges what it used. With one share it waits to go alone.
   */
  lend<T>(
    loan: { kind: string; most: Usage; shares: number },
    work: (allowance: Allowance, charge: (usage: Usage) => void) => Promise<T>,
  ): Promise<T>;
  /** On that machine: a budget that holds both the allowance and this budget's caps. */
  within(allowance: Allowance): Budget & { isSpent(): boolean };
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

function newTally(maxRollouts: number, onSpend?: Tally["onSpend"]): Tally {
  return { spend: { rollouts: 0, errors: 0, usage: noUsage }, load: noLoad, maxRollouts, onSpend };
}

function addTo(tally: Tally, usage: Usage): void {
  tally.load = addLoad(tally.load, loadOf(usage));
  tally.spend.usage = addUsage(tally.spend.usage, usage);
}

/** Takes room under each cap in turn. Gives the function that frees it all. */
async function admitToAll(
  caps: readonly Pick<Cap, "admit">[],
  kind: string,
  most: Usage,
): Promise<() => void> {
  const releases: (() => void)[] = [];
  function release(): void {
    for (const each of releases) each();
  }
  try {
    for (const cap of caps) releases.push((await cap.admit(kind, most)).release);
  } catch (error) {
    release();
    throw error;
  }
  return release;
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
    return Math.max(share("dollars", limits.maxCostUsd), share("tokens", limits.maxTokens));
  }

  function budgetOf(own: Tally, above: Tally[], caps: Cap[]): Budget {
    const tallies = [own, ...above];
    function charge(usage: Usage, kind?: string): void {
      for (const tally of tallies) {
        addTo(tally, usage);
        tally.onSpend?.({ ...tally.spend });
      }
      if (kind !== undefined) for (const each of caps) each.see(usage, kind);
    }

    async function hold<T extends { usage: Usage }>(
      kind: string,
      most: Usage,
      work: (onLost: OnLost) => Promise<T>,
    ): Promise<T> {
      let release = await admitToAll(caps, kind, most);
      try {
        const result = await work((usage) => {
          charge(usage);
          return async () => {
            release();
            release = await admitToAll(caps, kind, most);
          };
        });
        charge(result.usage, kind);
        return result;
      } finally {
        release();
      }
    }

    return {
      hold,
      nearestCap: cap.nearest,
      spend: () => ({ ...own.spend }),
      shareUsed: () => shareUsed(own === whole ? [whole] : [...openParts]),
      rolloutsLeft: () => Math.min(...tallies.map(({ spend, maxRollouts }) => maxRollouts - spend.rollouts)),
      meter: (model) => ({
        id: model.id,
        complete: (request) =>
          hold(`${model.id} ${request.output?.name}`, model.mostUsage?.(request) ?? noUsage, (onLost) =>
            model.complete({ ...request, onLost }),
          ),
      }),
      async lend({ kind, most, shares }, work) {
        const { room, release } = await cap.admit(kind, most, shares);
        const capped = (amount: number) => (Number.isFinite(amount) ? amount : undefined);
        const allowance = { dollars: capped(room.dollars), tokens: capped(room.tokens) };
        return work(allowance, (usage) => charge(usage, kind)).finally(release);
      },
      within({ dollars = Infinity, tokens = Infinity }) {
        const tally = newTally(Infinity);
        const inner = createCap({ maxCostUsd: dollars, maxTokens: tokens }, () => tally.load);
        let isSpent = false;
        const admit: Cap["admit"] = (...request) =>
          inner.admit(...request).catch((error) => {
            isSpent = isCoachError(error, "budget");
            throw error;
          });
        return { ...budgetOf(tally, tallies, [{ ...inner, admit }, ...caps]), isSpent: () => isSpent };
      },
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
        return { ...budgetOf(tally, tallies, caps), close: () => void openParts.delete(tally) };
      },
    };
  }
  return budgetOf(whole, [], [cap]);
}
