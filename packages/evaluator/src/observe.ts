import {
  type Arm,
  type ArmSummary,
  addUsage,
  type GateResult,
  mean,
  noUsage,
  type Observations,
  type ScoredRollout,
  sum,
} from "@skills-coach/core";
import { scoreInterval } from "./statistics.js";

const scored = (rollouts: ScoredRollout[]) => rollouts.filter(({ score }) => score !== null);

/** What an evaluation's rollouts show besides its verdict. */
export function observe(result: GateResult): Observations {
  const rows = result.tasks.filter(({ scores }) => scores !== null);
  function summarize(arm: Arm): ArmSummary {
    const rollouts = result.tasks.flatMap((row) => row[arm]);
    const passRates = rows.map((row) => mean(scored(row[arm]).map(({ score }) => Number(score === 1))));
    return {
      ...result[arm],
      passRate: { score: mean(passRates), interval: scoreInterval(passRates) },
      rollouts: rollouts.length,
      usage: rollouts.map(({ usage }) => usage).reduce(addUsage, noUsage),
      durationMs: sum(rollouts.map(({ durationMs }) => durationMs)),
    };
  }
  const varies = (rollouts: ScoredRollout[]) => new Set(scored(rollouts).map(({ score }) => score)).size > 1;
  return {
    baseline: summarize("baseline"),
    candidate: summarize("candidate"),
    flaky: rows
      .filter(({ baseline, candidate }) => varies(baseline) || varies(candidate))
      .map(({ task }) => task.id),
    idleChecks: rows.flatMap(({ task, baseline, candidate }) =>
      task.checks
        .filter((_, index) =>
          scored([...baseline, ...candidate]).every(({ results }) => results[index]?.passed),
        )
        .map((check) => ({ taskId: task.id, check })),
    ),
    neverLoaded: rows.flatMap(({ candidate }) =>
      scored(candidate)
        .filter(({ skillLoaded }) => !skillLoaded)
        .map(({ taskId, trial }) => ({ taskId, trial })),
    ),
  };
}
