import {
  type Arm,
  count,
  describeCheck,
  digits,
  type EvalResult,
  percent,
  type TaskComparison,
  type TriggerOutcome,
  type TriggerResult,
  totalTokens,
} from "@skills-coach/core";
import { dollars, duration, spending, withInterval } from "./wording.js";

/** A measure, then its value in the baseline and in the candidate. */
export function armRows(result: EvalResult): string[][] {
  const row = (title: string, show: (arm: EvalResult[Arm]) => string) => [
    title,
    show(result.baseline),
    show(result.candidate),
  ];
  return [
    row("Score (95% interval)", withInterval),
    row("Pass rate (95% interval)", ({ passRate }) => withInterval(passRate)),
    row("Tokens a rollout", ({ usage, rollouts }) => digits(Math.round(totalTokens(usage) / rollouts))),
    row("Cost", ({ usage }) => dollars(usage.costUsd)),
    row("Time a rollout", ({ durationMs, rollouts }) => duration(durationMs / rollouts)),
  ];
}

function some(items: string[]): string {
  return items.slice(0, 5).join("; ") + (items.length > 5 ? `; and ${items.length - 5} more` : "");
}

export function observations({
  flaky,
  idleChecks,
  neverLoaded,
  regressions,
  candidate,
}: EvalResult): string[] {
  const cleared = regressions
    .filter(({ confirmed }) => !confirmed)
    .map(({ comparison }) => comparison.task.id);
  const unloaded = [...new Set(neverLoaded.map(({ taskId }) => taskId))];
  const lines = [
    unloaded.length > 0 &&
      `The skill never loaded in ${neverLoaded.length} of ${count(candidate.rollouts, "rollout")}: ${some(unloaded)}.`,
    flaky.length > 0 && `The trials of ${count(flaky.length, "case")} disagree: ${some(flaky)}.`,
    cleared.length > 0 && `Fresh trials did not confirm that these got worse: ${some(cleared)}.`,
    idleChecks.length > 0 &&
      `${count(idleChecks.length, "check passes", "checks pass")} in both arms and so can't show a difference: ${some(idleChecks.map(({ taskId, check }) => `${taskId}: ${describeCheck(check).slice(0, 80)}`))}.`,
  ];
  return lines.filter((line) => line !== false);
}

/** What got worse comes first, then what moved most. */
export function byChange(tasks: readonly TaskComparison[]): TaskComparison[] {
  const change = ({ scores }: TaskComparison) => (scores ? scores.candidate - scores.baseline : -2);
  const rank = (row: TaskComparison) => (change(row) < 0 ? change(row) - 2 : -change(row));
  return tasks.toSorted((a, b) => rank(a) - rank(b));
}

export function evalCost(result: EvalResult | TriggerResult): string {
  const cached = result.cached > 0 ? `; ${count(result.cached, "rollout")} from the cache` : "";
  return `The ${result.agent} agent on ${result.agentModel}: ${spending(result)}, ${duration(result.durationMs)}${cached}.`;
}

export function triggerSummary({ precision, recall, cases, beside }: TriggerResult): string {
  const share = (value: number | null) => (value === null ? "not defined" : percent(value));
  const company = beside.length > 0 ? `, beside ${count(beside.length, "other skill")}` : "";
  const right = cases.filter(({ correct }) => correct).length;
  return `${right} of ${count(cases.length, "trigger case")} came out right${company}. Precision is ${share(precision)}, and recall is ${share(recall)}.`;
}

export function triggerOutcome({ rate, shouldTrigger, takenBy }: TriggerOutcome): string {
  if (rate === null) return "ended in an error";
  const loaded = rate === 0 ? "never loaded" : `loaded in ${percent(rate)} of trials`;
  return `${shouldTrigger ? "should" : "should not"} load; ${loaded}${takenBy.length > 0 ? `; taken by ${takenBy.join(", ")}` : ""}`;
}
