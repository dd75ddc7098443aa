import type { Optimization, SearchStep } from "./lesson.js";
import type { Usage } from "./model.js";
import type { Failure, Repair } from "./repair.js";
import type { ScoredRollout } from "./rollout.js";
import type { Sandbox } from "./sandbox.js";
import type { Skill } from "./skill.js";
import type { Task } from "./task.js";

export type Verdict = "better" | "worse" | "inconclusive" | "unchanged";
export type Arm = "baseline" | "candidate";
export type Arms<T> = Record<Arm, T>;

/** A 95% interval. */
export type Interval = [low: number, high: number];

export interface ArmScore {
  score: number;
  /** Null where nothing was sampled, as with exact checks. */
  interval: Interval | null;
}

export interface TaskComparison extends Arms<ScoredRollout[]> {
  task: Task;
  /** Null when the task was left out of both arms. */
  scores: Arms<number> | null;
}

/** What paired rollouts say about a candidate against its baseline. */
export interface GateResult extends Arms<ArmScore> {
  /** Null when errors leave too little to judge by. */
  verdict: Exclude<Verdict, "unchanged"> | null;
  reason: string;
  gain: number;
  gainInterval: Interval;
  /** One-sided, for the arm that is ahead. */
  p: number;
  trials: number;
  /** The share of the score that a judge decided. */
  judgedShare: number;
  tasks: TaskComparison[];
  /** A cap or an outage kept it from taking its next look. */
  cutShort?: boolean;
}

/** What the gate will do at most, and what that can show. */
export interface GatePlan {
  tasks: number;
  trials: number;
  fewestRollouts: number;
  mostRollouts: number;
  /** With fewer tasks than this, nothing can be proven. */
  fewestTasks: number;
  /** The most that the chance of a false `better` can be. */
  level: number;
  /** The loss that it has to rule out, when the candidate only has to be no worse. */
  margin: number | null;
  /** About the smallest gain that it finds four times in five. Null when the tasks are too few. */
  detectableGain: number | null;
}

/** `blocked` means that it can't run here, which is no fault of the skill. */
export type ExactStatus = "passed" | "failed" | "blocked";

export interface ExactOutcome {
  status: ExactStatus;
  detail: string;
  task?: Task;
  rollout?: ScoredRollout;
}

/** A static rule, a documented command or a probe, before and after the repairs. */
export interface ExactComparison extends Arms<ExactOutcome> {
  title: string;
  source: "static" | "command" | "probe";
}

export interface Decision extends Arms<ArmScore> {
  /** Null when the run stopped with nothing proven. */
  verdict: Verdict | null;
  summary: string;
  /** What the two scores were measured on. */
  basis: "exact checks" | "training tasks" | "sealed tasks" | "held-out trigger cases";
  /** Which changes the optimized folder holds, or null when there is none. */
  keep: "repairs" | "description" | "lessons" | "unproven lessons" | "unproven changes" | null;
  /** What did well enough to be offered, without being proven. A copy that is `better` holds none of it. */
  unproven: ("description" | "repairs" | "lessons")[];
}

/** One thing that `apply` can take or leave. */
export interface Change {
  id: string;
  kind: "repair" | "description" | "lesson" | "cut";
  summary: string;
  evidence: string;
}

export interface Spend {
  rollouts: number;
  errors: number;
  usage: Usage;
}

/** What a piece of work cost, request by request, as a resumed run has to count it. */
export interface Paid {
  usages: readonly Usage[];
  rollouts: number;
}

export interface MetricChange {
  metric: "baseline_score" | "final_score" | "improvement" | "duration" | "iterations";
  before: number | null;
  after: number | null;
}

export interface CoachResult extends Decision, Spend {
  runId: string;
  runDir: string;
  optimizedDir: string | null;
  /** The command that writes this run's changes to the skill. */
  applyCommand: string;
  skill: Pick<Skill, "name" | "skipped"> & { dir: string };
  /** Null when no model took part. */
  models: { model: string; agent: string; agentModel: string } | null;
  /** Null when there was nothing to run. */
  sandbox: Sandbox["kind"] | null;
  /** Why the run ended early, if it did. */
  stopped: string | null;
  /** Whether resuming it could take it further, as after a stop or when a cap cut the gate short. */
  unfinished: boolean;
  notices: string[];
  /** What the optimized copy holds. */
  changes: Change[];
  repairs: Repair[];
  description: { steps: SearchStep[]; gate: GateResult | null };
  exact: ExactComparison[];
  optimization: Omit<Optimization, "skill"> | null;
  gate: GateResult | null;
  failures: Arms<Failure[]>;
  diff: string;
  /** The diff of lessons that were not kept. */
  droppedDiff: string;
  previous: { runId: string; changes: MetricChange[] } | null;
  durationMs: number;
}
