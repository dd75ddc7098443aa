import { count, percent } from "@skills-coach/core";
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

/** A case that was left out has not passed, so it counts against the minimum. */
export function belowMinimum(
  what: string,
  score: number,
  { minScore }: EvalOptions,
  { ran, leftOut } = { ran: 1, leftOut: 0 },
): string[] {
  const ofAll = (score * ran) / (ran + leftOut);
  if (minScore === undefined || ofAll >= minScore - 1e-9) return [];
  const withLeftOut =
    leftOut > 0 ? `, with ${count(leftOut, "case")} that could not run counted as failed,` : "";
  return [`The ${what} of ${percent(ofAll)}${withLeftOut} is below the minimum of ${percent(minScore)}.`];
}
