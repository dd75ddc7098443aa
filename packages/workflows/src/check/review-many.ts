import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  CoachError,
  estimateTokens,
  type Model,
  type ModelReview,
  parseJsonInput,
  type SkillReview,
  settleAll,
} from "@skills-coach/core";
import { reviewFiles } from "@skills-coach/report/check";
import { openSandbox } from "@skills-coach/sandbox";
import { decode } from "@skills-coach/skill-files";
import { byRank, givenReviewSchema, reviewPrompt, selectRules } from "@skills-coach/skill-reviewer";
import pLimit from "p-limit";
import { connectActors } from "../actors.js";
import { outsideSkill } from "../locations.js";
import { chooseModels } from "../model-choice.js";
import { openBudget, priceOf } from "../spending.js";
import { skillsUnder } from "./find.js";
import { inspect } from "./inspect.js";
import { type ReviewOptions, reviewSkill, sendablePrompt } from "./review.js";

export interface ReviewsOptions extends Omit<ReviewOptions, "model" | "modelReview" | "onModelFailure"> {
  paths: readonly string[];
  /** Where to write a JSON and a Markdown report for each skill, and for all. */
  outputDir?: string;
  /** Also write there the prompt for a model's review, to put to any model by hand. */
  emitPrompt?: boolean;
  /** A file that holds the answer to that prompt. */
  modelReviewFile?: string;
}

export interface Reviews {
  /** The best first. */
  skills: SkillReview[];
  /** Why the model did not review some skills, which then have their deterministic score. */
  modelFailures: { path: string; message: string }[];
  written: string[];
}

async function promptFor(path: string, options: ReviewsOptions): Promise<string> {
  const { skill, checked } = await inspect(path);
  if (!skill) return "";
  const { system, user } = sendablePrompt(skill, checked.findings, options);
  return `${system}\n\n${user}\n`;
}

/** About what the model's reviews would use. It sends nothing. */
export async function planReviews(options: ReviewsOptions) {
  const found = await skillsUnder(options.paths, options.config.check.ignore);
  const id = chooseModels(options)?.model ?? "";
  const price = await priceOf(id, options);
  let tokens = 0;
  let costUsd = 0;
  for (const { path } of found) {
    const { skill } = await inspect(path, selectRules({ only: ["frontmatter"] }));
    if (!skill) continue;
    const { system, user } = reviewPrompt(skill, []);
    const use = {
      input: estimateTokens(system + user),
      output: 800,
      cacheRead: 0,
      cacheWrite: 0,
    };
    tokens += use.input + use.output;
    costUsd += price?.(use) ?? 0;
  }
  return { model: id, skills: found.length, tokens, costUsd: price ? costUsd : null };
}

async function connectReviewer(options: ReviewsOptions): Promise<Model | undefined> {
  const model = chooseModels(options)?.model;
  if (!model) return undefined;
  const { trust, env } = options;
  const budget = openBudget(options);
  const sandbox = () => openSandbox({ trust, env });
  return (await connectActors({ model, agent: "chat", agentModel: model }, options, { budget, sandbox }))
    .model;
}

function readModelReview(file: string, skills: number): ModelReview {
  if (skills !== 1)
    throw new CoachError("input", `${file} is the review of one skill, and ${skills} were found.`);
  return parseJsonInput(givenReviewSchema, decode(readFileSync(file)), file);
}

/** No earlier report is overwritten, even by a run in the same second. */
function writeReports(dir: string, filesAt: (time: Date) => Map<string, string>): string[] {
  let time = Date.now();
  while ([...filesAt(new Date(time)).keys()].some((name) => existsSync(join(dir, name)))) time += 1000;
  return [...filesAt(new Date(time))].map(([name, text]) => {
    writeFileSync(join(dir, name), text);
    return join(dir, name);
  });
}

/** Reviews every skill under the paths, with the model that the config names, if any. */
export async function reviewSkills(options: ReviewsOptions): Promise<Reviews> {
  const { config, outputDir, modelReviewFile, weights, signal, onEvent } = options;
  if (
    weights &&
    !(weights.auto >= 0 && weights.model >= 0 && Number.isFinite(1 / (weights.auto + weights.model)))
  ) {
    throw new CoachError("input", "The weights can't be negative, or both zero.");
  }
  if (options.emitPrompt && !outputDir)
    throw new CoachError("input", "--emit-llm-prompt needs --output-dir.");
  const found = await skillsUnder(options.paths, config.check.ignore, options);
  if (outputDir) {
    for (const { dir } of found) if (!existsSync(join(dir, ".git"))) outsideSkill(dir, outputDir);
    mkdirSync(outputDir, { recursive: true });
  }
  const modelReview = modelReviewFile ? readModelReview(modelReviewFile, found.length) : undefined;
  const model = modelReview ? undefined : await connectReviewer(options);
  const modelFailures: Reviews["modelFailures"] = [];
  let stopped: CoachError | undefined;

  async function review(path: string): Promise<SkillReview> {
    signal?.throwIfAborted();
    function onModelFailure(error: CoachError): void {
      modelFailures.push({ path, message: error.message });
      // An outage may pass, but a bad key or a spent budget would fail for every skill.
      if (error.kind !== "outage") stopped = error;
    }
    if (stopped) onModelFailure(stopped);
    const result = await reviewSkill({
      ...options,
      path,
      model: stopped ? undefined : model,
      modelReview,
      onModelFailure,
    });
    onEvent?.({ type: "step" });
    return result;
  }

  if (model || options.withTests) onEvent?.({ type: "stage", title: "Reviewing" });
  onEvent?.({ type: "progress", remaining: found.length });
  const limit = pLimit(config.execution.concurrency);
  const skills = await settleAll(found.map(({ path }) => limit(review, path)));
  skills.sort(byRank);
  const prompts = new Map<string, string>();
  for (const { path } of options.emitPrompt ? skills : []) prompts.set(path, await promptFor(path, options));
  const written = outputDir ? writeReports(outputDir, (time) => reviewFiles(skills, prompts, time)) : [];
  return { skills, modelFailures, written };
}
