import type { Capabilities, CheckFinding, Edit, Finding, Skill, Span } from "@skills-coach/core";
import type { Surroundings } from "@skills-coach/skill-files";
import type { RuleName } from "./catalog.js";

export interface ReviewInput extends Partial<Surroundings> {
  skill: Skill;
  capabilities: Capabilities;
  /** The author's word that a path means a file of the user's project. */
  isProjectPath?(path: string): boolean;
  /** Frontmatter keys of the author's own. */
  allowedKeys?: readonly string[];
}

/** What a rule saw. The catalog has the rest, and the severity and agents unless they are given here. */
export interface Observation
  extends Pick<CheckFinding, "message" | "file" | "line" | "fix">,
    Partial<Pick<CheckFinding, "severity" | "agents">> {
  rule: RuleName;
}

/** An observation that `coach` can act on. */
export type RuleFinding = Observation &
  Pick<Finding, "subject" | "category"> &
  Partial<Pick<Finding, "edits" | "mechanical" | "commands">>;

/** The rules on one topic, whose findings can be repaired. */
export interface Rule {
  topic: string;
  title: string;
  /** Null when the skill has nothing for these rules to look at. */
  find(input: ReviewInput): RuleFinding[] | null;
}

/** A rule stops after so many findings in one file. */
export const mostPerFile = 200;

export function replace(file: string, { start, end }: Span, text: string): Edit {
  return { type: "splice", file, start, end, text };
}

export function insert(file: string, at: number, text: string): Edit {
  return replace(file, { start: at, end: at }, text);
}
