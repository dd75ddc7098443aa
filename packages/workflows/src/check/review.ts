import {
  type CheckFinding,
  CoachError,
  isCoachError,
  type Model,
  type ModelReview,
  type Skill,
  type SkillReview,
} from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import { redact, redactDeep } from "@skills-coach/redactor";
import { ignoredIn, isGranted } from "@skills-coach/skill-files";
import { reviewOne, reviewPrompt } from "@skills-coach/skill-reviewer";
import { loadEvals } from "../load-evals.js";
import type { CoachOptions } from "../options.js";
import { knownSecrets } from "../secrets.js";
import { folderOf, inspect } from "./inspect.js";
import { noTests, testSkill } from "./own-tests.js";

export interface ReviewOptions extends CoachOptions {
  /** Run the skill's own tests in the sandbox. They can only lower the score. */
  withTests?: boolean;
  /** Reviews the skill too. Without one nothing is sent, whatever the config names. */
  model?: Model;
  /** A review that was made elsewhere, in place of asking a model. */
  modelReview?: ModelReview;
  /** With this, a model that fails leaves the review to the rules. Without it, the review fails too. */
  onModelFailure?(error: CoachError): void;
  /** In any proportion; equal by default. */
  weights?: SkillReview["weights"];
}

/** The request for a model's review, without the skill's git-ignored files and without any secret. */
export function sendablePrompt(
  skill: Skill & { dir: string },
  findings: readonly CheckFinding[],
  options: Pick<CoachOptions, "config" | "env">,
) {
  const isIgnored = ignoredIn(skill.dir, skill.entry);
  const isPublic = (path: string) => !isIgnored(path) || isGranted(path, options.config.sandbox.files);
  const files = new Map([...skill.files].filter(([path]) => isPublic(path)));
  const prompt = reviewPrompt(
    { ...skill, files },
    findings.filter(({ file }) => isPublic(file)),
  );
  return { ...prompt, user: redact(prompt.user, { known: knownSecrets(options), patterns: false }) };
}

function evalCasesOf(skill: Skill): number {
  if (skill.evals.size === 0) return 0;
  try {
    return loadEvals(skill, undefined, {}).tasks.length;
  } catch (error) {
    if (!isCoachError(error, "input")) throw error;
    return 0;
  }
}

/** Scores one skill from 0 to 100. Every rule counts, whatever the config turns off, so that scores compare. */
export async function reviewSkill(options: ReviewOptions): Promise<SkillReview> {
  const { model, signal, weights = { auto: 1, model: 1 } } = options;
  const { skill, capabilities, checked } = await inspect(folderOf(options.path));
  const tests = skill ? await testSkill(skill, capabilities, options) : noTests;
  let modelReview = options.modelReview ?? null;
  if (skill && model && !modelReview) {
    try {
      modelReview = redactDeep(
        await ask(model, sendablePrompt(skill, checked.findings, options), { temperature: 0, signal }),
      );
      if (!modelReview)
        throw new CoachError("outage", `${model.id} gave no usable review of ${options.path} in two tries.`);
    } catch (error) {
      if (!options.onModelFailure || !isCoachError(error, "outage", "model", "budget")) throw error;
      options.onModelFailure(error);
    }
  }
  const hasScripts = capabilities.scripts.some(({ role }) => role !== "test");
  return reviewOne({
    skill,
    checked,
    hasScripts,
    tests,
    evalCases: skill ? evalCasesOf(skill) : 0,
    modelReview,
    weights,
  });
}
