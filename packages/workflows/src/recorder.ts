import { faultOf, type Model, type ModelReply, type Paid } from "@skills-coach/core";
import type { Budget } from "@skills-coach/models";
import { type Checkpoint, digest, type Run } from "@skills-coach/run-manager";

export type Recorder = ReturnType<typeof createRecorder>;

/**
 * A run is resumed by going through it again from the start, with the checkpoint answering for whatever was
 * finished. So all that a later step may depend on is kept here as it arrives. Before `start`, nothing is.
 */
export function createRecorder(checkpoint: Checkpoint, budget: Budget) {
  let run: Run | undefined;
  let failures: [key: unknown, value: unknown][] = [];

  const find = <T>(key: unknown) => (run ? checkpoint.find<T>(key) : undefined);

  function keep(key: unknown, value: unknown, paid?: Paid): void {
    if (run) checkpoint.keep(key, value, paid);
  }

  /** A resumed run tries this again, unless the run has built on the failure by then. */
  function keepFailure(key: unknown, value: unknown, paid?: Paid): void {
    if (run && paid) checkpoint.waste(paid);
    failures.push([key, value]);
  }

  /** Another outcome would now change the search, and lose all that was paid for since. */
  function buildOnFailures(): void {
    const { rollouts, errors } = budget.spend();
    // With more errors than this the run gets no verdict, and trying them again is the point of resuming it.
    if (errors <= rollouts / 10) for (const [key, value] of failures) keep(key, value);
    failures = [];
  }

  /** `scope` tells equal requests apart, such as those of two trials. With none, the replies steer the run. */
  function recording(model: Model, scope?: string, replies = new Map<string, ModelReply>()): Model {
    const timesAnswered = new Map<string, number>();
    return {
      id: model.id,
      async complete(request) {
        const { system, messages, tools, output, temperature } = request;
        const question = digest([scope, model.id, system, messages, tools, output, temperature]);
        const times = timesAnswered.get(question) ?? 0;
        const key = `${question}-${times}`;
        let reply = replies.get(key) ?? find<ModelReply>(key);
        if (!reply) {
          reply = await model.complete({ ...request, key });
          const paid = { usages: [reply.usage], rollouts: 0 };
          if (!scope) buildOnFailures();
          if (scope && (faultOf(reply) || request.isUsable?.(reply.message.text) === false))
            keepFailure(key, reply, paid);
          else keep(key, reply, paid);
          if (scope && !faultOf(reply)) replies.set(key, reply);
        }
        timesAnswered.set(question, times + 1);
        return reply;
      },
    };
  }

  /**
   * Keeps a series of answers to "must the search stop?", since a resumed run may have another cap.
   * A stop binds it only after `commit`: until then, a higher cap lets the search go on.
   */
  function recordingStops(reasonToStop: () => string | undefined) {
    let asked = 0;
    const stops: [key: unknown, reason: string][] = [];
    return {
      shouldStop(): string | undefined {
        const key = ["stop", asked++];
        const earlier = find<string>(key);
        if (earlier !== undefined) return earlier || undefined;
        const reason = reasonToStop();
        if (reason) stops.push([key, reason]);
        else keep(key, "");
        return reason;
      },
      commit(): void {
        buildOnFailures();
        for (const [key, reason] of stops) keep(key, reason);
      },
    };
  }

  return {
    ...{ find, keep, keepFailure, recording, recordingStops },
    journal: (entry: Parameters<Run["journal"]>[0]) => run?.journal(entry),
    start(started: Run): void {
      run = started;
    },
  };
}
