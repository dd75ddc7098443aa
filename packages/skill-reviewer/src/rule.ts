import type { Capabilities, Edit, Finding, Skill, Span } from "@skills-coach/core";

export interface ReviewInput {
  skill: Skill;
  capabilities: Capabilities;
  /** Whether a path exists in a folder above the skill, such as the root of its repository. */
  existsAbove?: (path: string) => boolean;
}

export type RuleFinding = Omit<Finding, "rule" | "severity" | "edits" | "commands"> &
  Partial<Pick<Finding, "severity" | "edits" | "commands">>;

export interface Rule {
  rule: string;
  title: string;
  /** Null when the skill has nothing for this rule to look at. */
  find(input: ReviewInput): RuleFinding[] | null;
}

export function replace(file: string, { start, end }: Span, text: string): Edit {
  return { type: "splice", file, start, end, text };
}

export function insert(file: string, at: number, text: string): Edit {
  return replace(file, { start: at, end: at }, text);
}
