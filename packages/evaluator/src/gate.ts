import {
  type Arm,
  type Arms,
  count,
  type GateResult,
  isCoachError,
  mean,
  percent,
  type RunRollout,
  range,
  type ScoredRollout,
  type Skill,
  type StageContext,
  settleAll,
  type Task,
  type TaskComparison,
} from "@skills-coach/core";
import { gainInterval, scoreInterval, signFlipTest, tasksToDecide } from "./statistics.js";

export interface GateSettings {
  /** The number of tasks at the first look. Later looks take two and three times as many. */
  tasks: number;
  /** One look with this many trials, in place of the gate's own steps. */
  trials?: number;
}

interface Look {
  tasks: number;
  trials: number;
  /** Each look is a chance to be fooled, so each gets a part of the 5% overall. */
  alpha: number;
}

const mostErrors = 0.1;

function plan({ tasks, trials }: GateSettings): Look[] {
  if (trials) return [{ tasks, trials, alpha: 0.05 }];
  return [
    { tasks, trials: 2, alpha: 0.01 },
    { tasks: tasks * 2, trials: 2, alpha: 0.015 },
    { tasks: tasks * 3, trials: 2, alpha: 0.015 },
    { tasks: tasks * 3, trials: 4, alpha: 0.03 },
  ];
}

/** What the gate costs if its first look decides, and if it takes every look. */
export function gateRollouts(settings: GateSettings): { fewest: number; most: number } {
  const costs = plan(settings).map(({ tasks, trials }) => 2 * tasks * trials);
  return { fewest: Math.min(...costs), most: Math.max(...costs) };
}

/** A trial that erred in one arm is left out of both. */
function compareTask(task: Task, { baseline, candidate }: Arms<ScoredRollout[]>): TaskComparison {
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

function conclude(tasks: TaskComparison[], { trials, alpha }: Look, finalAlpha: number): GateResult {
  const scores = tasks.flatMap((task) => task.scores ?? []);
  const differences = scores.map(({ baseline, candidate }) => Math.round((candidate - baseline) * 1e9) / 1e9);
  const gain = Math.round(mean(differences) * 1e6) / 1e6;
  const p = signFlipTest(gain < 0 ? differences.map((difference) => -difference) : differences);
  const rollouts = tasks.flatMap(({ baseline, candidate }) => [...baseline, ...candidate]);
  const errors = rollouts.filter(({ score }) => score === null);
  const arm = (name: Arm) => {
    const values = scores.map((pair) => pair[name]);
    return { score: mean(values), interval: scoreInterval(values) };
  };

  const evidence = `${count(scores.length, "sealed task")} × ${count(trials, "trial")}, p = ${p < 0.001 ? p.toExponential(0) : p.toFixed(3)}`;
  const points = count(Math.round(Math.abs(gain) * 1000) / 10, "point");
  let outcome: Pick<GateResult, "verdict" | "reason">;
  if (errors.length > rollouts.length * mostErrors) {
    const reason = `${percent(errors.length / rollouts.length)} of the sealed rollouts ended in errors, which is too many for a verdict. The last: ${errors.at(-1)?.error}`;
    outcome = { verdict: null, reason };
  } else if (p <= alpha) {
    outcome = {
      verdict: gain > 0 ? "better" : "worse",
      reason: `The lessons ${gain > 0 ? "gain" : "lose"} ${points} (${evidence}).`,
    };
  } else if (gain > 0) {
    const needed = tasksToDecide(differences, finalAlpha);
    const reason = `The lessons are ${points} ahead, which chance could explain (${evidence}). About ${needed} test tasks would decide.`;
    outcome = { verdict: "inconclusive", reason };
  } else {
    const standing = gain === 0 ? "make no difference" : `are ${points} behind`;
    outcome = {
      verdict: "inconclusive",
      reason: `The lessons ${standing} (${evidence}), so more tasks are unlikely to prove them.`,
    };
  }
  return {
    ...outcome,
    baseline: arm("baseline"),
    candidate: arm("candidate"),
    gain,
    gainInterval: gainInterval(differences),
    p,
    trials,
    judgedShare: mean(tasks.map(({ task }) => mean(task.checks.map(({ type }) => Number(type === "judge"))))),
    tasks,
  };
}

/** Compares two skills on sealed tasks, and draws more evidence only while the answer is open. */
export async function runGate(
  input: Arms<Skill> & { settings: GateSettings },
  deps: { rollout: RunRollout; drawTasks(total: number): Promise<Task[]> } & StageContext,
): Promise<GateResult> {
  const looks = plan(input.settings);
  const finalAlpha = looks.at(-1)?.alpha ?? 0;
  let result: GateResult | undefined;

  async function take(look: Look): Promise<GateResult> {
    const tasks = await deps.drawTasks(look.tasks);
    // Where the tasks run out, the same evidence is sought in more trials, up to three times as many.
    const stretch =
      input.settings.trials || !result
        ? 1
        : Math.min(3, Math.ceil(look.tasks / Math.max(1, tasks.length) - 0.25));
    const trials = Math.max(Math.min(8, look.trials * stretch), result?.trials ?? 0);
    const done = (result?.tasks.length ?? 0) * (result?.trials ?? 0);
    deps.onEvent?.({ type: "progress", remaining: 2 * (tasks.length * trials - done) });
    const run = (arm: Arm, task: Task) =>
      settleAll(range(trials).map((trial) => deps.rollout(input[arm], task, trial)));
    const compared = await settleAll(
      tasks.map(async (task) => {
        const [baseline = [], candidate = []] = await settleAll([
          run("baseline", task),
          run("candidate", task),
        ]);
        return compareTask(task, { baseline, candidate });
      }),
    );
    return conclude(compared, { ...look, trials }, finalAlpha);
  }

  for (const look of looks) {
    try {
      result = await take(look);
    } catch (error) {
      if (!result || !isCoachError(error, "budget", "outage")) throw error;
      return { ...result, reason: `${result.reason} ${error.message}` };
    }
    const tooFewToEverDecide = result.tasks.length < look.tasks && 2 ** -result.tasks.length > finalAlpha;
    const allPerfect = result.baseline.score === 1;
    if (result.verdict !== "inconclusive" || result.gain < 0 || tooFewToEverDecide || allPerfect) break;
  }
  if (!result) throw new Error("The gate has no looks to take.");
  return result;
}
