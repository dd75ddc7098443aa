import { lstatSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  CoachError,
  clip,
  count,
  type FileTree,
  type GenerateRun,
  type Idea,
  type Model,
  type SkillReview,
  unique,
} from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import { generationPullRequest } from "@skills-coach/report/auto";
import { resolveInside } from "@skills-coach/sandbox";
import { readCopy, wholeTree, writeTree } from "@skills-coach/skill-files";
import { reviewSkill } from "../../check/index.js";
import { evaluate } from "../../evaluate.js";
import { init } from "../../scaffolding.js";
import type { GenerationState } from "../files/state.js";
import { commitStaged, stage } from "../git/commit.js";
import { errorsOf, risksOf } from "../improve/judge.js";
import type { Workplace } from "../loop.js";
import { findNewSecret, forPublic, sampler } from "../secrets.js";
import { type RepoSkill, skillsFolder } from "../skills.js";
import { faultsOf, filesOf, nameOf } from "./design.js";
import { type Brief, designPrompt } from "./design-prompt.js";
import { branchStart } from "./ideas.js";
import { findPrivateTerms, patternOf, privateTermsOf } from "./private-terms.js";

export type Attempt = Pick<GenerateRun, "outcome" | "reason" | "skill" | "score">;

interface Job {
  idea: Idea;
  model: Model;
  skills: RepoSkill[];
  /** Filled in as the work goes, so that an error keeps what came before it. */
  attempt: Attempt;
}

/** With fewer, even a clean sweep could be luck. */
const fewestCases = 6;

const textsOf = (files: FileTree) =>
  [...files].map(([path, { content }]) => `${path}\n${content}`).join("\n");

function end(attempt: Attempt, outcome: Attempt["outcome"], reason: string): undefined {
  Object.assign(attempt, { outcome, reason });
}

function objections(review: SkillReview, least: number): string[] {
  const { tests, hasScripts } = review;
  const score = Math.min(review.score, review.autoScore);
  const faults = [
    ...new Set([...errorsOf(review), ...risksOf(review)].map(({ file, message }) => `${file}: ${message}`)),
    hasScripts && tests.status === "none" && "Its scripts have no tests.",
    !["none", "passed"].includes(tests.status) && `Its tests do not pass: ${clip(tests.output, 1500)}`,
    score < least && `It scores ${score}, below ${least}.`,
  ];
  return faults.filter((fault) => fault !== false);
}

/** A design and one revision. Leaves a skill that passed its review in the worktree, and gives its path. */
async function designAndReview(
  { idea, model, skills, attempt }: Job,
  workplace: Workplace,
  privateTerms: string[],
) {
  const { dir, open, options } = workplace;
  const { config, signal, onEvent } = options;
  const folder = skillsFolder(workplace, skills);
  const proposed = open
    .flatMap(({ files }) => files ?? [])
    .flatMap(({ path }) => /([^/]+)\/SKILL\.md$/.exec(path)?.[1] ?? []);
  const taken = unique(
    [...skills.map((skill) => skill.folder), ...proposed].map((name) => name.toLowerCase()),
  );
  const isTaken = (name: string) =>
    taken.includes(name) || Boolean(lstatSync(join(dir, folder, name), { throwIfNoEntry: false }));
  // The backlog may have been typed by hand, or written by a tool that redacted nothing.
  const sample = sampler(options);
  const samples = idea.samples.slice(0, 12).map((line) => sample(line, 400));
  const brief: Brief = {
    idea: { title: sample(idea.title, 200), description: sample(idea.description, 4000), samples },
    domain: config.auto.domain,
    taken,
  };

  for (const title of ["Designing the skill", "Revising the design"]) {
    onEvent?.({ type: "stage", title });
    const design = await ask(model, designPrompt(brief), { temperature: 0.3, signal });
    if (!design) return end(attempt, "design_failed", "The model gave no design that could be read.");
    const secret = findNewSecret(new Map(), filesOf(design), options);
    const copied = findPrivateTerms(textsOf(filesOf(design)), privateTerms);
    const malformed = [...faultsOf(design, isTaken), secret, copied].filter((fault) => fault !== undefined);
    if (malformed.length > 0) {
      end(attempt, "design_failed", malformed.join(" "));
      brief.earlier = { design: forPublic(design, dir, options), faults: malformed };
      continue;
    }
    const path = join(folder, nameOf(design));
    writeTree(resolveInside(dir, path), filesOf(design));
    const review = await reviewSkill({ ...workplace.optionsFor(path), withTests: true, model });
    Object.assign(attempt, { skill: path, score: review.autoScore });
    const faults = objections(review, config.auto.accept_from);
    if (faults.length === 0) return path;
    end(attempt, "review_failed", faults.join(" "));
    brief.earlier = { design, faults: [...faults, ...review.improvements.slice(0, 10)] };
    rmSync(join(dir, path), { recursive: true });
  }
}

/** Designs, reviews and measures a skill, and commits it if it helps. Gives what is to be delivered, if anything. */
export async function buildSkill(
  job: Job,
  workplace: Workplace,
): Promise<GenerationState["undelivered"][string] | undefined> {
  const { idea, model, attempt } = job;
  const { repository, dir, options: loop } = workplace;
  const privateTerms = privateTermsOf(idea.samples, dir);
  const path = await designAndReview(job, workplace, privateTerms);
  if (!path) return undefined;
  const given = workplace.optionsFor(path);
  // Nothing in the new folder is private, whatever the repository's .gitignore says.
  const options = {
    ...given,
    config: { ...given.config, sandbox: { ...given.config.sandbox, files: ["."] } },
  };

  const { cases, triggers } = await init(options);
  if (cases < fewestCases)
    return end(
      attempt,
      "design_failed",
      `Only ${count(cases, "sound case")} could be written, and proof takes ${fewestCases}.`,
    );
  // It would hold nothing but placeholders.
  if (triggers === 0) rmSync(join(options.path, "evals/triggers.json"));
  const skill = readCopy(options.path);
  const secret =
    findNewSecret(new Map(), skill.evals, loop) ?? findPrivateTerms(textsOf(skill.evals), privateTerms);
  if (secret) return end(attempt, "design_failed", secret);

  const evals = await evaluate(options);
  if (evals.verdict === null) throw new CoachError("outage", evals.reason);
  if (evals.verdict !== "better" || evals.failures.length > 0)
    return end(attempt, "review_failed", evals.failures[0] ?? `It is not shown to help. ${evals.reason}`);

  const review = await reviewSkill({ ...options, withTests: true });
  attempt.score = review.autoScore;
  const faults = objections(review, loop.config.auto.accept_from);
  if (faults.length > 0) return end(attempt, "review_failed", faults.join(" "));

  // From here on the skill is sound, and only sending it can fail.
  attempt.outcome = "pr_failed";
  const { folder: name, description } = skill;
  const files = [...wholeTree(skill).keys()];
  const regenerated = await stage(repository, { dir, skillPath: path, name, files }, loop);
  const unnamed = (text: string) =>
    privateTerms.reduce((rest, term) => rest.replace(patternOf(term), "…"), text);
  const publicIdea = { ...idea, title: unnamed(idea.title), description: unnamed(idea.description) };
  const evidence = {
    idea: publicIdea,
    name,
    description,
    model: model.id,
    files,
    review,
    evals,
    regenerated,
  };
  const { title, body, message } = generationPullRequest(forPublic(evidence, dir, loop));
  const commit = await commitStaged(repository, { dir, message }, loop);
  return { skill: path, score: review.autoScore, branch: branchStart(idea) + name, commit, title, body };
}
