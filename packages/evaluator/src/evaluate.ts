import {
  type GateResult,
  isCoachError,
  type Regression,
  type StageContext,
  settleAll,
  type Task,
  type TaskComparison,
} from "@skills-coach/core";
import { conclude, type RunArm, runPairs } from "./compare.js";
import { permutationTest } from "./statistics.js";

// A wrong `worse` and a wrong regression both fail a build, so they share the 5%.
const looks = [
  { trials: 1, alpha: 0.01 },
  { trials: 2, alpha: 0.01 },
  { trials: 4, alpha: 0.02 },
];
const fixedAlpha = 0.035;
const regressionAlpha = 0.015;

/** Fresh trials are numbered from here, so that they are never those that raised the suspicion. */
const firstFreshTrial = 1000;
const mostFreshTrials = 10;

const scoresOf = (rollouts: TaskComparison["baseline"]) => rollouts.flatMap(({ score }) => score ?? []);

function seemsWorse({ scores, baseline, candidate }: TaskComparison): boolean {
  if (!scores) return false;
  return (
    scores.baseline - scores.candidate >= 0.5 ||
    Math.max(...scoresOf(candidate)) < Math.min(...scoresOf(baseline))
  );
}

/** Runs a case again, two trials at a time, for as long as it keeps looking worse and the test is not yet sure. */
async function confirm(task: Task, alpha: number, run: RunArm): Promise<Regression> {
  // Testing only twice keeps the level: once when a clean split could first be enough, and once at the end.
  let first = 2;
  while (first < mostFreshTrials && permutationTest(Array(first).fill(1), Array(first).fill(0)) > alpha / 2)
    first++;
  const last = Math.min(mostFreshTrials, first + 3);
  let regression: Regression = {
    comparison: { task, baseline: [], candidate: [], scores: null },
    p: 1,
    confirmed: false,
  };
  for (const trials of new Set([2, first, last])) {
    const [fresh] = await runPairs(run, [task], trials, firstFreshTrial);
    if (!fresh) break;
    const p = permutationTest(scoresOf(fresh.baseline), scoresOf(fresh.candidate));
    regression = { comparison: fresh, p, confirmed: p <= alpha / 2 };
    if (regression.confirmed || !seemsWorse(fresh)) break;
  }
  return regression;
}

/** Compares two arms on all of the author's cases, in both directions, and confirms any case that got worse. */
export async function runEvaluation(
  input: { tasks: readonly Task[]; trials?: number; subject: string; confirmRegressions: boolean },
  deps: { run: RunArm } & StageContext,
): Promise<GateResult & { regressions: Regression[] }> {
  const { tasks, subject } = input;
  const plan = input.trials ? [{ trials: input.trials, alpha: fixedAlpha }] : looks;
  const finalAlpha = plan.at(-1)?.alpha ?? 0;
  let result: GateResult | undefined;
  for (const { trials, alpha } of plan) {
    deps.onEvent?.({ type: "progress", remaining: 2 * tasks.length * (trials - (result?.trials ?? 0)) });
    try {
      result = conclude(await runPairs(deps.run, tasks, trials), {
        isShown: (_, p) => p <= alpha,
        level: finalAlpha,
        subject,
        noun: "case",
      });
    } catch (error) {
      if (!result || !isCoachError(error, "budget")) throw error;
      result = { ...result, reason: `${result.reason} ${error.message}`, cutShort: true };
      break;
    }
    const tooFew = 2 ** -tasks.length > finalAlpha;
    const negligible = result.gainInterval.every((bound) => Math.abs(bound) < 0.05);
    if (result.verdict !== "inconclusive" || tooFew || negligible) break;
  }
  if (!result) throw new Error("The evaluation has no looks to take.");

  // When the whole is worse the eval fails anyway, and more rollouts would buy nothing.
  const open = input.confirmRegressions && result.verdict !== null && result.verdict !== "worse";
  const suspects = open ? result.tasks.filter(seemsWorse) : [];
  if (suspects.length > 0)
    deps.onEvent?.({ type: "stage", title: "Running the cases that seem worse on fresh trials" });
  const regressions = await settleAll(
    suspects.map(({ task }) => confirm(task, regressionAlpha / suspects.length, deps.run)),
  );
  return { ...result, regressions };
}
