import {
  type Arm,
  type Arms,
  count,
  type GateResult,
  mean,
  percent,
  range,
  type ScoredRollout,
  settleAll,
  type Task,
  type TaskComparison,
  weightedMean,
} from "@skills-coach/core";
import pLimit from "p-limit";
import { fewestTasks, gainInterval, scoreInterval, signFlipTest, tasksToDecide } from "./statistics.js";

/** The same arm, task and trial number give the same rollout back. */
export type RunArm = (arm: Arm, task: Task, trial: number) => Promise<ScoredRollout>;

export interface Standard {
  /** Whether the evidence is enough for this verdict. `p` is that of a single test on these tasks. */
  isShown(verdict: "better" | "worse", p: number): boolean;
  /** The most lenient level of any look. */
  level: number;
  /** What is compared, and what the tasks are called. */
  subject: string;
  noun: string;
  /** When set, the candidate only has to lose no more than this. */
  margin?: number;
}

const mostErrors = 0.1;
/** More than any pool runs at once. A rollout that waits takes more memory than one that is done. */
const mostOpenTasks = 1000;

/** A trial that erred in one arm is left out of both. */
function pairUp(task: Task, { baseline, candidate }: Arms<ScoredRollout[]>): TaskComparison {
  const paired = (rollouts: ScoredRollout[], others: ScoredRollout[]) =>
    rollouts.flatMap(({ score }, trial) => (score === null || others[trial]?.score === null ? [] : [score]));
  const [before, after] = [paired(baseline, candidate), paired(candidate, baseline)];
  return {
    task,
    baseline,
    candidate,
    scores: before.length > 0 ? { baseline: mean(before), candidate: mean(after) } : null,
  };
}

/** Runs both arms on each task, for `trials` trials from trial number `first`. */
export function runPairs(
  run: RunArm,
  tasks: readonly Task[],
  trials: number,
  first = 0,
): Promise<TaskComparison[]> {
  const limit = pLimit(mostOpenTasks);
  async function runBoth(task: Task): Promise<TaskComparison> {
    const trialsOf = (arm: Arm) => settleAll(range(trials).map((trial) => run(arm, task, first + trial)));
    const [baseline = [], candidate = []] = await settleAll([trialsOf("baseline"), trialsOf("candidate")]);
    return pairUp(task, { baseline, candidate });
  }
  return settleAll(tasks.map((task) => limit(runBoth, task)));
}

/** The candidate's score less the baseline's, and 0 for a task that was left out. */
export function differenceOf({ scores }: TaskComparison): number {
  return scores ? Math.round((scores.candidate - scores.baseline) * 1e9) / 1e9 : 0;
}

export function gainOf(tasks: readonly TaskComparison[]): number {
  return Math.round(mean(tasks.filter(({ scores }) => scores).map(differenceOf)) * 1e6) / 1e6;
}

export function standing(gain: number): string {
  return `${count(Math.round(Math.abs(gain) * 1000) / 10, "point")} ${gain > 0 ? "ahead" : "behind"}`;
}

const rolloutsIn = (tasks: readonly TaskComparison[]) =>
  tasks.flatMap(({ baseline, candidate }) => [...baseline, ...candidate]);

export function hasTooManyErrors(tasks: readonly TaskComparison[]): boolean {
  return mean(rolloutsIn(tasks).map(({ score }) => Number(score === null))) > mostErrors;
}

/** What the tasks say at one look. */
export function conclude(
  tasks: TaskComparison[],
  { isShown, level, subject, noun, margin }: Standard,
): GateResult {
  const scores = tasks.flatMap((task) => task.scores ?? []);
  const differences = tasks.filter((task) => task.scores).map(differenceOf);
  const gain = gainOf(tasks);
  const eitherWay = signFlipTest(gain < 0 ? differences.map((difference) => -difference) : differences);
  const isWorse = gain < 0 && isShown("worse", eitherWay);
  const p =
    margin && !isWorse ? signFlipTest(differences.map((difference) => difference + margin)) : eitherWay;
  const trials = tasks.at(-1)?.baseline.length ?? 0;
  const rollouts = rolloutsIn(tasks);
  const errors = rollouts.filter(({ score }) => score === null);
  const arm = (name: Arm) => {
    const values = scores.map((pair) => pair[name]);
    return { score: mean(values), interval: scoreInterval(values) };
  };

  const evidence = `${count(scores.length, noun)} × ${count(trials, "trial")}, p ${p < 0.001 ? "< 0.001" : `= ${p.toFixed(3)}`}`;
  const lead = `${subject} is ${standing(gain)}`;
  const fewest = fewestTasks(level, margin);
  let outcome: Pick<GateResult, "verdict" | "reason">;
  if (hasTooManyErrors(tasks)) {
    const share = percent(errors.length / rollouts.length);
    outcome = {
      verdict: null,
      reason: `${share} of the rollouts ended in errors, which is too many for a verdict. The last: ${errors.at(-1)?.error}`,
    };
  } else if (margin && !isWorse) {
    const enough = scores.length >= fewest;
    const within = `no worse, within ${count(Math.round(margin * 100), "point")} (${evidence})`;
    const lack = enough ? "" : ` That takes at least ${count(fewest, noun)}.`;
    outcome =
      enough && isShown("better", p)
        ? { verdict: "better", reason: `${subject} is ${within}.` }
        : { verdict: "inconclusive", reason: `${subject} is not shown to be ${within}.${lack}` };
  } else if (isWorse || (gain > 0 && isShown("better", p))) {
    outcome = { verdict: gain > 0 ? "better" : "worse", reason: `${lead} (${evidence}).` };
  } else if (gain === 0) {
    const advice = scores.length < fewest ? ` Any verdict takes at least ${count(fewest, noun)}.` : "";
    outcome = { verdict: "inconclusive", reason: `${subject} scores the same (${evidence}).${advice}` };
  } else {
    const needed = count(tasksToDecide(differences, level), noun);
    outcome = {
      verdict: "inconclusive",
      reason: `${lead}, which chance could explain (${evidence}). About ${needed} would decide.`,
    };
  }
  const judged = ({ checks }: Task) =>
    weightedMean(checks.map(({ type, weight }) => [Number(type === "judge"), weight]));
  return {
    ...outcome,
    baseline: arm("baseline"),
    candidate: arm("candidate"),
    gain,
    p,
    trials,
    tasks,
    gainInterval: gainInterval(differences),
    judgedShare: mean(tasks.map(({ task }) => judged(task))),
  };
}
