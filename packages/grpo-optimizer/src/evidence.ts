import {
  type Attempt,
  type CheckResult,
  type Dispute,
  type Lesson,
  type Task,
  unique,
} from "@skills-coach/core";

/** Why some checks fail. Its wordings are rivals: the skill holds at most one of them. */
export interface Cause {
  id: string;
  text: string;
  /** The failures that the reflector put down to it. A cause with none may bear on any task. */
  misses: Miss[];
  /** The reflector blames a check or the environment, which no lesson can mend. */
  fault?: Dispute["fault"];
}

/** One lesson that is on offer for a cause. */
export interface Wording {
  lesson: Lesson;
  cause: Cause;
  source: "reflector" | "cases" | "memory";
  round: number;
  /** The tasks whose answers it gives away. They are never run with it. */
  quotes: Task[];
  /** A wording that this one is a corrected copy of, and the failures that the reflector blames on that one. */
  revises?: { wording: Wording; misses: Miss[] };
}

/** A scored rollout, and the wordings that the skill held for it. */
export interface Observation extends Attempt {
  /** Its place among all observations. */
  order: number;
  library: readonly Wording[];
}

/** One check that failed in one rollout. */
export interface Miss {
  observation: Observation;
  index: number;
  result: CheckResult;
}

/** All that the search knows. Each rollout is evidence on all of its checks, whatever it was run for. */
export interface Evidence {
  /** The tasks that have been run, in the order of their first rollouts, with the group of rollouts of each. */
  groups: Map<Task, Observation[]>;
  observations: Observation[];
  misses: Miss[];
  causes: Cause[];
  wordings: Wording[];
  /** Whether the reflector has recognised a cause again. If it never has, it may give one cause many names. */
  sortsByCause: boolean;
}

export function noEvidence(): Evidence {
  return { groups: new Map(), observations: [], misses: [], causes: [], wordings: [], sortsByCause: false };
}

export const creditOf = (result: CheckResult) => result.credit ?? Number(result.passed);

/** An error is no evidence. Nor is a rollout that never loaded the skill, since no lesson could have reached it. */
export function observe(evidence: Evidence, attempt: Attempt, library: readonly Wording[]): void {
  const { task, rollout } = attempt;
  const group = evidence.groups.get(task) ?? [];
  evidence.groups.set(task, group);
  if (rollout.score === null || !rollout.skillLoaded) return;
  const observation = { task, rollout, library, order: evidence.observations.length };
  group.push(observation);
  evidence.observations.push(observation);
  for (const [index, result] of rollout.results.entries())
    if (!result.passed) evidence.misses.push({ observation, index, result });
}

export function addCause(evidence: Evidence, text: string): Cause {
  const cause = { id: `C${evidence.causes.length + 1}`, text, misses: [] };
  evidence.causes.push(cause);
  return cause;
}

export const wordingsOf = ({ wordings }: Evidence, cause: Cause) =>
  wordings.filter((wording) => wording.cause === cause);

/** The latest rollout of the same task that passed the check: the better member of its group. */
export function contrastOf({ groups }: Evidence, { observation, index }: Miss): Observation | undefined {
  return groups.get(observation.task)?.findLast(({ rollout }) => rollout.results[index]?.passed);
}

/** What the reflector blamed on a check or the environment, unless a lesson that was kept has mended much of it. */
export function disputesOf({ causes, groups }: Evidence, kept: readonly Lesson[]): Dispute[] {
  const isMended = ({ observation, index }: Miss) =>
    groups
      .get(observation.task)
      ?.some(
        ({ library, rollout }) =>
          rollout.results[index]?.passed && library.some(({ lesson }) => kept.includes(lesson)),
      );
  return causes.flatMap(({ fault, text, misses }) => {
    if (!fault || misses.filter(isMended).length >= misses.length / 4) return [];
    return { fault, cause: text, taskIds: unique(misses.map(({ observation }) => observation.task.id)) };
  });
}
