import type { Edit } from "./skill.js";

export type FailureCategory =
  | "invalid_frontmatter"
  | "missing_parameter"
  | "missing_dependency"
  | "file_not_found"
  | "cannot_start"
  | "invalid_input"
  | "timeout"
  | "slow"
  | "logic_error"
  | "skill_not_loaded"
  | "wrong_output"
  | "cannot_run_here"
  | "unknown";

/** A defect that shows without running anything. */
export interface Finding {
  rule: string;
  /** What it is about, in words that stay the same when the skill is edited. */
  subject: string;
  severity: "error" | "warning";
  category: FailureCategory;
  message: string;
  file: string;
  line: number;
  fix: string;
  /** Empty when the defect has no one evident repair. */
  edits: Edit[];
  /** The edits have one possible meaning, so the loader or the file system is proof enough. */
  mechanical?: boolean;
  /** The ids of the documented commands that it breaks. */
  commands: string[];
}

export interface Review {
  /** What each rule that applied to this skill looked for. */
  rules: { rule: string; title: string }[];
  findings: Finding[];
}

/** One cause, and everything that failed because of it. */
export interface Failure {
  category: FailureCategory;
  rootCause: string;
  fix: string;
  difficulty: "easy" | "medium" | "hard";
  confidence: number;
  affectedFiles: string[];
  evidence: string;
  taskIds: string[];
  finding?: Finding;
}

export interface Repair {
  /** Such as `R1`. */
  id: string;
  by: "rule" | "model";
  round: number;
  problem: string;
  change: string;
  diff: string;
  proven: boolean;
  /** It passes the exact checks, but a model changed what the agent reads, so only agent tasks can prove it. */
  needsTasks?: boolean;
  /** It broke nothing, but no command shows that it is right. It is made only if the author picks it. */
  suggested?: boolean;
  /** What proved it, or why it was turned down. */
  evidence: string;
}
