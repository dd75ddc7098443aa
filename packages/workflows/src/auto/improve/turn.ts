import { count, type Skill, type SkillReview, type Turn } from "@skills-coach/core";
import { dollars } from "@skills-coach/report";
import { improvementPullRequest } from "@skills-coach/report/auto";
import { changedPaths, hashSkill, readSkill } from "@skills-coach/skill-files";
import { reviewSkill } from "../../check/index.js";
import type { CoachOptions } from "../../options.js";
import { planCoaching } from "../../plan.js";
import type { ImprovementState } from "../files/state.js";
import { today } from "../files/store.js";
import { commitStaged, stage } from "../git/commit.js";
import { branchPrefixes } from "../git/delivery.js";
import type { Workplace } from "../loop.js";
import { findNewSecret, forPublic } from "../secrets.js";
import type { RepoSkill } from "../skills.js";
import { editSkill } from "./edit.js";
import { compareCases, countFailingCases } from "./evals.js";
import { causeInReview, errorsOf, faultInEvals, faultInReviews } from "./judge.js";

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

  const { coached, changes } = await editSkill(options);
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
  const after = await review(options);
  turn.scoreAfter = after.autoScore;
  const edited = readSkill(options.path);
  const reviews = { baseline: before, candidate: after };
  const fault = faultInReviews(reviews, coached.verdict) ?? findNewSecret(original.files, edited.files, loop);
  if (fault) return end("rejected", fault);
  const evals = await compareCases({ baseline: original, candidate: edited }, models, options);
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
