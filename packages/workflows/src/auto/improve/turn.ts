import { dirname } from "node:path";
import {
  type CoachResult,
  count,
  type ImprovementEvidence,
  type Skill,
  type SkillReview,
  type Turn,
} from "@skills-coach/core";
import { dollars } from "@skills-coach/report";
import { improvementPullRequest } from "@skills-coach/report/auto";
import { findRun, planApplication } from "@skills-coach/run-manager";
import { changedPaths, hashSkill, readSkill, writeChanges } from "@skills-coach/skill-files";
import { reviewSkill } from "../../check/index.js";
import { coach } from "../../coach.js";
import type { CoachOptions } from "../../options.js";
import { planCoaching } from "../../plan.js";
import type { ImprovementState } from "../files/state.js";
import { today } from "../files/store.js";
import { commitStaged, stage } from "../git/commit.js";
import { branchPrefixes } from "../git/delivery.js";
import type { Workplace } from "../loop.js";
import { findNewSecret, forPublic } from "../secrets.js";
import type { RepoSkill } from "../skills.js";
import { compareCases, countFailingCases } from "./evals.js";
import { causeInReview, errorsOf, faultInEvals, faultInReviews } from "./judge.js";
import { revise } from "./revise.js";

/** With the tests and with no model, before and after alike, so that only the change can move the score. */
const review = (options: CoachOptions) => reviewSkill({ ...options, withTests: true });

async function findCause(
  skill: Skill & { dir: string },
  found: SkillReview,
  workplace: Workplace,
  options: CoachOptions,
) {
  const { models, options: loop } = workplace;
  const cause = causeInReview(found, options.config.auto.improve_below);
  if (cause || !models || loop.dryRun) return cause;
  const failing = await countFailingCases(skill, models, options);
  return failing > 0 ? `${count(failing, "case of its evals fails", "cases of its evals fail")}` : undefined;
}

async function describeCost(options: CoachOptions): Promise<string | undefined> {
  const { learning } = await planCoaching({ ...options, onEvent: undefined });
  const cost = learning?.paid && ` and ${learning.costUsd?.map(dollars).join(" to ") ?? "an unknown sum"}`;
  return learning
    ? `Coaching takes about ${learning.rollouts.join(" to ")} rollouts${cost || ""}.`
    : undefined;
}

/** A repair's own words, such as "Change it to run.py", make sense only after the problem. */
function describeChanges({ changes, repairs }: CoachResult): ImprovementEvidence["changes"] {
  return changes.map(({ id, summary, evidence }) => {
    const repair = repairs.find((item) => item.id === id);
    const files = repair?.diff.match(/(?<=^\+\+\+ b\/).+/gm)?.join(", ");
    return { summary: [files && `${files}:`, repair?.problem, summary].filter(Boolean).join(" "), evidence };
  });
}

/** Edits the skill in the worktree: first with what `coach` proves, then in answer to the review. */
async function edit(before: SkillReview, { models }: Workplace, options: CoachOptions) {
  const coached = await coach(options);
  const proven = coached.verdict === "better";
  if (proven) planApplication(findRun(dirname(coached.runDir), coached.runId)).apply();
  const changes = proven ? describeChanges(coached) : [];
  const after = proven ? await review(options) : before;

  // Lessons are proven of one exact text, so nothing is laid over them.
  const isSettled = proven && coached.keep !== "repairs";
  const isLow = after.autoScore < options.config.auto.improve_below;
  if (!models || isSettled || !isLow || coached.stopped) return { coached, changes, after };
  options.onEvent?.({ type: "stage", title: "Answering the review" });
  const revision = await revise(after, options);
  if (!revision) return { coached, changes, after };
  writeChanges(options.path, revision.before.files, revision.after.files);
  const revised = await review(options);
  const fault = faultInReviews({ baseline: after, candidate: revised }, null);
  if (fault) {
    options.onEvent?.({ type: "note", message: `The answer to the review is dropped. ${fault}` });
    writeChanges(options.path, revision.after.files, revision.before.files);
    return { coached, changes, after };
  }
  const evidence = `The review score rises from ${after.autoScore} to ${revised.autoScore}, and no documented command breaks.`;
  return { coached, changes: [...changes, { summary: revision.summary, evidence }], after: revised };
}

/**
 * Reviews one skill, improves it if it needs that, and commits a change that holds. It fills in `turn` as it
 * goes, so that an error keeps what came before it. Gives what is to be delivered, if anything.
 */
export async function takeTurn(
  turn: Turn,
  { path, word }: RepoSkill,
  workplace: Workplace,
): Promise<ImprovementState["undelivered"]> {
  const { repository, dir, models, options: loop } = workplace;
  const options = workplace.optionsFor(path);
  function end(outcome: Turn["outcome"], reason: string): undefined {
    Object.assign(turn, { outcome, reason });
  }

  loop.onEvent?.({ type: "stage", title: `Reviewing ${path}` });
  const original = readSkill(options.path);
  const before = await review(options);
  Object.assign(turn, { score: before.autoScore, errorFindings: errorsOf(before).length });
  const cause = await findCause(original, before, workplace, options);
  if (!cause && loop.dryRun && models && original.evals.size > 0)
    return end("planned", "Its evals would be run, and it would be coached if one fails.");
  if (!cause) return end("healthy", "There is no cause to coach it.");
  const estimate = models && (await describeCost(options));
  if (loop.dryRun)
    return end(
      "planned",
      [`It would be coached because ${cause}.`, ...before.improvements.slice(0, 3), estimate]
        .filter(Boolean)
        .join(" "),
    );
  if (estimate) loop.onEvent?.({ type: "note", message: estimate });

  const { coached, changes, after } = await edit(before, workplace, options);
  turn.runDir = coached.runDir;
  if (changes.length === 0 && coached.stopped) return end("failed", coached.stopped);
  if (changes.length === 0) {
    const [open] = before.improvements;
    return end(
      "unimproved",
      `It was coached because ${cause}, and no change was proven. ${open ? `Still open: ${open}` : coached.summary}`,
    );
  }
  if (coached.stopped) workplace.notice(`Coaching ${path} stopped early. ${coached.stopped}`);
  turn.scoreAfter = after.autoScore;
  const edited = readSkill(options.path);
  const reviews = { baseline: before, candidate: after };
  const fault = faultInReviews(reviews, coached.verdict) ?? findNewSecret(original.files, edited.files, loop);
  if (fault) return end("rejected", fault);
  const evals = await compareCases(edited, models, options);
  const regression = faultInEvals(evals);
  if (regression) return end("rejected", regression);

  const files = changedPaths(original.files, edited.files);
  const regenerated = await stage(repository, { dir, skillPath: path, name: original.folder, files }, loop);
  const evidence = { name: original.folder, cause, reviews, coached, changes, evals, regenerated };
  const { title, body, message } = improvementPullRequest(forPublic(evidence, dir, loop));
  const commit = await commitStaged(repository, { dir, message }, loop);
  const branch = `${branchPrefixes.improve}${today()}-${word}`;
  return { skill: path, hash: hashSkill(original), branch, commit, title, body };
}
