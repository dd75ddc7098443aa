import {
  clip,
  describeCheck,
  fenced,
  percent,
  type ScoredRollout,
  type Task,
  totalTokens,
  transcriptText,
} from "@skills-coach/core";
import { dollars, duration } from "../wording.js";
import { document, list, plain, section } from "./syntax.js";

const longest = 50_000;

function statusOf({ status, score }: ScoredRollout): string {
  if (status === "finished") return score === 1 ? "SUCCESS" : "FAILURE";
  return status.toUpperCase();
}

function trialSection(task: Task, rollout: ScoredRollout): string {
  const block = (title: string, text = "") =>
    text.trim() !== "" && `### ${title}\n\n${fenced(clip(text.trimEnd(), longest))}`;
  const spent = `Skill loaded: ${rollout.skillLoaded ? "yes" : "no"}. Tokens: ${totalTokens(rollout.usage)}. Cost: ${dollars(rollout.usage.costUsd)}.`;
  return section(
    `Trial ${rollout.trial + 1}`,
    `**Status**: ${statusOf(rollout)}`,
    `Score: ${rollout.score === null ? "none" : percent(rollout.score)}. Time: ${duration(rollout.durationMs)}. ${task.command ? "" : spent}`.trim(),
    rollout.error && plain(rollout.error),
    list(
      rollout.results.map(
        ({ check, passed, evidence }) =>
          `${passed ? "Passed" : "Failed"}: ${describeCheck(check)}. ${evidence}`,
      ),
    ),
    block("Command Executed", task.command),
    task.command
      ? block("Standard Output", rollout.answer)
      : block("Transcript", transcriptText(rollout, longest)),
    block("Standard Error", task.command && rollout.stderr),
  );
}

export function runLog(task: Task, rollouts: readonly ScoredRollout[]): string {
  return document(
    `# ${plain(`${task.id}: ${task.title}`)}`,
    ...rollouts.map((rollout) => trialSection(task, rollout)),
  );
}
