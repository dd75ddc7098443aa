import type { Spend, Verdict } from "./result.js";

/** One skill on one agent and model. */
export interface BatchCell {
  /** Such as `builtin on anthropic/NAME`. Empty when no model takes part. */
  setup: string;
  /** `skipped` had nothing to run, `invalid` could not be read, and `stopped` did not get to its end. */
  status: "finished" | "stopped" | "skipped" | "invalid";
  verdict: Verdict | null;
  reason: string;
  /** Trigger cases have no baseline. */
  baseline: { score: number } | null;
  candidate: { score: number } | null;
  /** Why `eval` fails. */
  failures: string[];
  runDir: string | null;
  /** Set when `coach` kept an optimized copy. */
  applyCommand?: string;
}

export interface BatchSkill {
  name: string;
  path: string;
  /** The mean over the setups that have scores, which is what the skills are ranked by. */
  gain: number | null;
  /** In the order of the batch's setups. */
  results: BatchCell[];
}

/** Many skills, many setups or both, run with one pool and one budget. */
export interface BatchResult extends Spend {
  kind: "coach" | "eval" | "triggers";
  /** Null when there was nothing to run. */
  runId: string | null;
  runDir: string | null;
  changedSince: string | null;
  setups: string[];
  skills: BatchSkill[];
  durationMs: number;
}
