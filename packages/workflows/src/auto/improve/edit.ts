import { dirname } from "node:path";
import { type CoachResult, count, type ImprovementEvidence } from "@skills-coach/core";
import { findRun, planApplication } from "@skills-coach/run-manager";
import { writeChanges } from "@skills-coach/skill-files";
import { scoreOnDefects } from "@skills-coach/skill-reviewer";
import { reviewSkill } from "../../check/index.js";
import { coach } from "../../coach.js";
import type { CoachOptions } from "../../options.js";
import { faultInReviews } from "./judge.js";
import { revise } from "./revise.js";

function describeChanges({ changes, repairs }: CoachResult): ImprovementEvidence["changes"] {
  return changes.map(({ id, summary, evidence }) => {
    const repair = repairs.find((item) => item.id === id);
    const files = repair?.diff.match(/(?<=^\+\+\+ b\/).+/gm)?.join(", ");
    return { summary: files ? `${files}: ${summary}` : summary, evidence };
  });
}

/** The tests are left out of these two reviews, or a flaky one could pass for a gain. */
async function answerReview(options: CoachOptions): Promise<ImprovementEvidence["changes"]> {
  const baseline = await reviewSkill(options);
  if (scoreOnDefects(baseline) >= options.config.auto.improve_below) return [];
  options.onEvent?.({ type: "stage", title: "Answering the review" });
  const revision = await revise(baseline, options);
  if (!revision) return [];
  writeChanges(options.path, revision.before.files, revision.after.files);
  const candidate = await reviewSkill(options);
  const fault = faultInReviews({ baseline, candidate }, null);
  if (fault) {
    options.onEvent?.({ type: "note", message: `The answer to the review is dropped. ${fault}` });
    writeChanges(options.path, revision.after.files, revision.before.files);
    return [];
  }
  const gain = count(candidate.autoScore - baseline.autoScore, "point");
  return [
    {
      summary: revision.summary,
      evidence: `It gains ${gain} in the review, and no documented command breaks. It is not proven on agent tasks.`,
    },
  ];
}

/** Edits the skill in the worktree: first with what `coach` proves, then in answer to the review. */
export async function editSkill(options: CoachOptions) {
  const coached = await coach(options);
  const proven = coached.verdict === "better";
  if (proven) planApplication(findRun(dirname(coached.runDir), coached.runId)).apply();
  const changes = proven ? describeChanges(coached) : [];
  // What agent tasks prove is proven of one exact text, so nothing is laid over it.
  const isSettled = proven && coached.basis !== "exact checks";
  if (coached.models && !isSettled && !coached.stopped) changes.push(...(await answerReview(options)));
  return { coached, changes };
}
