import { type Attempt, type CheckResult, type ScoredRollout, sum, type Task } from "@skills-coach/core";

/** One check of one task that failed, with the rollout that shows it. */
export interface Miss extends Attempt {
  index: number;
  result: CheckResult;
}

export const creditOf = (result: CheckResult | undefined) =>
  result?.credit ?? Number(result?.passed ?? false);
export const missKey = ({ task, index }: Miss) => `${task.id} ${index}`;

export function missesOf(attempt: Attempt): Miss[] {
  // A lesson in a skill that was never loaded could not have helped.
  if (!attempt.rollout.skillLoaded) return [];
  return attempt.rollout.results.flatMap((result, index) =>
    result.passed ? [] : [{ ...attempt, index, result }],
  );
}

export type Evidence = ReturnType<typeof createEvidence>;

/** Every rollout of the search so far, by task. Each one is evidence on all of its checks, whatever it was run for. */
export function createEvidence() {
  const history = new Map<Task, ScoredRollout[]>();
  const of = (task: Task) => history.get(task) ?? [];
  return {
    /** Returns whether the rollout is new, and has a score. */
    add({ task, rollout }: Attempt): boolean {
      if (rollout.score === null || of(task).includes(rollout)) return false;
      history.set(task, [...of(task), rollout]);
      return true;
    },

    /** What failed the last time that each task was run. */
    misses: () =>
      [...history].flatMap(([task, rollouts]) =>
        rollouts.slice(-1).flatMap((rollout) => missesOf({ task, rollout })),
      ),

    /** Failures less passes, over the latest rollouts of these checks. Two or more is no longer noise. */
    persistence: (misses: readonly Miss[]) =>
      sum(
        misses.flatMap(({ task, index }) =>
          of(task)
            .slice(-3)
            .map(({ results }) => (results[index]?.passed ? -1 : 1)),
        ),
      ),

    /** A rollout of the same task that passed the check, to contrast the failure with. */
    contrast: ({ task, index }: Miss) => of(task).findLast(({ results }) => results[index]?.passed),
  };
}
