import {
  type Arms,
  count,
  type ImprovementEvidence,
  type SkillReview,
  type Verdict,
} from "@skills-coach/core";
import { scoreOnDefects } from "@skills-coach/skill-reviewer";

export const errorsOf = ({ findings }: SkillReview) =>
  findings.filter(({ severity }) => severity === "error");

export const risksOf = ({ findings }: SkillReview) =>
  findings.filter(({ group, severity }) => group === "safety" && severity !== "info");

/** What the review alone has against a skill. */
export function causeInReview(review: SkillReview, threshold: number): string | undefined {
  if (scoreOnDefects(review) < threshold) return `it scores ${review.autoScore}, below ${threshold}`;
  if (errorsOf(review).length > 0) return `it has ${count(errorsOf(review).length, "error finding")}`;
}

/** Why the reviews rule a change out. It must gain something and lose nothing. */
export function faultInReviews(
  { baseline, candidate }: Arms<SkillReview>,
  verdict: Verdict | null,
): string | undefined {
  if (candidate.autoScore < baseline.autoScore)
    return `The score would fall from ${baseline.autoScore} to ${candidate.autoScore}.`;
  if (baseline.tests.status === "passed" && candidate.tests.status !== "passed")
    return "The skill's tests would no longer pass.";
  if (risksOf(candidate).length > risksOf(baseline).length) return "It would add a safety finding.";
  if (candidate.autoScore === baseline.autoScore && verdict !== "better") return "The score would not rise.";
}

export function faultInEvals(evals: ImprovementEvidence["evals"]): string | undefined {
  if (typeof evals === "string") return undefined;
  return evals.verdict === null ? `The evals could not be judged. ${evals.reason}` : evals.failures[0];
}
