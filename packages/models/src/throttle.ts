import { setTimeout as delay } from "node:timers/promises";
import pLimit from "p-limit";

/** Tells the throttle that the provider is strained, and for how long it asks to be left alone. */
type ReportStrain = (waitMs?: number) => void;

export interface Throttle {
  run<T>(work: (strained: ReportStrain) => Promise<T>, signal?: AbortSignal): Promise<T>;
}

/** Halves the work that is with a provider when it is strained, and adds one for each round that then goes well. */
export function createThrottle(): Throttle {
  const limit = pLimit(Number.POSITIVE_INFINITY);
  let allowed = Number.POSITIVE_INFINITY;
  let cuts = 0;
  let pausedUntil = 0;

  function allow(amount: number): void {
    allowed = Math.max(1, amount);
    limit.concurrency = Math.floor(allowed);
  }

  return {
    run: (work, signal) =>
      limit(async () => {
        while (performance.now() < pausedUntil)
          await delay(pausedUntil - performance.now(), null, { signal });
        signal?.throwIfAborted();
        const cutsBefore = cuts;
        const result = await work((waitMs = 0) => {
          pausedUntil = Math.max(pausedUntil, performance.now() + waitMs);
          // The requests of one burst all fail together, and that is one piece of news.
          if (cuts !== cutsBefore) return;
          cuts++;
          allow(Math.min(allowed, limit.activeCount) / 2);
        });
        if (cuts === cutsBefore) allow(allowed + 1 / allowed);
        return result;
      }),
  };
}
