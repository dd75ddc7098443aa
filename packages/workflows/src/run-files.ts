import type { Arm, Attempt, CoachResult, Decision, Failure } from "@skills-coach/core";
import {
  capabilitiesMarkdown,
  failuresMarkdown,
  optimizationLog,
  resultsHtml,
  resultsMarkdown,
  runLog,
} from "@skills-coach/report";
import { compareRuns, listRuns, type Run, type RunRecord } from "@skills-coach/run-manager";
import { isUtf8Text } from "@skills-coach/skill-files";
import { tasksToFiles } from "@skills-coach/task-sampler";
import manifest from "../package.json" with { type: "json" };
import { capabilitiesJson } from "./capability-files.js";
import type { Config } from "./config/schema.js";
import type { Learning } from "./learn.js";
import type { Preparation } from "./prepare.js";

type RecordedResult = NonNullable<RunRecord["result"]>;

const versions = { baseline: "original", candidate: "optimized" };
const resultFolder = (arm: Arm, taskId: string) =>
  `exec_results/${versions[arm]}/${taskId.replace(/^test\//, "")}`;

export function saveInputs(run: Run, { skill, capabilities, commands }: Preparation): void {
  run.writeJson("code_capabilities.json", capabilitiesJson(capabilities));
  run.write("code_capabilities.md", capabilitiesMarkdown(skill.name, capabilities));
  run.writeFiles("tasks", tasksToFiles(commands));
}

export function recordOf(
  decision: Decision,
  learning: Learning,
  durationMs: number,
  optimized: RecordedResult["optimized"],
): RecordedResult {
  const { verdict, summary, basis, baseline, candidate } = decision;
  return {
    ...{ verdict, summary, basis, optimized },
    baselineScore: baseline.score,
    finalScore: candidate.score,
    durationSeconds: durationMs / 1000,
    iterations: learning.optimization?.steps.at(-1)?.round ?? 0,
  };
}

/** Only a run of the same skill, scored on the same kind of task, can be compared. */
export function compareWithPrevious(
  run: Run,
  result: RecordedResult,
  runsDir: string,
  { comparison }: Config,
): CoachResult["previous"] {
  if (!comparison.enable_comparison_tool || !comparison.auto_compare_with_previous) return null;
  const previous = listRuns(runsDir).runs.find(
    (other) =>
      other.skill.dir === run.record.skill.dir &&
      other.kind === "coach" &&
      other.status === "finished" &&
      other.result?.basis === result.basis,
  );
  return previous
    ? { runId: previous.id, changes: compareRuns(previous, { result }, comparison.comparison_metrics) }
    : null;
}

function saveAttempts(run: Run, arm: Arm, attempts: Attempt[], withLogs: boolean): void {
  for (const [id, trials] of Map.groupBy(attempts, ({ task }) => task.id)) {
    const folder = resultFolder(arm, id);
    for (const [index, { task, rollout }] of trials.entries()) {
      const output = `${folder}/output${index === 0 ? "" : `_${index + 1}`}`;
      run.writeFiles(output, new Map([...rollout.outputs].filter(([, file]) => !isUtf8Text(file.content))));
      for (const [path, { content }] of rollout.outputs)
        if (isUtf8Text(content)) run.write(`${output}/${path}`, content.toString());
      if (withLogs && index === 0)
        run.write(
          `${folder}/run_log.md`,
          runLog(
            task,
            trials.map((trial) => trial.rollout),
          ),
        );
    }
  }
}

/** One entry a failed task, and one for each defect that no task shows. */
function failuresJson(failures: Failure[]) {
  return failures.flatMap((failure, cause) =>
    (failure.taskIds.length > 0 ? failure.taskIds : [null]).map((id) => ({
      task_id: id,
      cause: cause + 1,
      error_category: failure.category,
      error_message: failure.evidence,
      root_cause: failure.rootCause,
      fix_suggestion: failure.fix,
      fix_difficulty: failure.difficulty,
      affected_files: failure.affectedFiles,
      confidence: failure.confidence,
    })),
  );
}

export function saveResults(
  run: Run,
  result: CoachResult,
  context: { preparation: Preparation; learning: Learning; config: Config },
): void {
  const { preparation, learning, config } = context;
  const { skill, commands } = preparation;
  for (const arm of ["baseline", "candidate"] as const) {
    const exact = result.exact.flatMap(({ [arm]: { task, rollout } }) =>
      task && rollout ? [{ task, rollout }] : [],
    );
    const ranAgents = learning.gate || arm === "baseline";
    saveAttempts(
      run,
      arm,
      [...exact, ...(ranAgents ? learning.attempts[arm] : [])],
      config.output.save_execution_logs,
    );
    run.writeJson(`failure_analysis_${versions[arm]}.json`, failuresJson(result.failures[arm]));
    run.write(`failure_analysis_${versions[arm]}.md`, failuresMarkdown(versions[arm], result.failures[arm]));
  }
  run.writeJson("task_manifest.json", {
    version: 1,
    target_skill_path: skill.dir,
    optimized_skill_path: result.optimizedDir,
    tasks: [...commands, ...(learning.gate?.tasks.map(({ task }) => task) ?? [])].map(
      ({ id, kind, prompt, command }) => ({
        task_id: id,
        kind,
        task_content: command ?? prompt,
        original_result_dir: resultFolder("baseline", id),
        optimized_result_dir: resultFolder("candidate", id),
      }),
    ),
  });
  for (const domain of result.optimization ? ["markdown", "code"] : []) {
    const experiences = result.optimization?.lessons.filter((lesson) => lesson.domain === domain);
    run.writeJson(`experience_library_${domain}.json`, { version: 2, domain, experiences });
  }
  if (result.diff) run.write("changes.diff", result.diff);
  if (result.droppedDiff) run.write("dropped.diff", result.droppedDiff);
  run.write("optimization_log.md", optimizationLog(result));
  run.write("results_report.md", resultsMarkdown(result));
  run.write("report.html", resultsHtml(result));
  if (!config.output.save_metadata) return;
  run.writeJson("metadata.json", {
    version: 1,
    run_id: result.runId,
    target_skill: skill.dir,
    target_skill_version: skill.version ?? "unknown",
    skills_coach_version: manifest.version,
    config,
    start_time: run.record.startedAt,
    end_time: new Date().toISOString(),
    duration_seconds: result.durationMs / 1000,
    result: {
      verdict: result.verdict,
      decision: result.optimizedDir ? "RETAINED" : "DELETED",
      improvement: result.candidate.score - result.baseline.score,
      baseline_score: result.baseline.score,
      final_score: result.candidate.score,
    },
    iterations: learning.optimization?.steps.at(-1)?.round ?? 0,
    tasks_generated: commands.length + learning.train.length + learning.test.length,
    variants_tested:
      result.repairs.length + (learning.optimization?.steps.filter(({ text }) => text).length ?? 0),
  });
}
