import {
  type Attempt,
  type Capabilities,
  type Failure,
  type Finding,
  type Skill,
  unique,
} from "@skills-coach/core";
import { diagnose, difficulties } from "./diagnose.js";

function explains(finding: Finding, { task }: Attempt): boolean {
  return finding.commands.includes(task.documentedAs ?? "");
}

/** Explains every finding and failed rollout, one entry a cause. What can't run here comes last. */
export function analyzeFailures(input: {
  skill: Skill;
  capabilities: Capabilities;
  findings: readonly Finding[];
  attempts: readonly Attempt[];
}): Failure[] {
  const { skill, capabilities, findings } = input;
  const failed = input.attempts.filter(({ rollout }) => rollout.score !== null && rollout.score < 1);
  const known = findings.map((finding): Failure => {
    const caused = failed.filter((attempt) => explains(finding, attempt));
    return {
      category: finding.category,
      rootCause: finding.message,
      fix: finding.fix,
      difficulty: finding.edits.length > 0 ? "easy" : difficulties[finding.category],
      confidence: 0.95,
      affectedFiles: [finding.file],
      evidence: caused[0]
        ? diagnose(caused[0], skill, capabilities).evidence
        : `${finding.file}, line ${finding.line}`,
      taskIds: unique(caused.map(({ task }) => task.id)),
      finding,
    };
  });
  const diagnosed = failed
    .filter((attempt) => !findings.some((finding) => explains(finding, attempt)))
    .map((attempt) => ({ task: attempt.task, failure: diagnose(attempt, skill, capabilities) }));
  // A probe that fails just as the documented command does says nothing about its input.
  const others = diagnosed.map(({ task, failure }) => {
    const isCause = (other: (typeof diagnosed)[number]) =>
      other.task.origin === "documented" &&
      other.task.script === task.script &&
      other.failure.evidence === failure.evidence;
    const cause = task.origin === "probe" ? diagnosed.find(isCause) : undefined;
    return cause ? { ...cause.failure, taskIds: failure.taskIds } : failure;
  });
  const grouped = [...Map.groupBy(others, ({ rootCause }) => rootCause).values()].flatMap((group) => {
    const affectedFiles = unique(group.flatMap((failure) => failure.affectedFiles));
    return group[0]
      ? [{ ...group[0], affectedFiles, taskIds: unique(group.flatMap(({ taskIds }) => taskIds)) }]
      : [];
  });
  const rank = ({ category }: Failure) => Number(category === "cannot_run_here");
  return [...known, ...grouped.sort((a, b) => rank(a) - rank(b) || b.taskIds.length - a.taskIds.length)];
}
