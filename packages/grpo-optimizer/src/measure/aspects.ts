import { type Check, sum, type Task, unique } from "@skills-coach/core";
import { type Cause, creditOf, type Evidence, type Miss, type Observation } from "../evidence.js";
import type { Result } from "./posterior.js";

/** Something that a rollout can get right or wrong: a check, or where a check covers a whole task, one cause within it. */
export interface Aspect {
  /** The check of the task that it belongs to. */
  cell: string;
  /** Aspects that are alike, and so tend to pass, fail and be spoiled together. The first name is the main one. */
  kinds: string[];
  /** The causes whose lessons are meant for it. */
  causes: Cause[];
  /** Whether its check covers a whole task, and stands for no one subject. */
  isWhole: boolean;
  /** Whether it is one cause within a check, so that only the reflector can tell if it was what failed. */
  isPart: boolean;
}

/** One check of one task. It passes when all its aspects do. */
export interface Cell {
  task: Task;
  /** Its share of its task's score. */
  weight: number;
  aspects: Aspect[];
}

/** What one rollout showed of one aspect. */
export interface Reading extends Result {
  aspect: Aspect;
  observation: Observation;
}

/** How much likelier a cause has struck if the reflector names it, and if it names others. It errs at times. */
const ratios = { named: 12, passedOver: 0.25 };
/** The chance that a cause which is not known for a task has struck there. */
const unknownCause = 0.1;

interface Label {
  cause: Cause;
  miss: Miss;
}

const keys = new WeakMap<Check, string>();

function keyOf(check: Check): string {
  const key = keys.get(check) ?? JSON.stringify({ ...check, weight: undefined });
  keys.set(check, key);
  return key;
}

/** The check that a cause is most often blamed for. */
function mainKeyOf({ misses }: Cause): string | undefined {
  const byKey = [...Map.groupBy(misses, ({ result }) => keyOf(result.check))];
  return byKey.sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

const cellOf = (task: Task, index: number) => `${task.id} ${index}`;

export const aspectsOf = (cells: readonly Cell[], { observation, index }: Miss): Aspect[] =>
  cells.filter(({ task }) => task === observation.task)[index]?.aspects ?? [];

/**
 * The checks that stand for one subject on several tasks, each with the causes that are about it. A check that
 * covers the whole of most tasks, such as one script for all, says nothing of the subject, unless it fails for one cause.
 */
function subjectsOf(tasks: readonly Task[], labels: readonly Label[]): Map<string, Cause[]> {
  const uses = Map.groupBy(
    tasks.flatMap((task) => task.checks.map((check) => ({ task, key: keyOf(check) }))),
    ({ key }) => key,
  );
  const labelsByKey = Map.groupBy(labels, ({ miss }) => keyOf(miss.result.check));
  const subjects = new Map<string, Cause[]>();
  for (const [key, users] of uses) {
    const own = labelsByKey.get(key) ?? [];
    const byCause = [...Map.groupBy(own, ({ cause }) => cause)];
    const isMixed = byCause.length > 2 && byCause.every(([, named]) => named.length <= own.length / 2);
    const isAlone = byCause.length !== 1 && users.every(({ task }) => task.checks.length === 1);
    if (users.length < 2 || (users.length > tasks.length / 2 && (isAlone || isMixed))) continue;
    const most = Math.max(...byCause.map(([, named]) => named.length));
    const about = byCause.filter(([cause, named]) => named.length === most || mainKeyOf(cause) === key);
    subjects.set(
      key,
      about.map(([cause]) => cause),
    );
  }
  return subjects;
}

/** What a check's result says of each of its aspects. `named` are the causes that the reflector gave for a failure. */
function readingsOf(aspects: readonly Aspect[], credit: number, named: readonly Cause[]) {
  const isKnown = (cause: Cause) => aspects.some(({ causes }) => causes.includes(cause));
  const failure = { unexplained: named.every(isKnown) ? unknownCause : 0.8 };
  return aspects.map((aspect): Omit<Reading, "observation"> => {
    const { isPart, causes } = aspect;
    const counts = { aspect, passes: credit, fails: 1 - credit };
    if (!isPart || credit === 1 || (credit > 0 && named.length === 0)) return counts;
    if (named.length === 0) return { ...counts, suspicion: { failure, ratio: 1 } };
    if (causes.some((cause) => named.includes(cause)))
      return { aspect, passes: 0, fails: 1, suspicion: { failure, ratio: ratios.named } };
    return { aspect, passes: 1, fails: 0, suspicion: { failure, ratio: ratios.passedOver } };
  });
}

/** Sorts the checks of the tasks into aspects, and reads every observation in their terms. */
export function readAspects(
  evidence: Evidence,
  tasks: readonly Task[],
): { cells: Cell[]; readings: Reading[] } {
  const labels = evidence.causes.flatMap((cause) => cause.misses.map((miss) => ({ cause, miss })));
  const labelsByCell = Map.groupBy(labels, ({ miss }) => cellOf(miss.observation.task, miss.index));
  const subjects = subjectsOf(tasks, labels);
  const cells: Cell[] = [];
  const readings: Reading[] = [];

  for (const task of tasks) {
    const total = sum(task.checks.map(({ weight = 1 }) => weight));
    for (const [index, check] of task.checks.entries()) {
      const cell = cellOf(task, index);
      const subject = subjects.get(keyOf(check));
      const own = labelsByCell.get(cell) ?? [];
      const causesOf = (fits: (observation: Observation) => boolean) =>
        unique(own.filter(({ miss }) => fits(miss.observation)).map(({ cause }) => cause));
      const isWhole = !subject && (task.checks.length === 1 || check.type === "script");
      const isPart = isWhole && evidence.sortsByCause;

      /** The failure that brought a cause to light says nothing of how often it strikes, so only later ones count. */
      const aspectsAt = (order: number): Aspect[] => {
        if (subject) return [{ cell, kinds: [keyOf(check)], causes: subject, isWhole, isPart: false }];
        const causes = causesOf((observation) => observation.order < order);
        if (causes.length === 0) return [{ cell, kinds: [cell], causes, isWhole, isPart: false }];
        const parts = isPart ? causes.map((cause) => [cause]) : [causes];
        return parts.map((part) => ({
          cell,
          kinds: part.map(({ id }) => id),
          causes: part,
          isWhole,
          isPart,
        }));
      };

      const weight = total === 0 ? 0 : (check.weight ?? 1) / total;
      cells.push({ task, weight, aspects: aspectsAt(Number.POSITIVE_INFINITY) });
      for (const observation of evidence.groups.get(task) ?? []) {
        const result = observation.rollout.results[index];
        const credit = result ? creditOf(result) : (observation.rollout.score ?? 0);
        const aspects = aspectsAt(observation.order);
        const named = causesOf((other) => other === observation);
        readings.push(...readingsOf(aspects, credit, named).map((reading) => ({ ...reading, observation })));
      }
    }
  }
  return { cells, readings };
}
