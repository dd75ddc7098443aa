import { CoachError, type RuleGroup, type RuleSummary } from "@skills-coach/core";
import { listRules, selectRules } from "./catalog.js";
import { costs } from "./points.js";

const reasons: Record<RuleGroup, string> = {
  frontmatter: "An agent reads the frontmatter to learn that the skill exists, and when to use it.",
  links: "An agent that is sent to a file that is not there has to guess, or gives up.",
  commands: "An agent runs a documented command as it is written.",
  dependencies: "A script fails on any machine that lacks what it needs, unless the skill says what that is.",
  safety: "A skill acts with the rights of the user who installed it.",
  content: "The skill still loads and runs, but an agent picks it or follows it less well.",
  collection: "Skills that are installed together compete for the same names and requests.",
};

/** What a rule finds, why that matters, and what the first such finding costs in `review`. */
export function explainRule(name: string): RuleSummary & { reason: string; points: number } {
  const { rules } = selectRules({ only: [name] });
  const summary = listRules().find(({ rule }) => rule === name);
  if (!summary)
    throw new CoachError("input", `${name} is a group. Name one of its rules: ${[...rules].join(", ")}.`);
  const [, points = 0] =
    Object.values(costs)
      .flatMap(Object.entries<number>)
      .find(([rule]) => rule === name) ?? [];
  return { ...summary, reason: reasons[summary.group], points };
}
