import { setTimeout as delay } from "node:timers/promises";
import { CoachError } from "@skills-coach/core";
import { createThrottle } from "./throttle.js";
import { type Trouble, troubleOf } from "./trouble.js";

/** A provider that asks for a longer wait has a daily or monthly limit, and the run is better resumed later. */
const longestWaitMinutes = 10;
const mostAttempts = 50;

const backoffMs = (failures: number) => Math.min(8000, 125 * 2 ** failures) * (1 - Math.random() / 4);

interface Policy {
  retries: number;
  /** Words the failure that ends a request. */
  explain(trouble: Trouble): string;
}

interface Attempts {
  signal?: AbortSignal;
  onFailure(trouble: Trouble): void;
  /** May wait, or throw to end the request. */
  beforeRetry(): Promise<void>;
}

/** Sends the requests to one provider at the pace that it allows, and tries again where that can help. */
export function createRetrier({ retries, explain }: Policy) {
  const throttle = createThrottle();
  let answered = 0;
  let fatal: CoachError | undefined;

  function fatalOf(trouble: Trouble): CoachError | undefined {
    if (trouble.kind === "lasting") return new CoachError("model", explain(trouble));
    const minutes = Math.round((trouble.waitMs ?? 0) / 60_000);
    if (trouble.kind === "strain" && minutes > longestWaitMinutes)
      return new CoachError("model", `${explain(trouble)} It asks for a wait of ${minutes} minutes.`);
  }

  function attempt<T>(send: () => Promise<T>, signal?: AbortSignal): Promise<{ reply: T }> {
    return throttle.run(async (strained) => {
      if (fatal) throw fatal;
      try {
        return { reply: await send() };
      } catch (error) {
        const trouble = troubleOf(error);
        fatal ??= fatalOf(trouble);
        if (!fatal && trouble.kind === "strain") strained(trouble.waitMs);
        throw error;
      }
    }, signal);
  }

  return async function persist<T>(
    send: () => Promise<T>,
    { signal, onFailure, beforeRetry }: Attempts,
  ): Promise<T> {
    let failures = 0;
    let answeredBefore = answered;
    for (let attempts = 1; ; attempts++) {
      try {
        const { reply } = await attempt(send, signal);
        answered++;
        return reply;
      } catch (error) {
        signal?.throwIfAborted();
        if (fatal) throw fatal;
        const trouble = troubleOf(error);
        onFailure(trouble);
        // While others get through, a rate limit means "wait your turn" and is no failure.
        const isWaitingItsTurn = trouble.kind === "strain" && answered > answeredBefore;
        if (!isWaitingItsTurn || retries === 0) failures++;
        answeredBefore = answered;
        // A server that was never there is most likely a mistyped address.
        const allowed = trouble.kind === "unreachable" && answered === 0 ? Math.min(2, retries) : retries;
        if (
          trouble.kind === "rejected" ||
          failures > allowed ||
          attempts >= Math.max(mostAttempts, retries + 1)
        )
          throw new CoachError("outage", explain(trouble));
        const waitMs = Math.min(trouble.waitMs ?? backoffMs(failures), longestWaitMinutes * 60_000);
        await delay(waitMs, null, { signal });
        await beforeRetry();
      }
    }
  };
}
