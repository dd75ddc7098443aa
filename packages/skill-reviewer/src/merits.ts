import {
  count,
  digits,
  type LostPoints,
  type ReviewArea,
  type Skill,
  type SkillReview,
  sum,
} from "@skills-coach/core";
import { tokenCost } from "./tokens.js";

/** Above this score a skill has few defects left to tell it from others. */
const topFrom = 90;
const meritRules = ["few-evals", "token-cost"];
const enoughCases = 3;
const tokensPerPoint = 1000;
const mostForTokens = 3;

/**
 * What sets apart the skills at the top: whether anything shows that they work, and what they cost to load. These
 * points shrink with the score, to none at 90, so that they never take a skill under it.
 */
export function lackingMerits(
  skill: Skill,
  evalCases: number | undefined,
  score: number,
): (LostPoints & { area: ReviewArea })[] {
  const place = { file: skill.entry, line: 1 };
  const { loaded } = tokenCost(skill);
  const lacking: (LostPoints & { area: ReviewArea })[] = [
    {
      area: "test_health",
      points: Math.max(0, enoughCases - (evalCases ?? enoughCases)),
      rule: "few-evals",
      message: `The skill has ${count(evalCases ?? 0, "eval case")} that can be run, so little shows that it helps.`,
      fix: `Write ${enoughCases} or more under evals/. \`skills-coach init\` starts them.`,
      ...place,
    },
    {
      area: "workflow_coverage",
      points: Math.min(mostForTokens, Math.floor(loaded / tokensPerPoint)),
      rule: "token-cost",
      message: `Each use loads about ${digits(loaded)} tokens.`,
      fix: "Move what is seldom needed into files under references/.",
      ...place,
    },
  ];
  const share = Math.max(0, score - topFrom) / (100 - topFrom);
  return lacking.map((loss) => ({ ...loss, points: Math.floor(loss.points * share) }));
}

/** The score without the points for merits, which no repair can win. */
export function scoreOnDefects({ autoScore, areas }: SkillReview): number {
  const forMerits = areas.flatMap(({ losses }) => losses).filter(({ rule }) => meritRules.includes(rule));
  return autoScore + sum(forMerits.map(({ points }) => points));
}
