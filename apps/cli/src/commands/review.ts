import { CoachError, count, digits, oneLine, type SkillReview, unique } from "@skills-coach/core";
import { dollars } from "@skills-coach/report";
import { areaTitles, rankingRows, testsInWords } from "@skills-coach/report/check";
import { planReviews, type ReviewsOptions, reviewSkills, skillsHolding } from "@skills-coach/workflows/check";
import type { Command } from "commander";
import type { Flags } from "../flags.js";
import { agreeToSpend, describeCap, optionsFrom, withProgress } from "../long-run.js";
import { print, printColumns, printJson, say } from "../terminal.js";

interface ReviewFlags extends Flags {
  all?: boolean;
  withTests?: boolean;
  outputDir?: string;
  autoWeight?: number;
  llmWeight?: number;
  emitLlmPrompt?: boolean;
  llmReviewJson?: string;
}

function printReview({ name, score, autoScore, areas, tests, modelReview }: SkillReview): void {
  const axes = modelReview ? ` (rules ${autoScore}, model ${modelReview.score})` : "";
  print(`${oneLine(name)}: ${score} of 100${axes}\n`, "bold");
  const explained = new Set<string>();
  for (const { area, score, max, losses } of areas) {
    print(`${String(score).padStart(2)} of ${max}  ${areaTitles[area]}`, score === max ? "green" : "yellow");
    for (const { points, rule, file, line, message, fix } of losses) {
      const cause = `${rule}, ${oneLine(file)}:${line}`;
      const isNew = !explained.has(cause + message);
      explained.add(cause + message);
      print(`${`-${points}`.padStart(8)}  ${cause}: ${isNew ? oneLine(message) : "as above."}`);
      if (isNew) print(`          Fix: ${oneLine(fix)}`, "dim");
    }
  }
  if (tests.command) print(`\n${testsInWords[tests.status]}`);
  if (tests.output && tests.status !== "passed") print(tests.output.split("\n").slice(-15).join("\n"), "dim");
  if (!modelReview) return;
  print(`\nThe model's review: ${oneLine(modelReview.summary)}`);
  for (const { severity, path, line, message, improvement } of modelReview.findings) {
    print(`${severity.padStart(8)}  ${oneLine(`${path}${line ? `:${line}` : ""}: ${message}`)}`);
    print(`          Fix: ${oneLine(improvement)}`, "dim");
  }
}

async function describeSpending(options: ReviewsOptions): Promise<string> {
  const { model, skills, tokens, costUsd } = await planReviews(options);
  const { max_cost: maxCost, max_tokens: maxTokens } = options.config.budget;
  const cap = describeCap({ costUsd: maxCost, tokens: maxTokens });
  return `Estimate: ${model} reviews ${count(skills, "skill")} in about ${digits(tokens)} tokens, ${dollars(costUsd)}. It stops at ${cap}.`;
}

export async function reviewCommand(paths: string[], flags: ReviewFlags, command: Command): Promise<void> {
  const { minScore = 0, autoWeight = 0.5, llmWeight = 0.5 } = flags;
  if (minScore < 0 || minScore > 100)
    throw new CoachError("input", "--min-score takes a score from 0 to 100.");
  const options: ReviewsOptions = {
    // The skill that the working folder is in, if any, must not supply the config.
    ...optionsFrom(skillsHolding(["."])[0] ?? "", flags, command),
    paths: paths.length > 0 ? paths : ["."],
    withTests: flags.withTests,
    outputDir: flags.outputDir,
    emitPrompt: flags.emitLlmPrompt,
    modelReviewFile: flags.llmReviewJson,
    weights: { auto: autoWeight, model: llmWeight },
  };
  if (!flags.llmReviewJson && !(await agreeToSpend(options, flags, () => describeSpending(options)))) return;
  const result = await withProgress(options, reviewSkills);
  const { skills, modelFailures, written } = result;
  const below = skills.filter(({ score }) => score < minScore);
  if (modelFailures.length > 0) process.exitCode = 5;
  else if (below.length > 0) process.exitCode = 1;
  for (const message of unique(modelFailures.map((failure) => failure.message))) say(`error: ${message}`);
  if (modelFailures.length > 0)
    say(`For ${count(modelFailures.length, "skill")}, the score is the rules' alone.`);
  if (flags.json) return printJson({ version: 1, ...result });

  if (skills[0] && skills.length === 1 && !flags.all) printReview(skills[0]);
  else printColumns(rankingRows(skills));
  if (below.length > 0) print(`\n${count(below.length, "skill")} scored under ${minScore}.`, "red");
  if (written.length > 0) print(`\nWrote ${count(written.length, "file")} to ${flags.outputDir}.`, "dim");
}
