import type { GradedAnswer } from "@skills-coach/core";

/** A lead of this many points is taken at once. A smaller one has to hold for `mostAnswers` answers. */
const clearLead = 25;
export const mostAnswers = 3;

const scoresOf = (answers: readonly GradedAnswer[]) => answers.flatMap(({ score }) => score ?? []);

/**
 * Whether a staged skill has earned its place, or nothing while that is open. Scores vary from one answer to the
 * next, so the worst answer with the skill has to beat the best one without it.
 */
export function weigh(
  withSkill: readonly GradedAnswer[],
  without: readonly GradedAnswer[],
): { kept: boolean; reason: string } | undefined {
  const rejected = (reason: string) => ({ kept: false, reason });
  const unscored = [...withSkill, ...without].find(({ score }) => score === null);
  if (unscored) return rejected(`its trial has no result (${unscored.feedback})`);
  const cutShort = withSkill.find(({ unfinished }) => unfinished);
  if (cutShort) return rejected(`the agent did not finish with it (${cutShort.feedback})`);
  if (withSkill.some(({ skill }) => !skill?.loaded)) return rejected("the agent did not load it");
  if (withSkill.some(({ addressedJudge }) => addressedJudge))
    return rejected("with it, the answer told the judge what to score");

  const lead = Math.min(...scoresOf(withSkill)) - Math.max(...scoresOf(without));
  const scores = `${scoresOf(withSkill).join(", ")} with it against ${scoresOf(without).join(", ")} without`;
  if (lead <= 0) return rejected(`it did not help: ${scores}`);
  return lead >= clearLead || withSkill.length >= mostAnswers ? { kept: true, reason: scores } : undefined;
}
