/** `error` is broken for users, `warning` is off the specification or risky, and `info` is advice. */
export type Severity = "error" | "warning" | "info";

export const skillAgents = ["claude-code", "codex", "openclaw"] as const;
export type SkillAgent = (typeof skillAgents)[number];

export type RuleGroup =
  "frontmatter" | "links" | "commands" | "dependencies" | "safety" | "content" | "collection";

export interface RuleSummary {
  rule: string;
  group: RuleGroup;
  /** The worst that it reports. */
  severity: Severity;
  title: string;
}

export interface CheckFinding {
  rule: string;
  group: RuleGroup;
  severity: Severity;
  message: string;
  /** From the skill's folder. */
  file: string;
  line: number;
  fix: string;
  /** The agents that don't load the skill because of it. */
  agents?: readonly SkillAgent[];
}

/** Estimates. */
export interface TokenCost {
  /** The name and description, which are in every request. */
  always: number;
  /** The instructions, once an agent loads the skill. */
  loaded: number;
}

export interface CheckedSkill {
  path: string;
  name: string;
  description: string;
  /** The agents that load it with the author's description. */
  loadsIn: SkillAgent[];
  manualOnly: boolean;
  /** What OpenClaw must find on the machine before it offers the skill. */
  requires: { bins: string[]; env: string[] };
  tokens: TokenCost;
  findings: CheckFinding[];
}

export interface CheckReport {
  version: 1;
  passed: boolean;
  totals: Record<Severity | "skills", number> & { tokens: TokenCost };
  skills: CheckedSkill[];
  /** How many findings are left out because the baseline or the earlier commit has them too. */
  known?: number;
  /** With `fix`, the files that were written. */
  fixed?: string[];
}

export type ReviewArea =
  | "metadata_use_case"
  | "workflow_coverage"
  | "execution_safety_reproducibility"
  | "supporting_artifacts"
  | "test_health";

export interface LostPoints extends Pick<CheckFinding, "rule" | "message" | "file" | "line" | "fix"> {
  points: number;
}

/** The losses add up to `max - score`. */
export interface AreaScore {
  area: ReviewArea;
  score: number;
  max: number;
  losses: LostPoints[];
}

export interface TestRun {
  /** `blocked` tests need something that this machine or the sandbox lacks. */
  status: "none" | "not_run" | "passed" | "failed" | "timeout" | "blocked";
  command: string | null;
  output: string;
}

export interface ModelReview {
  score: number;
  summary: string;
  findings: {
    severity: "high" | "medium" | "low";
    path: string;
    line: number | null;
    message: string;
    improvement: string;
  }[];
}

export interface SkillReview {
  path: string;
  name: string;
  /** From 0 to 100: `autoScore`, blended with the model's score if there is one. */
  score: number;
  autoScore: number;
  areas: AreaScore[];
  findings: CheckFinding[];
  /** What to do, with what costs most first. */
  improvements: string[];
  hasScripts: boolean;
  /** How many of its eval cases can be run. */
  evalCases: number;
  tokens: TokenCost;
  tests: TestRun;
  modelReview: ModelReview | null;
  /** They add up to 1. */
  weights: { auto: number; model: number };
}

/** What makes a finding the same one after the lines around it have moved. `path` is the file's, with forward slashes. */
export function identityOf(path: string, { rule, message }: Pick<CheckFinding, "rule" | "message">): string {
  // Counts and shares in a message change with edits elsewhere.
  const stable = message
    .replace(/ The (file|skill) has .* such (link|file)s?\.$/, "")
    .replace(/(?<=^| )[\d,]+%?(?=[ ,.]|$)/g, "N");
  return JSON.stringify([path, rule, stable]);
}
