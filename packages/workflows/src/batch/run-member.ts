import { type BatchCell, type BatchResult, isCoachError, messageOf } from "@skills-coach/core";
import { evalSuite, type TestSuite, triggerSummary, triggersSuite } from "@skills-coach/report";
import { readSkill } from "@skills-coach/skill-files";
import { holdsSkill } from "../baseline.js";
import { coach } from "../coach.js";
import { evaluate } from "../evaluate.js";
import { evaluateTriggers } from "../evaluate-triggers.js";
import { loadEvals } from "../load-evals.js";
import type { EvalOptions } from "../options.js";

/** The rollouts stay in the run's folder, so that hundreds of skills take little memory. */
export interface Outcome extends Omit<BatchCell, "setup"> {
  suite?: TestSuite;
}

export function noOutcome(status: BatchCell["status"], reason: string): Outcome {
  return { status, reason, verdict: null, baseline: null, candidate: null, failures: [], runDir: null };
}

const scoreOf = ({ score }: { score: number }, verdict: unknown) => (verdict ? { score } : null);

async function coached(options: EvalOptions): Promise<Outcome> {
  const { verdict, summary, baseline, candidate, runDir, unfinished, ...result } = await coach(options);
  return {
    ...noOutcome(unfinished ? "stopped" : "finished", summary),
    ...{ verdict, runDir, baseline: scoreOf(baseline, verdict), candidate: scoreOf(candidate, verdict) },
    applyCommand: result.optimizedDir ? result.applyCommand : undefined,
  };
}

async function evaluated(options: EvalOptions): Promise<Outcome> {
  const { against, path, onEvent } = options;
  const isNew = against !== undefined && !holdsSkill(path, against);
  if (isNew)
    onEvent?.({ type: "notice", message: `It is not in ${against}, so it is compared with no skill.` });
  const result = await evaluate(isNew ? { ...options, against: undefined } : options);
  const { verdict, baseline, candidate, failures, runDir } = result;
  return {
    ...noOutcome(verdict && !result.cutShort ? "finished" : "stopped", result.reason),
    ...{
      verdict,
      failures,
      runDir,
      baseline: scoreOf(baseline, verdict),
      candidate: scoreOf(candidate, verdict),
    },
    suite: evalSuite(result),
  };
}

async function triggered(options: EvalOptions): Promise<Outcome> {
  const result = await evaluateTriggers(options);
  const { accuracy: score, failures, runDir } = result;
  return {
    ...noOutcome("finished", triggerSummary(result)),
    candidate: { score },
    failures,
    runDir,
    suite: triggersSuite(result),
  };
}

function lacksCases(kind: BatchResult["kind"], { path, evalsPath }: EvalOptions): boolean {
  if (kind === "coach") return false;
  const { tasks, triggers, leftOut } = loadEvals(readSkill(path), evalsPath, {});
  return kind === "triggers" ? triggers.length === 0 : tasks.length + leftOut.length === 0;
}

/** One skill on one setup. Whatever goes wrong with it is its outcome, and does not stop the rest. */
export async function runMember(kind: BatchResult["kind"], options: EvalOptions): Promise<Outcome> {
  try {
    if (lacksCases(kind, options))
      return noOutcome("skipped", `There are no ${kind === "triggers" ? "trigger cases" : "evals"} to run.`);
    return await { coach: coached, eval: evaluated, triggers: triggered }[kind](options);
  } catch (error) {
    options.signal?.throwIfAborted();
    return noOutcome(isCoachError(error, "input") ? "invalid" : "stopped", messageOf(error));
  }
}
