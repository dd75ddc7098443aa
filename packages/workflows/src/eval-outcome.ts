import { percent } from "@skills-coach/core";
import type { Run } from "@skills-coach/run-manager";
import type { EvalOptions } from "./options.js";
import type { prepareEval } from "./prepare-eval.js";
import type { Session } from "./session.js";

export function aboutRun(
  { skill, models }: ReturnType<typeof prepareEval>,
  session: Session,
  run: Run,
  started: number,
) {
  return {
    ...session.budget.spend(),
    ...{
      runId: run.record.id,
      runDir: run.record.dir,
      skill: skill.name,
      agent: models.agent,
      agentModel: models.agentModel,
    },
    cached: session.counts.cached,
    durationMs: Math.round(performance.now() - started),
  };
}

export function belowMinimum(what: string, score: number, { minScore }: EvalOptions): string[] {
  return minScore !== undefined && score < minScore
    ? [`The ${what} of ${percent(score)} is below the minimum of ${percent(minScore)}.`]
    : [];
}
