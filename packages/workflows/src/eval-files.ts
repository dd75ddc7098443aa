import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Arm, EvalResult, ModeSummary, Skill, TriggerResult } from "@skills-coach/core";
import { writeMode } from "@skills-coach/eval-scaffold";
import {
  benchmarkJson,
  evalHtml,
  evalMarkdown,
  evalSuite,
  junit,
  modeMarkdown,
  triggerSummary,
  triggersHtml,
  triggersMarkdown,
  triggersSuite,
} from "@skills-coach/report";
import type { Run } from "@skills-coach/run-manager";
import type { ModelChoice } from "./model-choice.js";
import type { EvalOptions } from "./options.js";

export function copyReports(reports: Record<"junit" | "markdown", string>, options: EvalOptions): void {
  for (const [file, text] of [
    [options.junitFile, reports.junit],
    [options.summaryFile, reports.markdown],
  ] as const) {
    if (!file) continue;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

export function saveReports(
  run: Run,
  reports: Record<"html" | "junit" | "markdown", string>,
  options: EvalOptions,
): void {
  run.write("report.html", reports.html);
  run.write("junit.xml", reports.junit);
  run.write("summary.md", reports.markdown);
  const redacted = (name: string) => readFileSync(join(run.record.dir, name), "utf8");
  copyReports({ junit: redacted("junit.xml"), markdown: redacted("summary.md") }, options);
}

function modeOf(result: EvalResult, arm: Arm): ModeSummary {
  const checks = result.tasks.map(({ task, scores, [arm]: rollouts }) => ({
    name: task.id,
    passed: scores?.[arm] === 1,
    score: scores?.[arm],
    errors: rollouts.flatMap(({ error }) => error ?? []),
    notes: result.flaky.includes(task.id) ? ["Its trials disagree."] : [],
  }));
  const mode = arm === "baseline" ? "without-skill" : "with-skill";
  return {
    kind: "live",
    mode,
    passed: checks.every(({ passed }) => passed),
    score: result[arm].score,
    checks,
    verdict: result.reason,
  };
}

export function saveEvaluation(
  run: Run,
  result: EvalResult,
  { skill, models }: { skill: Skill & { dir: string }; models: ModelChoice },
  options: EvalOptions,
): void {
  saveReports(
    run,
    { html: evalHtml(result), junit: junit([evalSuite(result)]), markdown: evalMarkdown(result) },
    options,
  );
  run.writeJson("benchmark.json", benchmarkJson(result, { skillPath: skill.dir, judge: models.model }));
  const group = options.runGroup;
  if (group && result.verdict) {
    for (const summary of [modeOf(result, "baseline"), modeOf(result, "candidate")]) {
      writeMode({ skillDir: skill.dir, group }, summary, modeMarkdown(summary), {
        skill: skill.name,
        ...models,
      });
    }
  }
  run.end(result.verdict && !result.cutShort ? "finished" : "stopped", {
    ...{ verdict: result.verdict, summary: result.reason, basis: "evals", optimized: null },
    ...{ baselineScore: result.baseline.score, finalScore: result.candidate.score },
    ...{ durationSeconds: result.durationMs / 1000, iterations: result.trials },
  });
}

export function saveTriggers(run: Run, result: TriggerResult, options: EvalOptions): void {
  saveReports(
    run,
    { html: triggersHtml(result), junit: junit([triggersSuite(result)]), markdown: triggersMarkdown(result) },
    options,
  );
  run.writeJson("triggers.json", { version: 1, ...result });
  run.end("finished", {
    ...{ verdict: "unchanged", summary: triggerSummary(result), basis: "trigger cases", optimized: null },
    ...{ baselineScore: result.accuracy, finalScore: result.accuracy },
    ...{ durationSeconds: result.durationMs / 1000, iterations: 0 },
  });
}
