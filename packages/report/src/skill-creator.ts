import {
  type Arm,
  describeCheck,
  deviation,
  type EvalResult,
  mean,
  type ScoredRollout,
  totalTokens,
} from "@skills-coach/core";
import { observations } from "./eval-wording.js";

// skill-creator's viewer needs these names, also when the baseline is an older version of the skill.
const configurations = { candidate: "with_skill", baseline: "without_skill" } as const;
const arms = ["candidate", "baseline"] as const;

function gradingOf({ results, score, durationMs }: ScoredRollout) {
  const passed = results.filter((result) => result.passed).length;
  return {
    expectations: results.map(({ check, passed, evidence }) => ({
      text: describeCheck(check),
      passed,
      evidence,
    })),
    summary: { passed, failed: results.length - passed, total: results.length, pass_rate: score ?? 0 },
    timing: { total_duration_seconds: durationMs / 1000 },
  };
}

/** An error has no grade, and a trial that erred in one arm is left out of both. */
function gradedRuns({ tasks }: EvalResult) {
  return tasks.flatMap((row) =>
    arms.flatMap((arm) =>
      row[arm]
        .filter((_, trial) => arms.every((each) => row[each][trial]?.score !== null))
        .map((rollout) => ({ task: row.task, arm, rollout })),
    ),
  );
}

/** A rollout's grading.json, at the path where skill-creator's aggregator looks for it. */
export function gradingFile(arm: Arm, rollout: ScoredRollout): [path: string, grading: object] {
  return [
    `eval-${rollout.taskId}/${configurations[arm]}/run-${rollout.trial + 1}/grading.json`,
    gradingOf(rollout),
  ];
}

export function benchmarkJson(result: EvalResult, about: { skillPath: string; judge: string }): object {
  const idOf = (id: string) => (/^\d+$/.test(id) ? Number(id) : id);
  const runs = gradedRuns(result).map(({ task, arm, rollout }) => {
    const { expectations, summary } = gradingOf(rollout);
    const calls = rollout.transcript.filter((step) => step.type === "tool");
    const effort = { tool_calls: calls.length, errors: calls.filter(({ failed }) => failed).length };
    return {
      ...{
        eval_id: idOf(task.id),
        eval_name: task.title,
        configuration: configurations[arm],
        run_number: rollout.trial + 1,
      },
      result: {
        ...summary,
        time_seconds: rollout.durationMs / 1000,
        tokens: totalTokens(rollout.usage),
        ...effort,
      },
      ...{ expectations, notes: [] },
    };
  });
  const measures = { pass_rate: 2, time_seconds: 1, tokens: 0 };
  const valuesOf = (arm: Arm, measure: keyof typeof measures) =>
    runs
      .filter(({ configuration }) => configuration === configurations[arm])
      .map((run) => run.result[measure]);
  const each = <T>(make: (measure: keyof typeof measures) => T) =>
    Object.fromEntries(
      (Object.keys(measures) as (keyof typeof measures)[]).map((measure) => [measure, make(measure)]),
    );
  const spread = (values: number[]) => ({
    mean: mean(values),
    stddev: deviation(values),
    min: Math.min(...values),
    max: Math.max(...values),
  });
  return {
    metadata: {
      ...{
        skill_name: result.skill,
        skill_path: about.skillPath,
        executor_model: result.agentModel,
        analyzer_model: about.judge,
      },
      timestamp: new Date().toISOString(),
      evals_run: result.tasks.map(({ task }) => idOf(task.id)),
      runs_per_configuration: result.trials,
    },
    runs,
    run_summary: {
      ...Object.fromEntries(
        arms.map((arm) => [configurations[arm], each((measure) => spread(valuesOf(arm, measure)))]),
      ),
      delta: each((measure) => {
        const difference = mean(valuesOf("candidate", measure)) - mean(valuesOf("baseline", measure));
        return `${difference < 0 ? "" : "+"}${difference.toFixed(measures[measure])}`;
      }),
    },
    notes: [result.reason, ...observations(result)],
  };
}
