import type { EvalResult } from "./eval-result.js";
import type { SkillReview } from "./finding.js";
import type { Arms, Change, CoachResult, Spend } from "./result.js";

export type Loop = "improve" | "mine" | "generate";

/** What a run of any loop reports. */
export interface LoopRun extends Spend {
  loop: Loop;
  dryRun: boolean;
  /** Another run of the loop was under way, so this one did nothing. */
  busy: boolean;
  /** Branches whose pull request is merged or closed. A dry run names those that it would delete. */
  deletedBranches: string[];
  summaryFile: string | null;
  notices: string[];
}

export interface Proposal {
  branch: string | null;
  /** Null also when only the branch is pushed. */
  url: string | null;
}

/** One skill's turn in the rotation. */
export interface Turn extends Proposal {
  /** The skill's folder, from the root of the repository. */
  skill: string;
  /** `planned` is a dry run's word for a skill that would be coached. */
  outcome: "healthy" | "planned" | "unimproved" | "rejected" | "proposed" | "undelivered" | "failed";
  reason: string;
  score: number | null;
  scoreAfter: number | null;
  errorFindings: number | null;
  runDir: string | null;
}

export interface ImproveRun extends LoopRun {
  turns: Turn[];
  passedOver: { skill: string; reason: string }[];
}

export interface ImprovementEvidence {
  name: string;
  /** Why the skill was coached. */
  cause: string;
  reviews: Arms<SkillReview>;
  coached: CoachResult;
  changes: Pick<Change, "summary" | "evidence">[];
  /** The new version against the old on the author's cases, or why they were not run. */
  evals: EvalResult | string;
  regenerated: string[];
}

export interface Idea {
  id: string;
  title: string;
  description: string;
  /** One of `pending`, `in_progress`, `completed`, `design_failed`, `review_failed` and `pr_failed`, or any word that sets it aside. */
  status: string;
  /** Each from 0 to 100. */
  scores: { novelty: number; feasibility: number; value: number; composite: number };
  /** Redacted lines of the sessions that it came from. */
  samples: string[];
  /** The keys of the patterns that it came from. */
  patterns: string[];
  retry_count: number;
  interruptions: number;
}

/** Work that came up again and again. Every text in it is redacted and short. */
export interface Pattern {
  kind: "request" | "commands" | "error";
  /** The words by which it is known again. */
  key: string;
  times: number;
  sessions: number;
  projects: string[];
  samples: string[];
  /** The commands that usually went with it, in order. */
  steps: string[];
}

export interface MineRun extends LoopRun {
  sessions: number;
  patterns: Pattern[];
  /** In a dry run, the ideas that the rules alone would add. */
  added: Idea[];
  duplicates: { title: string; of: string }[];
  /** The best that are waiting. */
  top: Idea[];
  backlogSize: number;
  /** All that goes to a model, whether or not it was sent. Null with nothing to ask. */
  request: { model: string | null; system: string; user: string } | null;
}

export interface GenerateRun extends LoopRun, Proposal {
  idea: Pick<Idea, "id" | "title" | "scores"> | null;
  outcome: "idle" | "planned" | "completed" | "design_failed" | "review_failed" | "pr_failed";
  reason: string;
  skill: string | null;
  score: number | null;
  /** The ideas that an earlier run left in progress. */
  recovered: string[];
}

export interface GenerationEvidence {
  idea: Idea;
  name: string;
  description: string;
  model: string;
  files: string[];
  review: SkillReview;
  evals: EvalResult;
  regenerated: string[];
}
