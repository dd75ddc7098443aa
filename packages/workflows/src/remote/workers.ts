import { randomUUID } from "node:crypto";
import { CoachError, type StageContext } from "@skills-coach/core";
import type { Dispatcher } from "@skills-coach/queue";
import { digest } from "@skills-coach/run-manager";
import type { Answer, Job } from "./messages.js";

/**
 * The workers that can serve one run. One that can't, for want of a key, a sandbox or room under its caps, hands its
 * job back and gets no other. `name` is the run's in its batch.
 */
export function workersFor(dispatcher: Dispatcher, name: string, { onEvent }: StageContext) {
  const ids = new Set<string>();
  const reasons: CoachError[] = [];
  const told = new Set<string>();
  const tell = (message: string) => {
    if (!told.has(message)) onEvent?.({ type: "notice", message });
    told.add(message);
  };

  /** `onSpent` hears of every attempt, also one that is handed back. A worker that died gives no figure. */
  async function send(job: Job, key: string = randomUUID(), onSpent?: (spent?: Answer["spent"]) => void) {
    // A question holds up a rollout that is done, or the whole run.
    const routing = {
      urgent: job.work.type !== "rollout",
      onAbandoned: () => onSpent?.(),
      avoid: { ids, whenNoneLeft: () => reasons.at(-1) },
    };
    for (;;) {
      const answer = (await dispatcher.send(digest([name, key]), job, routing)) as Answer;
      onSpent?.(answer.spent);
      if (!("error" in answer)) {
        for (const { message } of reasons) tell(`The run goes on without one worker. ${message}`);
        if ("value" in answer && answer.isUnconfined)
          tell(
            `No sandbox works on the worker ${answer.worker.name}. As --trust allows, commands run unconfined there.`,
          );
        return answer;
      }
      const { kind, message } = answer.error;
      if (kind === "outage") throw new CoachError(kind, message);
      // What a worker can't read is no fault in the user's input.
      if (!ids.has(answer.worker.id))
        reasons.push(new CoachError(kind === "input" ? "model" : kind, message));
      ids.add(answer.worker.id);
    }
  }

  return { send };
}
