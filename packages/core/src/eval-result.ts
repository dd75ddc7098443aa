import type { Check } from "./check.js";
import type { Usage } from "./model.js";
import type { ArmScore, Arms, GateResult, Spend, TaskComparison } from "./result.js";
import type { TriggerCase } from "./task.js";

/** A case that seemed to have got worse, and what fresh trials of it showed. */
export interface Regression {
  comparison: TaskComparison;
  p: number;
  confirmed: boolean;
}

export interface ArmSummary extends ArmScore {
  /** The share of rollouts that passed every check. */
  passRate: ArmScore;
  rollouts: number;
  usage: Usage;
  durationMs: number;
}

/** What the rollouts show besides the verdict. */
export interface Observations extends Arms<ArmSummary> {
  /** Cases whose trials in one arm disagree. */
  flaky: string[];
  /** Checks that passed in every rollout of both arms, and so say nothing about the skill. */
  idleChecks: { taskId: string; check: Check }[];
  neverLoaded: { taskId: string; trial: number }[];
}

interface EvalRun extends Spend {
  runId: string;
  runDir: string;
  skill: string;
  agent: string;
  agentModel: string;
  /** Rollouts that came from the cache. `rollouts` counts those that were run. */
  cached: number;
  /** Why `eval` fails. Empty when it passes. */
  failures: string[];
  notices: string[];
  durationMs: number;
}

export interface EvalResult extends EvalRun, Omit<GateResult, "baseline" | "candidate">, Observations {
  names: Arms<string>;
  /** False when the baseline is the agent with no skill. */
  baselineHasSkill: boolean;
  regressions: Regression[];
  leftOut: { id: string; reason: string }[];
}

export interface TriggerOutcome extends TriggerCase {
  /** The share of trials in which the skill was loaded. Null if all ended in errors. */
  rate: number | null;
  correct: boolean | null;
  /** The other skills that took the request. */
  takenBy: string[];
}

export interface TriggerScores {
  cases: TriggerOutcome[];
  /** Null where there is nothing to divide by. */
  precision: number | null;
  recall: number | null;
  accuracy: number;
}

export interface TriggerResult extends EvalRun, TriggerScores {
  beside: string[];
}

export interface ModeCheck {
  name: string;
  passed: boolean;
  score?: number;
  errors: string[];
  notes: string[];
}

/** One mode of a run group: the checks of a preflight, or the cases of a live eval. */
export interface ModeSummary {
  kind: "static" | "live";
  mode: "with-skill" | "without-skill";
  passed: boolean;
  score?: number;
  checks: ModeCheck[];
  verdict?: string;
}

export interface ModeComparison {
  group: string;
  kind: ModeSummary["kind"];
  withSkill: ModeSummary;
  withoutSkill: ModeSummary;
  checks: { name: string; withSkill: ModeCheck | null; withoutSkill: ModeCheck | null }[];
}
