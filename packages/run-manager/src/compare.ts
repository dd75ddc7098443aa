import type { MetricChange } from "@skills-coach/core";
import type { RunRecord } from "./record.js";

export const metrics = ["baseline_score", "final_score", "improvement", "duration", "iterations"] as const;
export type Metric = MetricChange["metric"];

function measure({ result }: Pick<RunRecord, "result">, metric: Metric): number | null {
  // The scores of a run that reached no verdict measure nothing.
  if (!result || (result.verdict === null && metric !== "duration")) return null;
  return {
    baseline_score: result.baselineScore,
    final_score: result.finalScore,
    improvement: result.finalScore - result.baselineScore,
    duration: result.durationSeconds,
    iterations: result.iterations,
  }[metric];
}

export function compareRuns(
  first: Pick<RunRecord, "result">,
  second: Pick<RunRecord, "result">,
  wanted: readonly Metric[] = metrics,
): MetricChange[] {
  return wanted.map((metric) => ({ metric, before: measure(first, metric), after: measure(second, metric) }));
}
