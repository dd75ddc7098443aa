import { count, type GenerateRun, type MineRun, type Proposal, type Turn } from "@skills-coach/core";
import { document, list, section, table } from "../markdown/syntax.js";

export function scoreChange({ score, scoreAfter }: Turn): string {
  return [score ?? "none", ...(scoreAfter === null ? [] : [scoreAfter])].join(" → ");
}

function whereabouts({ url, branch }: Proposal): string[] {
  if (url) return [`Pull request: ${url}`];
  return branch ? [`Branch: ${branch}`] : [];
}

export function turnSummary(turn: Turn): string {
  const lines = [
    `Outcome: ${turn.outcome}. ${turn.reason}`,
    `Score: ${scoreChange(turn)}`,
    ...(turn.errorFindings === null ? [] : [`Error findings: ${turn.errorFindings}`]),
    ...whereabouts(turn),
    ...(turn.runDir ? [`Run: ${turn.runDir}`] : []),
  ];
  return document(section(turn.skill, list(lines)));
}

export function miningSummary(
  run: Pick<MineRun, "sessions" | "patterns" | "added" | "duplicates" | "top" | "backlogSize">,
) {
  const lines = [
    `${count(run.patterns.length, "pattern")} in ${count(run.sessions, "session")}`,
    `${count(run.added.length, "new idea")} and ${count(run.duplicates.length, "duplicate")}`,
    `Backlog: ${count(run.backlogSize, "idea")}`,
  ];
  const rows = run.top.map(({ id, title, scores }) => [id, title, String(scores.composite)]);
  return document(section("Mining", list(lines), table(["Id", "Idea", "Score"], rows)));
}

export function generationSummary(
  run: Pick<GenerateRun, "idea" | "outcome" | "reason" | "skill" | "score"> & Proposal,
) {
  const lines = [
    `Outcome: ${run.outcome}. ${run.reason}`,
    ...(run.skill ? [`Skill: ${run.skill}`] : []),
    ...(run.score === null ? [] : [`Score: ${run.score}`]),
    ...whereabouts(run),
  ];
  return document(section(run.idea ? `${run.idea.title} (${run.idea.id})` : "No idea", list(lines)));
}
